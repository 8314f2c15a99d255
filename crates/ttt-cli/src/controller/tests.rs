//! The controller and a match know nothing of lines. Here they play a game that has none.

use std::fmt;

use ttt_ai::{Level, Match, Rng};
use ttt_core::{Mark, Outcome, PlayError, Rules, Square, SquareSet, variant::Playable};

use super::{BoxedPlayer, Computer, Controller, Hosted, Opponent, saved::SavedGame};

/// The players take the squares of the top row, and whoever takes the last one wins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
struct LastSquare([SquareSet; 2]);

impl fmt::Display for LastSquare {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}", self.0)
    }
}

impl Playable for LastSquare {
    type Rules = &'static str;

    fn rules(self) -> &'static str {
        "last square"
    }

    fn marks(self, mark: Mark) -> SquareSet {
        self.0[mark as usize]
    }

    fn turn(self) -> Mark {
        if self.0[0].len() > self.0[1].len() { Mark::O } else { Mark::X }
    }

    fn outcome(self) -> Option<Outcome> {
        self.legal_moves().is_empty().then(|| Outcome::Won(!self.turn()))
    }

    fn legal_moves(self) -> SquareSet {
        Rules::CLASSIC.squares().iter().take(3).collect::<SquareSet>() - self.0[0] - self.0[1]
    }

    fn play(mut self, square: Square) -> Result<Self, PlayError> {
        if !self.legal_moves().contains(square) {
            return Err(PlayError::OffBoard(square));
        }
        self.0[self.turn() as usize] |= square.into();
        Ok(self)
    }
}

impl Hosted for LastSquare {
    fn saved_version(self) -> u64 {
        99
    }

    fn player(_: Level, _: bool) -> BoxedPlayer<Self> {
        Box::new(|position: Self| position.legal_moves().first())
    }
}

#[test]
fn another_game_is_played_undone_and_saved() {
    let level = Level::default();
    let mut controller = Controller {
        state: SavedGame::new(LastSquare::default(), Opponent::Level { mark: Mark::O, level }),
        level_player: Computer::new(
            level.to_string(),
            LastSquare::player(level, false),
            Rng::new(1),
            None,
        ),
        bot: None,
        file: None,
        is_coached: false,
        uses_sandbox: true,
        bot_remembers: false,
    };
    for (own, reply) in [(Square::A1, Square::B1), (Square::B1, Square::A1)] {
        controller.undo().unwrap();
        assert!(controller.play(Square::B2).is_err());
        controller.play(own).unwrap();
        let computer = controller.computer_to_move().unwrap();
        let chosen = computer.choose(controller.game(), || true).unwrap();
        controller.play(chosen).unwrap();
        assert_eq!(controller.game().moves(), [own, reply]);
    }
    controller.play(Square::C1).unwrap();
    assert_eq!(controller.position().outcome(), Some(Outcome::Won(Mark::X)));
    let saved: serde_json::Value =
        serde_json::from_slice(&controller.state.to_bytes().unwrap()).unwrap();
    assert_eq!((&saved["rules"], &saved["moves"][2]), (&"last square".into(), &"C1".into()));
}

#[test]
fn another_game_is_played_in_a_match() {
    let [mut first, mut second] =
        [Level::Easy, Level::Hard].map(|level| LastSquare::player(level, false));
    let result = Match::new(LastSquare::default(), 4)
        .run(&mut *first, &mut *second, &mut Rng::new(1))
        .unwrap();
    assert_eq!((result.as_x.wins, result.as_o.losses), (2, 2));
}
