//! A record of all the games that were played against one program.

use std::collections::{BTreeMap, HashSet};

use ttt_core::{Mark, MnkBoard, Position};

use super::{
    judge::{Ending, State},
    play::Played,
};
use crate::{console_game::Flaw, failure::Kind};

/// Each list keeps at most this many games. No check plays more, unless `--samples` asks it to.
const MOST_KEPT: usize = 4000;
/// After this many games that were not understood, we play no more.
const MOST_NOT_UNDERSTOOD: usize = 20;

#[derive(Default)]
pub struct Log {
    pub games: usize,
    pub positions: HashSet<MnkBoard>,
    /// In how many games the computer's last move was assumed.
    pub assumed: usize,
    pub draws_other_marks: bool,
    /// The games that came to an end, without their conversations.
    finished: Vec<Played>,
    /// The games in which the judge saw a flaw, without their conversations.
    pub flawed: BTreeMap<Kind, Vec<(Flaw, Played)>>,
    pub not_understood: Vec<Played>,
    /// The sides that the computer has played, where `None` stands for a game for two.
    sides: HashSet<Option<Mark>>,
    /// The sides on which it has run out of time. Each such game is slow, so we play no more of
    /// them.
    stuck_sides: HashSet<Option<Mark>>,
}

impl Log {
    pub fn add(&mut self, mut played: Played) {
        let judgement = &played.judgement;
        self.games += 1;
        self.positions.extend(judgement.game.history().map(|(position, _)| position));
        self.positions.insert(judgement.game.position());
        self.draws_other_marks |= judgement.first_drawn_as == Some(Mark::O);
        self.sides.insert(judgement.computer);
        played.conversation = Vec::new();
        match &judgement.state {
            State::Over(ending) => {
                self.assumed += usize::from(ending.is_assumed);
                keep(&mut self.finished, played);
            }
            State::Flawed(flaw) => {
                if matches!(flaw, Flaw::TimedOut | Flaw::Flooded) {
                    self.stuck_sides.insert(judgement.computer);
                }
                keep(self.flawed.entry(flaw.kind()).or_default(), (flaw.clone(), played));
            }
            State::NotUnderstood(_) => self.not_understood.push(played),
            State::InPlay | State::Probe(_) | State::Tested => {}
        }
    }

    pub fn is_stuck(&self, computer: Option<Mark>) -> bool {
        self.stuck_sides.contains(&computer)
    }

    pub fn is_worth_going_on(&self) -> bool {
        let is_all_stuck = !self.sides.is_empty() && self.stuck_sides == self.sides;
        !is_all_stuck && self.not_understood.len() < MOST_NOT_UNDERSTOOD
    }

    /// Each game that came to an end, with its ending.
    pub fn endings(&self) -> Vec<(&Played, &Ending)> {
        let endings = self.finished.iter().filter_map(|played| match &played.judgement.state {
            State::Over(ending) => Some((played, ending)),
            _ => None,
        });
        let mut endings: Vec<_> = endings.collect();
        endings.sort_by_key(|(played, _)| {
            (played.judgement.game.position().move_count(), &played.lines)
        });
        endings
    }
}

fn keep<T>(list: &mut Vec<T>, item: T) {
    if list.len() < MOST_KEPT {
        list.push(item);
    }
}
