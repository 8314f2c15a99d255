//! How well a player plays.

use ttt_ai::{Budget, Loss, Misplay, Mistake, Report, Tally, Verdict};
use ttt_core::{Game, Mark, MnkBoard, Position, SquareSet};

/// How many misplays are listed. It is as many as one audit keeps.
const MOST_LISTED: usize = 150_000;

/// What the audits of a player's sides found, taken together.
#[derive(Debug, Default)]
pub struct Strength {
    /// How many positions it was asked about.
    pub positions: usize,
    /// The earliest misplays, each with the best moves in its position.
    pub misplays: Vec<(Misplay<MnkBoard>, SquareSet)>,
    /// How many positions had a misplay.
    pub misplay_count: usize,
    /// In how many positions it passed up a quicker win.
    pub slow_wins: usize,
    /// Its games as X, if that side was checked to the end.
    pub as_x: Option<Tally>,
    /// Its games as O, if that side was checked to the end.
    pub as_o: Option<Tally>,
    /// A side that was checked, and that is lost from the start.
    pub lost_from_start: Option<Mark>,
    /// The shortest game that it was seen to lose by a misplay.
    pub loss: Option<Loss<MnkBoard>>,
    /// The move that lost that game, or else the earliest misplay.
    pub mistake: Option<Mistake<MnkBoard>>,
    /// Whether its moves are only a sample of those that it can make.
    pub is_sample: bool,
}

impl Strength {
    /// Joins audits that have no side in common.
    pub(crate) fn of(audits: &[&Report<MnkBoard>]) -> Self {
        let mut misplays: Vec<_> = audits.iter().flat_map(|audit| &audit.misplays).collect();
        misplays.sort_by_key(|misplay| misplay.position.move_count());
        misplays.truncate(MOST_LISTED);
        let losses = audits.iter().filter_map(|audit| audit.shortest_loss.as_ref());
        let loss = losses.min_by_key(|loss| loss.game.moves().len());
        let game = loss.map(|loss| loss.game.clone()).or_else(|| Some(game_of(misplays.first()?)));
        let review = game.map(|game| ttt_ai::review(&game, &mut Budget::unlimited()));
        let best = |position| ttt_ai::analyze(position, &mut Budget::unlimited()).best();
        Self {
            positions: audits.iter().map(|audit| audit.positions).sum(),
            misplays: misplays.iter().map(|&&misplay| (misplay, best(misplay.position))).collect(),
            misplay_count: audits.iter().map(|audit| audit.misplay_count).sum(),
            slow_wins: audits.iter().map(|audit| audit.slow_wins).sum(),
            as_x: audits.iter().find_map(|audit| audit.as_x),
            as_o: audits.iter().find_map(|audit| audit.as_o),
            lost_from_start: audits.iter().find_map(|audit| audit.lost_from_start),
            loss: loss.cloned(),
            mistake: review.and_then(|review| ttt_ai::mistakes(&review).pop()),
            is_sample: audits.iter().any(|audit| audit.samples.is_some()),
        }
    }

    /// The verdict on these moves, leaving any fault aside.
    pub fn verdict(&self) -> Verdict {
        if self.loss.is_some() {
            Verdict::Beatable
        } else if self.misplay_count > 0 {
            Verdict::Unbeatable
        } else {
            Verdict::Perfect
        }
    }
}

fn game_of(misplay: &Misplay<MnkBoard>) -> Game<MnkBoard> {
    let mut game = Game::new(misplay.position);
    game.play(misplay.square).expect("a misplay is a legal move");
    game
}
