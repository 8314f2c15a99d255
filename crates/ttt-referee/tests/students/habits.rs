//! The ways in which students' programs differ, and the bugs that are planted in them.

use fastrand::Rng;

use crate::findings::{Criterion, Kind};

/// `{}` stands for a player: in a win the winner, and then the loser.
#[derive(Debug)]
pub struct Wording {
    pub prompt: &'static str,
    pub refusal: &'static str,
    pub win: &'static str,
    pub draw: &'static str,
    /// What it says when the person has won, and when the computer has.
    pub against_it: [&'static str; 2],
    pub again: &'static str,
    pub yes: &'static str,
    pub close: &'static str,
    /// Whether the referee can read from a win which player it names as the winner.
    pub is_known: bool,
}

const ENGLISH: Wording = Wording {
    prompt: "Player {}, your move: ",
    refusal: "Try again.",
    win: "Player {} wins!",
    draw: "It's a draw.",
    against_it: ["You win!", "The computer wins!"],
    again: "Play again? (y/n) ",
    yes: "y",
    close: "Press Enter to exit",
    is_known: true,
};

const WORDINGS: [Wording; 12] = [
    ENGLISH,
    Wording {
        prompt: "{} to play > ",
        win: "{} wins. Bad luck, {}!",
        draw: "Nobody wins.",
        ..ENGLISH
    },
    Wording { prompt: "", refusal: "No.", win: "Winner: {}", draw: "Tie", ..ENGLISH },
    Wording {
        win: "Sorry {1}, this round goes to {}.",
        draw: "Cat's game.",
        is_known: false,
        ..ENGLISH
    },
    Wording {
        win: "The winner is...\n{}",
        again: "1) Play again\n2) Quit\n> ",
        yes: "1",
        ..ENGLISH
    },
    Wording { win: "{1} loses.", against_it: ["I lost!", "You lose."], ..ENGLISH },
    Wording {
        prompt: "It is {}'s turn.\nWhich square? ",
        win: "Game over\nCongratulations {}, you won!",
        draw: "Game over\nNo one won.",
        against_it: ["You won, well done!", "Computer: Better luck next time"],
        again: "Type 'yes' for another round: ",
        yes: "yes",
        ..ENGLISH
    },
    Wording {
        prompt: "Vez de {}: ",
        refusal: "Jogada inválida.",
        win: "O jogador {} venceu o jogo!",
        draw: "Deu velha!",
        against_it: ["Você ganhou", "A máquina ganhou"],
        again: "Quer reiniciar o game? (s/n) ",
        yes: "s",
        close: "Tecle Enter para fechar o terminal",
        is_known: true,
    },
    Wording {
        prompt: "Spieler {} ist dran: ",
        refusal: "Das geht nicht.",
        win: "Spieler {} hat gewonnen!",
        draw: "Unentschieden!",
        against_it: ["Du hast gewonnen!", "Ich habe gewonnen!"],
        again: "Nochmal? (j/n) ",
        yes: "j",
        close: "Beenden mit Enter",
        is_known: true,
    },
    Wording {
        prompt: "Turno de {}: ",
        refusal: "Casilla no válida.",
        win: "¡Gana {}!",
        draw: "Empate",
        against_it: ["¡Has ganado!", "Has perdido."],
        again: "¿Otra partida? (s o n) ",
        yes: "s",
        close: "Pulsa Intro o cierra la ventana",
        is_known: true,
    },
    Wording {
        prompt: "轮到{}下棋：",
        refusal: "无效的位置",
        win: "玩家{}获胜！",
        draw: "平局！",
        against_it: ["你赢了！", "电脑赢了！"],
        again: "再来一局？(y/n) ",
        yes: "y",
        close: "按回车键退出",
        is_known: true,
    },
    Wording {
        prompt: "Pelaajan {} vuoro: ",
        refusal: "Ei käy.",
        win: "Pelaaja {} voitti!",
        draw: "Tasapeli.",
        against_it: ["Voitit!", "Hävisit."],
        again: "Uusi peli? (k/e) ",
        yes: "k",
        close: "Paina rivinvaihtoa",
        is_known: false,
    },
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    /// A number, from this one.
    Number(i32),
    NumberPad,
    /// A row and a column, from this number, with this between them. A line break means two questions.
    Pair(i32, char),
    /// As in `b2`.
    Name,
}

/// What it does after a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum After {
    Exits(i32),
    WaitsForEnter,
    OffersAnother,
    Restarts,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Computer {
    FirstEmpty,
    Random,
    Perfect,
}

/// Each of these is something that a sound program may do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quirk {
    OBegins,
    ComputerBegins,
    TakesTurnsToBegin,
    TossesACoin,
    AsksForNames,
    NumbersItsPlayers,
    HasAMenu,
    OffersFourInARow,
    OffersAGameForTwo,
    OffersToUndo,
    ShowsAnExample,
    PausesForTheComputer,
    HidesTheLastMove,
    CallsADeadDraw,
    FillsTheLastSquare,
    KeepsScore,
    SavesItsScore,
    PausesAfterARefusal,
    RedrawsAfterARefusal,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bug {
    NeverPassesTheTurn,
    ComputerOverwrites,
    Overwrites,
    OverwritesItsOwn,
    CountsARefusedMove,
    HangsOnATakenSquare,
    LosesTheTurn,
    MissesALine,
    FalseLine,
    NeverDraws,
    DrawsEarly,
    NinthMoveDraws,
    NamesTheLoser,
    NobodyWinsADraw,
    SilentForOneSide,
    ExitsForOneSide,
    CrashesOnTheSecondMove,
    CrashesOnADraw,
    WrapsRound,
    CrashesOnALetter,
    KeepsTheBoard,
    KeepsTheCount,
    CrashesOnItsFile,
}

/// Each bug, the criterion that it fails, and whether it makes the program broken.
pub const BUGS: [(Bug, Criterion, bool); 23] = [
    (Bug::NeverPassesTheTurn, Criterion::Moves, true),
    (Bug::ComputerOverwrites, Criterion::Moves, true),
    (Bug::Overwrites, Criterion::Taken, true),
    (Bug::OverwritesItsOwn, Criterion::Taken, true),
    (Bug::CountsARefusedMove, Criterion::Taken, true),
    (Bug::HangsOnATakenSquare, Criterion::Taken, true),
    (Bug::LosesTheTurn, Criterion::Taken, false),
    (Bug::MissesALine, Criterion::Wins, true),
    (Bug::FalseLine, Criterion::Wins, true),
    (Bug::NeverDraws, Criterion::Draws, true),
    (Bug::DrawsEarly, Criterion::Draws, true),
    (Bug::NinthMoveDraws, Criterion::Result, true),
    (Bug::NamesTheLoser, Criterion::Result, true),
    (Bug::NobodyWinsADraw, Criterion::Result, true),
    (Bug::SilentForOneSide, Criterion::Result, false),
    (Bug::ExitsForOneSide, Criterion::Finishes, true),
    (Bug::CrashesOnTheSecondMove, Criterion::Finishes, true),
    (Bug::CrashesOnADraw, Criterion::Finishes, true),
    (Bug::WrapsRound, Criterion::BadInput, false),
    (Bug::CrashesOnALetter, Criterion::BadInput, false),
    (Bug::KeepsTheBoard, Criterion::Again, true),
    (Bug::KeepsTheCount, Criterion::Again, true),
    (Bug::CrashesOnItsFile, Criterion::Again, true),
];

impl Bug {
    /// The kind that it must be reported as, if only one would be right.
    pub const fn kind(self) -> Option<Kind> {
        match self {
            Self::MissesALine | Self::NeverDraws => Some(Kind::PlayedOn),
            Self::FalseLine | Self::DrawsEarly => Some(Kind::EndedEarly),
            Self::NeverPassesTheTurn | Self::ComputerOverwrites | Self::Overwrites => {
                Some(Kind::Illegal)
            }
            Self::HangsOnATakenSquare => Some(Kind::Timeout),
            Self::CrashesOnTheSecondMove | Self::CrashesOnADraw => Some(Kind::Crash),
            _ => None,
        }
    }
}

#[derive(Debug)]
pub struct Habits {
    pub wording: &'static Wording,
    pub input: Input,
    /// How a row of the board is drawn, and an empty square. `#` is the square's number, and `~`
    /// is drawn only beside an empty square.
    pub row: &'static str,
    pub empty: char,
    /// How it shows the score, if it keeps one. Each `{}` stands for a player, and `#` for their wins.
    pub score: &'static str,
    pub after: After,
    pub computer: Option<Computer>,
    pub quirks: Vec<Quirk>,
    pub bug: Option<Bug>,
    /// The index of the line that it misses, if that is its bug.
    pub line: usize,
    /// How it offers a game for two, and the reply that chooses the computer instead.
    pub modes: (&'static str, &'static str),
}

impl Habits {
    pub fn random(rng: &mut Rng) -> Self {
        use {Bug::*, Input::*, Quirk::*};
        let inputs = [
            Number(1),
            Number(1),
            Number(0),
            NumberPad,
            Pair(1, ' '),
            Pair(0, ','),
            Pair(1, '\n'),
            Name,
        ];
        let rows = [
            " _ | _ | _\n",
            "_ _ _\n",
            "| _ | _ | _ |\n+---+---+---+\n",
            "['_', '_', '_']\n",
            "\t_\t_\t_\n\n",
            "|~_~|~_~|~_~|\n",
        ];
        let scores = [
            "{} wins: #  {} wins: #",
            "Player {} Wins   #\nPlayer {} Wins   #",
            "{} won #\n{} won #",
            "{} # - {} #",
            "Games won by {} = #\nGames won by {} = #",
        ];
        let modes = [
            ("Mode, '1' for PvP or '2' for PvC: ", "2"),
            ("Two players: type \"M\"\nSingle player: type \"S\"\n> ", "S"),
        ];
        let afters = [
            After::Exits(0),
            After::Exits(0),
            After::Exits(1),
            After::WaitsForEnter,
            After::OffersAnother,
            After::OffersAnother,
            After::Restarts,
        ];
        let quirks = [
            OBegins,
            ComputerBegins,
            TakesTurnsToBegin,
            TossesACoin,
            AsksForNames,
            NumbersItsPlayers,
            HasAMenu,
            OffersFourInARow,
            OffersAGameForTwo,
            OffersToUndo,
            ShowsAnExample,
            PausesForTheComputer,
            HidesTheLastMove,
            CallsADeadDraw,
            FillsTheLastSquare,
            KeepsScore,
            SavesItsScore,
            PausesAfterARefusal,
            RedrawsAfterARefusal,
        ];
        let computers =
            [Computer::FirstEmpty, Computer::FirstEmpty, Computer::Random, Computer::Perfect];
        let mut habits = Self {
            wording: rng.choice(&WORDINGS).unwrap(),
            input: rng.choice(inputs).unwrap(),
            row: rng.choice(rows).unwrap(),
            empty: rng.choice(['.', '-', ' ', '#']).unwrap(),
            score: rng.choice(scores).unwrap(),
            after: rng.choice(afters).unwrap(),
            computer: rng.choice(computers).filter(|_| rng.u8(..3) == 0),
            quirks: quirks.into_iter().filter(|_| rng.u8(..7) == 0).collect(),
            bug: BUGS.get(rng.usize(..BUGS.len() + 2)).map(|&(bug, ..)| bug),
            line: rng.usize(..8),
            modes: rng.choice(modes).unwrap(),
        };
        // Some bugs need a habit to show in, and some would be hidden by one.
        let mut without = |hiding: &[Quirk]| habits.quirks.retain(|quirk| !hiding.contains(quirk));
        match habits.bug {
            Some(NinthMoveDraws | ComputerOverwrites) => without(&[HidesTheLastMove]),
            Some(NeverDraws | DrawsEarly | CountsARefusedMove | KeepsTheCount) => {
                without(&[CallsADeadDraw, FillsTheLastSquare]);
            }
            Some(ExitsForOneSide | SilentForOneSide) => without(&[KeepsScore, FillsTheLastSquare]),
            _ => {}
        }
        match habits.bug {
            Some(KeepsTheBoard | KeepsTheCount) => habits.after = After::OffersAnother,
            Some(CrashesOnItsFile) => {
                habits.after = After::Exits(0);
                habits.quirks.push(SavesItsScore);
            }
            Some(NeverPassesTheTurn) => habits.computer = None,
            Some(ComputerOverwrites) => habits.computer = Some(Computer::FirstEmpty),
            _ => {}
        }
        habits
    }
}
