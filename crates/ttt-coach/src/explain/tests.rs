//! The reasons are checked against a slow, plain model of what their words mean.

use std::sync::LazyLock;

use ttt_ai::{Budget, Level, LevelPlayer, Rng, next_move};
use ttt_core::{
    Game, Mark, MnkBoard, Rules, Square, SquareSet, UltimateBoard, UltimateRules,
    variant::{Playable, Variant, VariantPosition},
};

use super::{
    Annotation, compare,
    reason::{Kind, Reason},
};
use crate::Wording;

const DIRECTIONS: [(i8, i8); 4] = [(1, 0), (0, 1), (1, 1), (1, -1)];

/// One player's view of an m,n,k board, on which that player may move again and again.
#[derive(Clone, Copy)]
struct Side {
    rules: Rules,
    own: SquareSet,
    other: SquareSet,
}

impl Side {
    fn of(board: MnkBoard, mark: Mark) -> Self {
        Self { rules: board.rules(), own: board.marks(mark), other: board.marks(!mark) }
    }

    fn with(self, square: Square) -> Self {
        Self { own: self.own.with(square), ..self }
    }

    fn empty(self) -> SquareSet {
        self.rules.squares() - self.own - self.other
    }

    /// The stretches of this many squares in one direction that hold `square` and no enemy mark.
    fn stretches(self, square: Square, (x, y): (i8, i8), length: u8) -> Vec<Vec<Square>> {
        let at = |step: i8| {
            let column = square.column().checked_add_signed(step * x)?;
            Square::new(column, square.row().checked_add_signed(step * y)?)
                .filter(|&at| (self.rules.squares() - self.other).contains(at))
        };
        let length = length.cast_signed();
        (1 - length..=0).filter_map(|start| (start..start + length).map(at).collect()).collect()
    }

    /// The lines through a square in one direction, each as the squares that it lacks.
    fn gaps(self, square: Square, direction: (i8, i8)) -> Vec<SquareSet> {
        let lines = self.stretches(square, direction, self.rules.line()).into_iter();
        lines.map(|line| SquareSet::from_iter(line) - self.own).collect()
    }

    /// The winning squares that a mark on `square` makes in one direction.
    fn wins_along(self, square: Square, direction: (i8, i8)) -> SquareSet {
        self.with(square)
            .gaps(square, direction)
            .into_iter()
            .filter(|gap| gap.len() == 1)
            .flatten()
            .collect()
    }

    fn wins(self, square: Square) -> SquareSet {
        DIRECTIONS.into_iter().flat_map(|direction| self.wins_along(square, direction)).collect()
    }

    fn has_open_four(self, square: Square) -> bool {
        DIRECTIONS.into_iter().any(|direction| self.wins_along(square, direction).len() > 1)
    }

    /// An open three is three marks in the middle four of six squares, whose ends are empty.
    fn open_threes(self, square: Square) -> usize {
        let own = self.own.with(square);
        let is_open_three = |six: &Vec<Square>| {
            let marks = |squares: &[Square]| squares.iter().filter(|&&at| own.contains(at)).count();
            marks(six) == 3 && marks(&six[1..5]) == 3
        };
        let quiet = DIRECTIONS
            .into_iter()
            .filter(|&direction| self.wins_along(square, direction).is_empty());
        quiet
            .filter(|&direction| self.stretches(square, direction, 6).iter().any(is_open_three))
            .count()
    }

    /// Whether a move makes what these words name.
    fn makes(self, square: Square, words: &str) -> bool {
        let (wins, threes) = (self.wins(square).len(), self.open_threes(square));
        self.empty().contains(square)
            && match words {
                _ if words.contains("four-three") => wins == 1 && threes > 0,
                _ if words.contains("double three") => wins == 0 && threes > 1,
                _ if words.contains("double four") => {
                    DIRECTIONS
                        .iter()
                        .filter(|&&way| !self.wins_along(square, way).is_empty())
                        .count()
                        > 1
                }
                _ => wins > 1,
            }
    }

    /// In each direction, the most marks in a line through the square that can still be made.
    fn marks_by_direction(self, square: Square) -> [usize; 4] {
        let marks = |gap: SquareSet| usize::from(self.rules.line()) - gap.len();
        DIRECTIONS
            .map(|direction| self.gaps(square, direction).into_iter().map(marks).max().unwrap_or(0))
    }
}

fn is_true_in_mnk(reason: &Reason, board: MnkBoard, square: Square) -> bool {
    let (mover, next) = (board.turn(), board.play(square).unwrap());
    let (own, enemy) = (Side::of(board, mover), Side::of(board, !mover));
    let (own_next, enemy_next) = (Side::of(next, mover), Side::of(next, !mover));
    let (words, degree) = (&*reason.words, reason.degree);
    let has_no_line = |board: MnkBoard| VariantPosition::from(board).completed_lines().count() == 0;
    let directions =
        |side: Side| side.marks_by_direction(square).iter().filter(|&&marks| marks > 0).count();
    match reason.kind {
        Kind::Win => !has_no_line(next),
        Kind::Block => VariantPosition::from(board).winning_squares(!mover).contains(square),
        Kind::Fork => own.wins(square).len() > 1,
        Kind::Threat => !own.wins(square).is_empty(),
        Kind::SafeThreat => {
            own.wins(square).first().is_some_and(|block| enemy_next.wins(block).len() < 2)
        }
        Kind::FourThree => !own.wins(square).is_empty() && own.open_threes(square) > 0,
        Kind::DoubleThree => own.open_threes(square) > 1,
        Kind::OpenThree => own.open_threes(square) > 0,
        Kind::ThreatenFork => own_next.empty().iter().any(|at| own_next.makes(at, words)),
        Kind::StopOpenThree => !enemy_next.empty().iter().any(|at| enemy_next.has_open_four(at)),
        Kind::StopForks => !enemy_next.empty().iter().any(|at| enemy_next.makes(at, words)),
        Kind::StopCombination(at) => enemy.makes(at, words) && !enemy_next.makes(at, words),
        Kind::FewThreats => {
            let attacks = enemy_next
                .empty()
                .iter()
                .filter(|&at| !enemy_next.wins(at).is_empty() || enemy_next.open_threes(at) > 0);
            attacks.count() + degree <= board.rules().area()
        }
        Kind::BuildLines => directions(own) >= degree,
        Kind::SpoilLines => directions(enemy) >= degree,
        Kind::BuildLine => own.marks_by_direction(square).iter().any(|&marks| marks >= degree),
        Kind::SpoilLine => enemy.marks_by_direction(square).iter().any(|&marks| marks >= degree),
        Kind::OpenLines => {
            DIRECTIONS.iter().flat_map(|&direction| own.gaps(square, direction)).count() >= degree
        }
        Kind::MakeNoLine => has_no_line(next),
        Kind::FewSafeSquares => {
            let safe = next.legal_moves().iter().filter(|&at| has_no_line(next.play(at).unwrap()));
            has_no_line(next) && safe.count() + degree <= board.rules().area()
        }
        kind => panic!("{kind:?} is not for this game"),
    }
}

/// A small board or the large one, as one player sees it.
fn classic(own: u16, other: u16) -> Side {
    let set =
        |bits: u16| (0..9).filter(|index| bits >> index & 1 == 1).map(classic_square).collect();
    Side { rules: Rules::CLASSIC, own: set(own), other: set(other) }
}

fn classic_square(index: usize) -> Square {
    Rules::CLASSIC.square_at_index(index).unwrap()
}

fn small(position: UltimateBoard, mark: Mark, board: usize) -> Side {
    classic(position.cells(mark, board), position.cells(!mark, board))
}

fn large(position: UltimateBoard, mark: Mark) -> Side {
    let is_spoiled = |&board: &usize| {
        Rules::CLASSIC.lines().all(|line| !line.is_disjoint(small(position, mark, board).other))
    };
    let spoiled: u16 = (0..9).filter(is_spoiled).map(|board| 1 << board).sum();
    classic(position.won_boards(mark), spoiled | position.won_boards(!mark))
}

/// The boards that the player to move can win at once.
fn winnable(position: UltimateBoard) -> u16 {
    let won = |position: UltimateBoard, mark| position.won_boards(mark);
    position.children().fold(0, |all, next| all | won(next, position.turn()))
        & !won(position, position.turn())
}

fn is_true_in_ultimate(reason: &Reason, position: UltimateBoard, square: Square) -> bool {
    let (mover, next) = (position.turn(), position.play(square).unwrap());
    let (board, cell) = UltimateBoard::place_of(square).unwrap();
    let is_won = next.won_boards(mover) != position.won_boards(mover);
    let threatens = is_won || !small(position, mover, board).wins(classic_square(cell)).is_empty();
    let won_in_line = |position, mark| {
        large(position, mark).marks_by_direction(classic_square(board)).into_iter().max().unwrap()
    };
    let lines = |side: Side, index| {
        DIRECTIONS.iter().flat_map(|&direction| side.gaps(classic_square(index), direction)).count()
    };
    let sent_to = next.sent_to();
    match reason.kind {
        Kind::Win => next.completed_line().is_some(),
        Kind::WinBoard => is_won,
        Kind::Block => position.winning_cells(!mover, board) >> cell & 1 == 1,
        Kind::TwoBoards => is_won && won_in_line(position, mover) > 0,
        Kind::BlockBoards => is_won && won_in_line(position, !mover) >= reason.degree,
        Kind::Threat => threatens,
        Kind::ThreatenKeyBoard => threatens && won_in_line(position, mover) >= reason.degree,
        Kind::Guard(guarded) => winnable(next) >> guarded & 1 == 0,
        Kind::MajorBoard => lines(large(position, mover), board) >= reason.degree,
        Kind::OpenLines => lines(small(position, mover, board), cell) >= reason.degree,
        Kind::NoFreeChoice => sent_to.is_some(),
        Kind::CostlyReplies => {
            let costly = next.children().filter(|&reply| winnable(reply) != 0).count();
            sent_to.is_some() && 100 * costly / next.legal_moves().len() >= reason.degree
        }
        Kind::MinorBoard => {
            sent_to.is_some_and(|to| lines(large(next, !mover), to) + reason.degree <= 2)
        }
        Kind::NoThreatInReply => sent_to.is_some_and(|to| {
            let side = small(next, !mover, to);
            winnable(next) == 0 && side.empty().iter().all(|at| side.wins(at).is_empty())
        }),
        kind => panic!("{kind:?} is not for this game"),
    }
}

fn is_true(reason: &Reason, position: VariantPosition, square: Square) -> bool {
    match position {
        VariantPosition::Mnk(board) => is_true_in_mnk(reason, board, square),
        VariantPosition::Ultimate(board) => is_true_in_ultimate(reason, board, square),
    }
}

/// Each position of some seeded games of every kind, with the move that `medium` played there.
static SEEDED_MOVES: LazyLock<Vec<(VariantPosition, Square)>> = LazyLock::new(|| {
    let square = |side, line| Rules::new(side, side).unwrap().with_line(line).unwrap();
    let kinds: [(Variant, u64); 8] = [
        (Variant::CLASSIC, 40),
        (Rules::CLASSIC.with_misere(true).into(), 10),
        (square(4, 3).into(), 10),
        (square(6, 4).into(), 10),
        (square(11, 5).into(), 30),
        (square(8, 6).into(), 2),
        (UltimateRules::USUAL.into(), 30),
        (UltimateRules::USUAL.with_most_boards(true).with_first(Mark::O).into(), 5),
    ];
    let mut moves = Vec::new();
    for (rules, seed) in
        kinds.into_iter().flat_map(|(rules, games)| (0..games).map(move |seed| (rules, seed)))
    {
        let (mut game, rng) = (Game::new(rules.start()), &mut Rng::new(seed));
        let player = &mut LevelPlayer::new(Level::Medium);
        while let Ok(square) = next_move(player, &game, &mut Budget::unlimited(), rng) {
            game.play(square).unwrap();
        }
        moves.extend(game.history());
    }
    moves
});

#[test]
fn a_reason_is_true_of_the_better_move_and_false_of_the_one_played() {
    let (rng, mut kinds) = (&mut Rng::new(1), Vec::new());
    for &(position, good) in &*SEEDED_MOVES {
        let others = [(); 3].map(|()| rng.pick(position.legal_moves()).unwrap());
        for (better, played) in others.into_iter().flat_map(|other| [(good, other), (other, good)])
        {
            // No move is better than one that wins at once.
            if position.winning_squares(position.turn()).contains(played) {
                continue;
            }
            for reason in compare::against(position, better, played, &Wording::default()) {
                let truth = [better, played].map(|square| is_true(&reason, position, square));
                assert_eq!(
                    truth,
                    [true, false],
                    "{position:?}: {better}, not {played}, {}",
                    reason.words
                );
                kinds.push(std::mem::discriminant(&reason.kind));
            }
        }
    }
    assert_eq!(std::collections::HashSet::<_>::from_iter(kinds).len(), 30, "each kind is tried");
}

#[test]
fn a_hint_gives_no_reason_that_is_true_of_every_move() {
    for &(position, square) in SEEDED_MOVES.iter().step_by(3) {
        for reason in compare::against_all(position, square, &Wording::default()) {
            let is_true_of = |square| is_true(&reason, position, square);
            assert!(
                is_true_of(square) && !position.legal_moves().iter().all(is_true_of),
                "{position:?}: {square} {}",
                reason.words
            );
        }
    }
}

fn game(rules: impl Into<Variant>, moves: &str) -> Game<VariantPosition> {
    let mut game = Game::new(rules.into().start());
    moves.split(' ').for_each(|name| game.play(name.parse().unwrap()).unwrap());
    game
}

fn coach(game: &Game<VariantPosition>) -> String {
    let slip = ttt_ai::coach(game, &mut Budget::unlimited()).expect("the move is bad");
    Annotation::of_slip(&slip, &Wording::default()).text.replace('\u{a0}', " ")
}

fn hint(game: &Game<VariantPosition>) -> String {
    let hint = ttt_ai::hint(game.position(), &mut Budget::unlimited()).unwrap();
    Annotation::of_commentary(&hint, &Wording::default()).text.replace('\u{a0}', " ")
}

/// X misses a forced win with move 31, and lets O win at once with move 41.
fn ultimate_game(moves: usize) -> Game<VariantPosition> {
    let all = "B8 D4 B1 E1 D2 B5 E5 E4 D3 A7 A3 C8 I6 G8 A4 C3 G9 C7 H3 D7 C1 G3 B7 D1 B2 F4 I2 I4 I1 I3 \
        I9 I8 G5 C4 G2 A6 B9 F7 H2 F1 H9";
    game(UltimateRules::USUAL, &all[..3 * moves - 1])
}

#[test]
fn a_fork_is_called_a_fork() {
    assert!(
        hint(&game(Rules::CLASSIC, "B2 A2 A1 C3")).ends_with("It forks, threatening C1 and B3.")
    );
}

#[test]
fn a_lost_position_is_called_lost() {
    assert!(
        hint(&game(Rules::CLASSIC, "A1 A2 B1")).contains("the game is lost: X can win with B2")
    );
    assert!(coach(&game(Rules::CLASSIC, "A1 A2 B1 C3")).contains("The game was already lost"));
}

#[test]
fn where_both_moves_threaten_the_reason_is_what_the_block_makes() {
    assert!(coach(&game(Rules::CLASSIC, "A1 B2 C3 C1")).contains("where X's block makes no fork"));
}

#[test]
fn where_both_moves_stop_an_open_three_the_reason_is_what_differs() {
    let moves = "F6 E5 E6 D6 C7 F5 D5 F7 E7 G5 H5 G6 E4 F3 G4 F4 G3 F2 F1 E8 D9 H6 E3";
    let text = coach(&game(Rules::new(11, 11).unwrap(), moves));
    assert!(text.contains("I7 is better: it ") && !text.contains("stops"), "{text}");
}

#[test]
fn a_missed_forced_win_comes_first() {
    assert!(coach(&ultimate_game(31)).starts_with("X could have won by force with I7"));
}

#[test]
fn in_ultimate_it_is_a_blunder_to_let_the_opponent_win_at_once() {
    assert!(coach(&ultimate_game(41)).starts_with("H9 loses at once: O can then win with E7"));
}

#[test]
fn a_threat_to_win_a_board_is_no_reason_against_a_move_that_wins_it() {
    let moves = "D2 B5 E5 F6 G9 C9 I9 H9 D9 B9 F7 G3 A9 C8 H5 E6 E7 F1 I2 G5 A6 B7 E2 D6 B8 E8 D3 C7 G2 B4 F3 H7";
    let position = game(UltimateRules::USUAL, moves).position();
    let [better, played] = ["E1", "F2"].map(|name| name.parse().unwrap());
    let reasons = compare::against(position, better, played, &Wording::default());
    assert!(reasons.iter().all(|reason| !reason.words.contains("threatens")), "{reasons:?}");
}

#[test]
fn five_in_a_row_has_its_own_words() {
    let reason = |moves, square: &str| {
        let position = game(Rules::new(11, 11).unwrap(), moves).position();
        compare::against_all(position, square.parse().unwrap(), &Wording::default()).remove(0).words
    };
    assert_eq!(reason("F6 A1 G6 A11", "H6"), "makes an open three");
    assert_eq!(reason("F6 A1 G6 A11 H4 K1 H5 K11", "H6"), "makes a double three");
    assert_eq!(reason("F6 D6 G6 A11 E6 A1", "H6"), "makes a four");
    assert_eq!(reason("F6 D6 G6 A11 E6 A1 H4 K1 H5 K11", "H6"), "makes a four-three");
    assert_eq!(reason("F6 D6 G6 A11 E6 A1 H4 K1 H5", "H6"), "stops X's four-three at H6");
}
