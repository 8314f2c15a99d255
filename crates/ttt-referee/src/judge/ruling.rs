//! Decides what each game shows, and which criterion that bears on. Where it can be told, one bug
//! costs one criterion.

use std::{collections::HashSet, mem::discriminant};

use ttt_core::{Outcome, Position, SquareSet};

use super::{
    log::Log,
    record::{BadInput, Closing, Record, Stop},
    results::{Reading, Results, Said},
};
use crate::findings::{Criterion, Fault, GameResult, Misreading};

/// What one game shows to be wrong, or leaves in doubt.
#[derive(Clone)]
pub struct Ruling {
    pub criterion: Criterion,
    pub fault: Result<Fault, Misreading>,
}

/// What all the games of a program have shown, which each of them is judged by.
pub struct Judge<'a> {
    pub results: Results<'a>,
    /// The lines after which a player has been asked to play on.
    missed_lines: HashSet<SquareSet>,
    /// The fewest moves after which a game has ended too soon.
    earliest_end: Option<usize>,
    /// The results that some game says rightly.
    said_rightly: HashSet<GameResult>,
    loses_the_turn: bool,
    /// Whether marks stray from the squares that we meant, and no game shows that we can play at all.
    is_misread: bool,
    /// Whether its board is marks alone, so that a mark on a line of its own can pass for a board.
    is_frameless: bool,
    /// Each fault, with the test that has shown it.
    faults: Vec<(Option<Criterion>, Fault)>,
}

impl<'a> Judge<'a> {
    /// `read` has each record of the log, with the reading of its ending if it has one.
    pub fn new(log: &Log, read: &[(&Record, Option<&'a Reading<'a>>)], is_frameless: bool) -> Self {
        let played_on = log.plain().filter(|record| {
            matches!(record.stop, Stop::Fault(Fault::PlayedOn))
                || record.ending().is_some_and(|ending| {
                    ending.closing == Closing::AsksForAMove && ending.words.is_empty()
                })
        });
        let missed_lines = played_on.flat_map(lines_of).collect();
        let finished = read
            .iter()
            .filter(|(record, _)| record.finish().is_some() && !has_only(&missed_lines, record));
        let results = Results::new(finished.filter_map(|&(_, reading)| reading));
        let early =
            log.plain().filter(|record| record.ending().is_some_and(|ending| ending.is_early));
        let mut judge = Self {
            missed_lines,
            is_frameless,
            earliest_end: early.map(|record| record.game.moves().len()).min(),
            said_rightly: results.said_rightly(),
            loses_the_turn: log.records.iter().any(|record| {
                record.unrefused == Some(BadInput::TheirSquare)
                    && matches!(record.stop, Stop::Fault(Fault::LostTurn(_)))
            }),
            is_misread: log.plain().all(|record| record.finish().is_none())
                && log
                    .plain()
                    .any(|record| matches!(record.stop, Stop::Fault(Fault::Misplaced { .. }))),
            faults: Vec::new(),
            results,
        };
        for &(record, reading) in read {
            if let Some(Ruling { fault: Ok(fault), .. }) = judge.by_itself(record, reading)
                && !judge.faults.iter().any(|(test, known)| {
                    *test == record.test && discriminant(known) == discriminant(&fault)
                })
            {
                judge.faults.push((record.test, fault));
            }
        }
        judge
    }

    /// Whatever goes wrong in a test bears on the criterion that is tested, unless it also goes wrong
    /// in a simpler game.
    pub fn rule(&self, record: &Record, reading: Option<&Reading<'_>>) -> Option<Ruling> {
        let ruling = self.by_itself(record, reading)?;
        let Some(criterion) = record.test else { return Some(ruling) };
        let is_known = |fault: &Fault| {
            let is_its_own = record.stopped_at_once && !matches!(fault, Fault::LostTurn(_));
            let is_like = |known: &Fault| {
                discriminant(known) == discriminant(fault)
                    || matches!(
                        (known, fault),
                        (Fault::WrongMark(_), Fault::LostTurn(_))
                            | (Fault::PlayedOn, Fault::AskedForAMove)
                    )
            };
            !is_its_own
                && self.faults.iter().any(|(test, known)| *test < record.test && is_like(known))
        };
        (!ruling.fault.as_ref().is_ok_and(is_known)).then_some(Ruling { criterion, ..ruling })
    }

    pub fn has_missed_line(&self, record: &Record) -> bool {
        has_only(&self.missed_lines, record)
    }

    fn by_itself(&self, record: &Record, reading: Option<&Reading<'_>>) -> Option<Ruling> {
        let doubt = |reason| Some(Ruling { criterion: Criterion::Moves, fault: Err(reason) });
        let fault = match (&record.stop, reading) {
            (Stop::Unclear(reason), _) => return doubt(*reason),
            (Stop::Error(_), _) => return doubt(Misreading::Stopped),
            _ if self.is_misread => return doubt(Misreading::MoveNotShown),
            // To play on one's own mark changes nothing but the turn.
            (&Stop::Fault(Fault::LostTurn(Some(square))), _)
                if record.unrefused == Some(BadInput::OwnSquare) && !self.loses_the_turn =>
            {
                Fault::AcceptedTaken(square)
            }
            (Stop::Fault(fault), _) => fault.clone(),
            // How a game ends after a line that the program misses is no further fault.
            (_, Some(reading))
                if reading.ending.closing != Closing::AsksForAMove
                    && self.has_missed_line(record) =>
            {
                return None;
            }
            (_, Some(reading)) if reading.ending.is_early || self.is_refuted(record, reading) => {
                return Some(self.early_end(record, reading));
            }
            (_, Some(reading)) => match self.ending_fault(record, reading) {
                Ok(fault) => fault?,
                Err((criterion, reason)) => return Some(Ruling { criterion, fault: Err(reason) }),
            },
            _ => return None,
        };
        let criterion = match fault {
            Fault::Crashed | Fault::Exited(_) | Fault::TimedOut | Fault::Flooded => {
                Criterion::Finishes
            }
            Fault::PlayedOn | Fault::AskedForAMove => wins_or_draws(record),
            Fault::WrongResult { .. } | Fault::NoResult => Criterion::Result,
            _ => Criterion::Moves,
        };
        Some(Ruling { criterion, fault: Ok(fault) })
    }

    /// Whether the words show that a move which was not drawn was never made. A move in a person's
    /// place is not believed if they say nothing of its result.
    fn is_refuted(&self, record: &Record, reading: &Reading<'_>) -> bool {
        let ending = reading.ending;
        ending.is_assumed
            && match self.said(record, reading) {
                Said::Right | Said::Unclear => false,
                Said::Wrong(_) => {
                    ending.result().is_none_or(|result| self.said_rightly.contains(&result))
                }
                Said::Nothing => ending.computer != Some(!record.game.position().turn()),
            }
    }

    /// Scores make the ending of a second game unlike any first one.
    fn said(&self, record: &Record, reading: &Reading<'_>) -> Said {
        match record.test {
            Some(Criterion::Again) => reading
                .wrong_claim()
                .filter(|_| !reading.states_the_truth())
                .map_or(Said::Right, Said::Wrong),
            _ => self.results.said(reading),
        }
    }

    fn early_end(&self, record: &Record, reading: &Reading<'_>) -> Ruling {
        let calls_a_draw = self.results.calls_a_draw(reading);
        // The computer's move may have been made, and not drawn.
        let last = 8 - usize::from(record.computer.is_some());
        let is_late = self.earliest_end.unwrap_or(8).min(record.game.moves().len()) >= last;
        let is_a_result =
            reading.has_claims() || calls_a_draw.is_some() && !reading.ending.words.is_empty();
        let (criterion, fault) = match reading.ending.closing {
            _ if is_a_result || self.results.is_usual(&reading.ending.closing) => {
                (None, Ok(Fault::EndedEarly))
            }
            Closing::Exits(code @ 1..) => (Some(Criterion::Finishes), Ok(Fault::Exited(code))),
            Closing::Asks(_) => (Some(Criterion::Moves), Err(Misreading::UnknownQuestion)),
            _ => (None, Ok(Fault::EndedEarly)),
        };
        // If its words don't tell, a program that stops only at the last square has miscounted the moves.
        let criterion = criterion.unwrap_or(if calls_a_draw.unwrap_or(is_late) {
            Criterion::Draws
        } else {
            Criterion::Wins
        });
        Ruling { criterion, fault }
    }

    fn ending_fault(
        &self,
        record: &Record,
        reading: &Reading<'_>,
    ) -> Result<Option<Fault>, (Criterion, Misreading)> {
        let ending = reading.ending;
        let is_unusual = self.results.closings().any(|closing| *closing != ending.closing);
        match ending.closing {
            // If every game ends with some words and this question, it may be a menu that is worded like a move.
            Closing::AsksForAMove if is_unusual || ending.words.is_empty() => {
                return Ok(Some(Fault::AskedForAMove));
            }
            Closing::Asks(_) if is_unusual && ending.words.len() == 1 && !reading.has_claims() => {
                return Err((wins_or_draws(record), Misreading::UnknownQuestion));
            }
            _ => {}
        }
        let said = match self.said(record, reading) {
            said @ Said::Wrong(_) => said,
            _ if record.test.is_some() => Said::Right,
            said => said,
        };
        let is_silent = said == Said::Nothing && self.results.own_words(reading).is_empty();
        if is_silent || reading.speaks_of_failure && !reading.states_the_truth() {
            match ending.closing {
                Closing::Exits(code @ 1..) if !self.results.is_usual(&ending.closing) => {
                    return Ok(Some(Fault::Exited(code)));
                }
                _ if ending.is_assumed && !self.results.usual_closings.is_empty() => {
                    return Err((Criterion::Moves, Misreading::BoardNotDrawn));
                }
                _ => {}
            }
        }
        let may_have_false_line = self.earliest_end.is_some()
            && (ending.is_assumed
                || ending.outcome == Some(Outcome::Draw)
                    && self.said_rightly.contains(&GameResult::Draw));
        match said {
            Said::Wrong(_) if may_have_false_line => Ok(None),
            Said::Right => Ok(None),
            Said::Wrong(fault) => Ok(Some(fault)),
            Said::Nothing if !self.is_frameless || ending.closing != Closing::Restarts => {
                Ok(Some(Fault::NoResult))
            }
            // Only its words could have shown that the last move was made.
            Said::Unclear if ending.is_assumed => Err((Criterion::Moves, Misreading::UnknownWords)),
            Said::Nothing | Said::Unclear => Err((Criterion::Result, Misreading::UnknownWords)),
        }
    }
}

/// Whether a game was won, and with none but these lines.
fn has_only(lines: &HashSet<SquareSet>, record: &Record) -> bool {
    lines_of(record).next().is_some() && lines_of(record).all(|line| lines.contains(&line))
}

fn wins_or_draws(record: &Record) -> Criterion {
    if lines_of(record).next().is_some() { Criterion::Wins } else { Criterion::Draws }
}

/// The lines that a game was won with.
pub fn lines_of(record: &Record) -> impl Iterator<Item = SquareSet> {
    record.game.position().completed_lines()
}
