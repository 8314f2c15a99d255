//! What the games against one program have shown, which moves are yet to be tried, and the audit of
//! it all.

use std::{
    collections::{HashMap, HashSet, VecDeque},
    time::{Duration, Instant},
};

use ttt_ai::{Audit, Fault};
use ttt_core::{Game, Mark, MnkBoard, Outcome, Position, Rules, Square, SquareSet};

use super::{
    ConsoleGame, ConsoleReport, Result,
    learn::Ways,
    referee::{Stop, can_make_a_line},
};
use crate::{console_game::Learned, refusal::Refusal};

/// A program whose replies vary can't be played out. It gets so many games for each sample, and
/// fewer once it has lost.
const GAMES: usize = 1500;
const GAMES_IF_BEATEN: usize = 400;
/// A check shorter than this sees too few of the clock's seconds to show chance that is seeded by them.
const BRIEF: Duration = Duration::from_secs(5);
const MOST_SAMPLES: u32 = 100;
/// How many games in a row may fail to reach an untried move, before that is given up.
const MOST_FRUITLESS: usize = 200;

/// A move to try, and the game that led to its position.
pub struct Target {
    path: Vec<Square>,
    position: MnkBoard,
    square: Square,
    /// Whether the position must be reached by that very path.
    is_exact: bool,
}

/// What all the games have shown, and what is left to try.
#[derive(Default)]
pub struct Record {
    replies: HashMap<MnkBoard, SquareSet>,
    /// For each position with us to move, how often each move has been tried.
    tries: HashMap<MnkBoard, HashMap<Square, u32>>,
    targets: VecDeque<Target>,
    /// The same moves after other move orders, which a scripted game may answer otherwise. They are
    /// tried last, and only if the program seems steady and unbeaten.
    transposed: Vec<Target>,
    paths: HashSet<Vec<Square>>,
    /// The games that it lost, by their last position.
    losses: HashMap<MnkBoard, Game<MnkBoard>>,
    sides: Vec<Mark>,
    has_varied: bool,
    pub games: usize,
    pub playing: usize,
    fruitless: usize,
    fault: Option<Fault<MnkBoard>>,
    error: Option<Refusal>,
}

impl Record {
    pub fn wants_a_game(&self, program: &ConsoleGame<'_>) -> bool {
        let most = if self.losses.is_empty() { GAMES } else { GAMES_IF_BEATEN };
        let is_sample_taken = self.has_varied
            && self.games >= most.saturating_mul(program.samples.unwrap_or(1) as usize);
        let has_work = !self.targets.is_empty() || self.sides.is_empty() && self.playing == 0;
        has_work
            && !is_sample_taken
            && self.fruitless < MOST_FRUITLESS
            && self.fault.is_none()
            && self.error.is_none()
    }

    pub fn begin_game(&mut self) -> Option<Target> {
        self.playing += 1;
        self.games += 1;
        self.fruitless += 1;
        self.targets.pop_front()
    }

    /// `target` is one that the game did not reach.
    pub fn end_game(&mut self, target: Option<Target>, stop: Option<Stop>) {
        self.targets.extend(target);
        self.playing -= 1;
        if self.targets.is_empty() && !self.has_varied && self.losses.is_empty() {
            self.targets = std::mem::take(&mut self.transposed).into();
        }
        match stop {
            None | Some(Stop::Over) => {}
            // Of the faults that games under way run into, the earliest in its game is kept.
            Some(Stop::Fault(fault)) => {
                let faults = self.fault.take().into_iter().chain([*fault]);
                self.fault = faults.min_by_key(|fault| fault.position.move_count());
            }
            Some(Stop::NotUnderstood(error)) => _ = self.error.get_or_insert(error),
        }
    }

    /// Records the program's last reply. If the game goes on, each move is to be tried so often.
    pub fn note(&mut self, game: &Game<MnkBoard>, mark: Mark, samples: Option<u32>) {
        if !self.sides.contains(&mark) {
            self.sides.push(mark);
        }
        if let Some((before, reply)) =
            game.history().filter(|(before, _)| before.turn() == mark).last()
        {
            let replies = self.replies.entry(before).or_default();
            *replies |= reply.into();
            self.has_varied |= replies.len() > 1;
        }
        let position = game.position();
        if position.outcome() == Some(Outcome::Won(mark.opponent())) {
            self.losses.entry(position).or_insert_with(|| game.clone());
        }
        let Some(samples) = samples else { return };
        let is_exact = self.tries.contains_key(&position);
        if is_exact && self.has_varied || !self.paths.insert(game.moves().to_vec()) {
            return;
        }
        self.tries.entry(position).or_default();
        // A win comes first, so that no loss is left unplayed.
        let wins = position.winning_squares(position.turn());
        let squares = (0..samples.min(MOST_SAMPLES))
            .flat_map(|_| wins.iter().chain(position.legal_moves() - wins));
        let targets = squares.map(|square| Target {
            path: game.moves().to_vec(),
            position,
            square,
            is_exact,
        });
        if is_exact { self.transposed.extend(targets) } else { self.targets.extend(targets) }
    }

    /// Our next move: toward the target, or toward another if the game has gone elsewhere. With
    /// none in reach, only a program that varies is worth playing on.
    pub fn choose(&mut self, game: &Game<MnkBoard>, target: &mut Option<Target>) -> Option<Square> {
        let (position, moves) = (game.position(), game.moves());
        let is_here = |target: &Target| {
            if target.is_exact { target.path == moves } else { target.position == position }
        };
        let is_ahead = |target: &Target| {
            target.path.len() > moves.len()
                && target.path.starts_with(moves)
                && (target.path.len() - moves.len()).is_multiple_of(2)
        };
        if !target.as_ref().is_some_and(|target| is_here(target) || is_ahead(target)) {
            self.targets.extend(target.take());
            let at = self
                .targets
                .iter()
                .position(is_here)
                .or_else(|| self.targets.iter().position(is_ahead));
            *target = at.and_then(|at| self.targets.remove(at));
        }
        let tries = self.tries.entry(position).or_default();
        let square = if let Some(reached) = target.take_if(|target| is_here(target)) {
            self.fruitless = 0;
            reached.square
        } else if let Some(target) = target {
            target.path[moves.len()]
        } else {
            position
                .legal_moves()
                .iter()
                .filter(|_| self.has_varied)
                .min_by_key(|square| tries.get(square))?
        };
        *tries.entry(square).or_default() += 1;
        Some(square)
    }

    pub fn audit(
        self,
        program: &ConsoleGame<'_>,
        ways: &Ways,
        started: Instant,
    ) -> Result<ConsoleReport> {
        if let Some(error) = self.error.filter(|_| self.fault.is_none()) {
            return Err(error);
        }
        let mut audit = Audit::new(MnkBoard::new(Rules::CLASSIC)).map_err(Refusal::new)?;
        if let [only] = self.sides[..] {
            audit = audit.only_as(only);
        }
        if self.sides.is_empty() && self.fault.is_none() {
            return Err(Refusal::new(
                "it never plays the side that --as names; whoever moves first counts as X",
            ));
        }
        let mut report = audit.run_recorded(|position| match self.replies.get(&position) {
            Some(&replies) => replies,
            // It may call a draw once no line can be made.
            None => position
                .legal_moves()
                .first()
                .filter(|_| !can_make_a_line(position))
                .into_iter()
                .collect(),
        });
        // The audit joins pieces of games, but a loss that is reported must really have happened.
        let mut losing_lines = Vec::new();
        if let Some(loss) = &mut report.shortest_loss {
            let played = self
                .losses
                .get(&loss.game.position())
                .or_else(|| self.losses.values().min_by_key(|game| game.moves().len()));
            match played {
                Some(game) => {
                    (loss.game, loss.mark) = (game.clone(), game.position().turn());
                    let ours = game.history().filter(|(before, _)| before.turn() != loss.mark);
                    let typed: Vec<_> =
                        ours.map(|(_, square)| ways.dialect.spell(square)).collect();
                    losing_lines = program
                        .answers
                        .iter()
                        .chain(&typed)
                        .flat_map(|text| text.split('\n'))
                        .map(str::to_owned)
                        .collect();
                }
                None if self.fault.is_some() => report.shortest_loss = None,
                None => {
                    return Err(Refusal::new(
                        "it seems beatable, but would not repeat the game that shows it; --samples plays more games",
                    ));
                }
            }
        }
        let is_sample = self.has_varied || !self.targets.is_empty() && self.fault.is_none();
        report.samples = program.samples.or(is_sample.then_some(1)).or(report.samples);
        if self.fault.is_some() {
            (report.fault, report.as_x, report.as_o) = (self.fault, None, None);
        }
        let learned = Learned {
            is_brief: started.elapsed() < BRIEF,
            typing: ways.dialect.to_string(),
            games: self.games + ways.games,
            losing_lines,
            tosses_a_coin: self.sides.len() > 1,
        };
        Ok((report, learned))
    }
}
