//! A record of all the games that were played against one program.

use std::collections::{BTreeMap, HashMap, HashSet};

use ttt_core::{Mark, MnkBoard, Outcome, Position};

use super::opponent::Played;
use crate::{
    findings::{Flaw, Kind},
    judge::{
        game::{Ending, State},
        names::Names,
    },
};

/// Each list keeps at most this many games. No check plays more, unless more samples are asked for.
const MOST_KEPT: usize = 4000;
/// The first games of each list keep their conversations, and the others only this many lines.
const MOST_KEPT_WHOLE: usize = 400;
const LINES_KEPT: usize = 8;
/// After this many games that were not understood, we play no more.
const MOST_NOT_UNDERSTOOD: usize = 20;

#[derive(Default)]
pub struct Log {
    pub games: usize,
    pub positions: HashSet<MnkBoard>,
    /// In how many games the computer's last move was assumed.
    pub assumed: usize,
    /// Each way that a game began: the computer's side, and what was drawn for the first player.
    pub beginnings: HashSet<(Option<Mark>, Mark)>,
    /// Each way that the prompts named the players.
    names: HashSet<Names>,
    /// The shortest game that the computer lost, for each side that it lost as.
    pub losses: HashMap<Mark, Played>,
    /// The games that came to an end.
    finished: Vec<Played>,
    /// The games in which the judge saw a flaw.
    pub flawed: BTreeMap<Kind, Vec<(Flaw, Played)>>,
    pub not_understood: Vec<Played>,
    /// The sides that the computer has played, where `None` stands for a game for two.
    sides: HashSet<Option<Mark>>,
    /// The sides on which it has run out of time. Each such game is slow, so we play no more of
    /// them.
    stuck_sides: HashSet<Option<Mark>>,
}

impl Log {
    pub fn add(&mut self, played: Played) {
        let judgement = &played.judgement;
        self.games += 1;
        self.positions.extend(judgement.game.history().map(|(position, _)| position));
        self.positions.insert(judgement.game.position());
        self.beginnings.extend(judgement.first_drawn_as.map(|drawn| (judgement.computer, drawn)));
        self.sides.insert(judgement.computer);
        self.note_loss(&played);
        match &judgement.state {
            State::Over(ending) => {
                self.assumed += usize::from(ending.is_assumed);
                self.names.insert(ending.names.clone());
                let played = shortened(played, self.finished.len());
                keep(&mut self.finished, played);
            }
            State::Flawed(flaw) => {
                if matches!(flaw, Flaw::TimedOut | Flaw::Flooded) {
                    self.stuck_sides.insert(judgement.computer);
                }
                let list = self.flawed.entry(flaw.kind()).or_default();
                let entry = (flaw.clone(), shortened(played, list.len()));
                keep(list, entry);
            }
            State::NotUnderstood(_) => self.not_understood.push(played),
            State::InPlay | State::Probe(_) | State::Tested => {}
        }
    }

    fn note_loss(&mut self, played: &Played) {
        let game = &played.judgement.game;
        let is_shorter = |known: &Played| game.moves().len() < known.judgement.game.moves().len();
        if let Some(computer) = played.judgement.computer
            && game.position().outcome() == Some(Outcome::Won(computer.opponent()))
            && self.losses.get(&computer).is_none_or(is_shorter)
        {
            self.losses.insert(computer, played.clone());
        }
    }

    /// Whether the same replies began games in different ways, as after the toss of a coin.
    pub fn has_begun_differently(&self) -> bool {
        let are_swapped = |[x, o]: &Names| x != o && self.names.contains(&[o.clone(), x.clone()]);
        self.beginnings.len() > 1 || self.names.iter().any(are_swapped)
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
            (played.judgement.game.position().move_count(), &played.evidence.lines)
        });
        endings
    }
}

/// Keeps only the end of a game's conversation, unless it is one of the first in its list.
fn shortened(mut played: Played, earlier_games: usize) -> Played {
    if earlier_games >= MOST_KEPT_WHOLE {
        let conversation = &mut played.evidence.conversation;
        *conversation = conversation.split_off(conversation.len().saturating_sub(LINES_KEPT));
    }
    played
}

fn keep<T>(list: &mut Vec<T>, item: T) {
    if list.len() < MOST_KEPT {
        list.push(item);
    }
}
