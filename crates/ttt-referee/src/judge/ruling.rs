//! Decides what each game shows, and which criterion that bears on. Where it can be told, one bug
//! costs one criterion.

use std::{
    collections::{BTreeMap, HashMap, HashSet},
    mem::discriminant,
    rc::Rc,
};

use itertools::Itertools;
use ttt_core::{Outcome, SquareSet};

use super::{
    BadInput, Closing, Ending, Frame, Log, Record, Stop,
    results::{Reading, Results, Said},
};
use crate::findings::{Criterion, Fault, Kind, Misreading};

/// What one game shows to be wrong, or leaves in doubt.
#[derive(Clone)]
pub struct Ruling {
    pub criterion: Criterion,
    pub fault: Result<Fault, Misreading>,
}

impl Ruling {
    /// A doubt has no kind.
    pub fn kind(&self) -> Option<Kind> {
        Some(self.fault.as_ref().ok()?.kind(self.criterion))
    }

    /// Rulings that have one key are reported as one.
    pub fn key(&self) -> (Criterion, Option<Kind>) {
        (self.criterion, self.kind())
    }

    fn on(record: &Record, fault: Fault) -> Self {
        let criterion = match fault {
            Fault::Crashed | Fault::Exited(_) | Fault::TimedOut | Fault::Flooded => {
                Criterion::Finishes
            }
            Fault::PlayedOn | Fault::AskedForAMove => wins_or_draws(record),
            Fault::WrongResult { .. } | Fault::NoResult => Criterion::Result,
            _ => Criterion::Moves,
        };
        Self { criterion, fault: Ok(fault) }
    }

    const fn doubt(criterion: Criterion, reason: Misreading) -> Self {
        Self { criterion, fault: Err(reason) }
    }
}

/// What all the games of a program have shown, which each of them is judged by.
pub struct Judge<'a> {
    /// Each record, with the reading of its ending if it has one.
    games: Vec<(&'a Record, Option<Rc<Reading<'a>>>)>,
    frame: &'a Frame,
    pub results: Results<'a>,
    /// The lines after which a player has been asked to play on.
    missed_lines: HashSet<SquareSet>,
    /// The fewest moves after which a game has ended too soon.
    earliest_end: Option<usize>,
    /// The results that some game says rightly.
    said_rightly: Vec<Outcome>,
    loses_the_turn: bool,
    /// Whether marks stray from the squares that we meant, and no game shows that we can play at all.
    is_misread: bool,
    /// Each fault, with the test that has shown it.
    faults: Vec<(Option<Criterion>, Fault)>,
}

impl<'a> Judge<'a> {
    pub fn new(log: &'a Log, frame: &'a Frame) -> Self {
        // Most games end alike, so each different ending is read only once.
        let mut readings = HashMap::new();
        let mut read = |ending| {
            let new = || Rc::new(Reading::new(ending, frame.lattice.glyphs));
            Rc::clone(readings.entry(ending).or_insert_with(new))
        };
        let games =
            log.records.iter().map(|game| (game, game.ending().map(&mut read))).collect_vec();
        let has_played_on = |record: &&Record| match &record.stop {
            Stop::Ended(end) => end.closing == Closing::AsksForAMove && end.words.is_empty(),
            stop => matches!(stop, Stop::Fault(Fault::PlayedOn)),
        };
        let missed_lines = log.plain().filter(has_played_on).flat_map(Record::lines).collect();
        let counts =
            |record: &Record| record.finish().is_some() && !has_only(&missed_lines, record);
        let finished = games.iter().filter(|(record, _)| counts(record));
        let results = Results::new(&finished.flat_map(|(_, reading)| reading).collect_vec());
        let early = log.plain().filter(|record| record.ending().is_some_and(|end| end.is_early));
        let has_strayed = |game: &Record| matches!(game.stop, Stop::Fault(Fault::Misplaced { .. }));
        let mut judge = Self {
            games,
            frame,
            missed_lines,
            earliest_end: early.map(|record| record.game.moves().len()).min(),
            said_rightly: results.said_rightly(),
            results,
            loses_the_turn: log.records.iter().any(|record| {
                record.unrefused == Some(BadInput::TheirSquare)
                    && matches!(record.stop, Stop::Fault(Fault::LostTurn(_)))
            }),
            is_misread: log.finished().next().is_none() && log.plain().any(has_strayed),
            faults: Vec::new(),
        };
        let faults = judge.games.iter().filter_map(|(record, reading)| {
            Some((record.test, judge.by_itself(record, reading.as_deref())?.fault.ok()?))
        });
        judge.faults = faults.unique_by(|(test, fault)| (*test, discriminant(fault))).collect();
        judge
    }

    /// The games that have a ruling, in groups of one key. In each, any that something outside the
    /// program stopped come first, and then the shortest.
    pub fn suspects(&self) -> Vec<Vec<(Ruling, &'a Record)>> {
        let mut groups = BTreeMap::<_, Vec<_>>::new();
        for (record, reading) in &self.games {
            if let Some(ruling) = self.rule(record, reading.as_deref()) {
                groups.entry(ruling.key()).or_default().push((ruling, *record));
            }
        }
        for games in groups.values_mut() {
            games.sort_by_key(|&(_, Record { stop, transcript, .. })| {
                (!matches!(stop, Stop::Error(_)), transcript.lines.len(), &transcript.lines)
            });
        }
        groups.into_values().collect()
    }

    /// Rules on a game that was played after those of the log.
    pub fn rule_on_replay(&self, record: &Record) -> Option<Ruling> {
        let glyphs = self.frame.lattice.glyphs;
        self.rule(record, record.ending().map(|ending| Reading::new(ending, glyphs)).as_ref())
    }

    /// Whatever goes wrong in a test bears on the criterion that is tested, unless it also goes wrong
    /// in a simpler game.
    fn rule(&self, record: &Record, reading: Option<&Reading<'_>>) -> Option<Ruling> {
        let ruling = self.by_itself(record, reading)?;
        let Some(criterion) = record.test else { return Some(ruling) };
        let mut simpler = self.faults.iter().filter(|(test, _)| *test < record.test);
        let is_known = ruling.fault.as_ref().is_ok_and(|fault| {
            let is_its_own = record.stopped_at_once && !matches!(fault, Fault::LostTurn(_));
            !is_its_own && simpler.any(|(_, known)| explains(known, fault))
        });
        (!is_known).then_some(Ruling { criterion, ..ruling })
    }

    pub fn has_missed_line(&self, record: &Record) -> bool {
        has_only(&self.missed_lines, record)
    }

    fn by_itself(&self, record: &Record, reading: Option<&Reading<'_>>) -> Option<Ruling> {
        let doubt = |reason| Some(Ruling::doubt(Criterion::Moves, reason));
        let was_own_square = record.unrefused == Some(BadInput::OwnSquare) && !self.loses_the_turn;
        match (&record.stop, reading) {
            (Stop::Unclear(reason), _) => doubt(*reason),
            (Stop::Error(_), _) => doubt(Misreading::Stopped),
            _ if self.is_misread => doubt(Misreading::MoveNotShown),
            // To play on one's own mark changes nothing but the turn.
            (&Stop::Fault(Fault::LostTurn(Some(square))), _) if was_own_square => {
                Some(Ruling::on(record, Fault::AcceptedTaken(square)))
            }
            (Stop::Fault(fault), _) => Some(Ruling::on(record, fault.clone())),
            (_, reading) => self.on_its_ending(record, reading?),
        }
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
            Some(Criterion::Again) if reading.states_the_truth() => Said::Right,
            Some(Criterion::Again) => reading.wrong_claim().map_or(Said::Right, Said::Wrong),
            _ => self.results.said(reading),
        }
    }

    fn early_end(&self, record: &Record, reading: &Reading<'_>) -> Ruling {
        let calls_a_draw = self.results.calls_a_draw(reading);
        // The computer's move may have been made, and not drawn.
        let last = 8 - usize::from(record.computer.is_some());
        let is_late = self.earliest_end.unwrap_or(8).min(record.game.moves().len()) >= last;
        let Ending { words, closing, .. } = reading.ending;
        let is_a_result = !reading.claims.is_empty() || calls_a_draw.is_some() && !words.is_empty();
        let is_an_ending = is_a_result || self.results.is_usual(closing);
        // If its words don't tell, a program that stops only at the last square has miscounted the moves.
        let is_a_draw = calls_a_draw.unwrap_or(is_late);
        let criterion = if is_a_draw { Criterion::Draws } else { Criterion::Wins };
        match *closing {
            Closing::Exits(code @ 1..) if !is_an_ending => Ruling::on(record, Fault::Exited(code)),
            Closing::Asks(_) if !is_an_ending => {
                Ruling::doubt(Criterion::Moves, Misreading::UnknownQuestion)
            }
            _ => Ruling { criterion, fault: Ok(Fault::EndedEarly) },
        }
    }

    fn on_its_ending(&self, record: &Record, reading: &Reading<'_>) -> Option<Ruling> {
        let blame = |fault| Some(Ruling::on(record, fault));
        let doubt = |criterion, reason| Some(Ruling::doubt(criterion, reason));
        let ending = reading.ending;
        // How a game ends after a line that the program misses is no further fault.
        if ending.closing != Closing::AsksForAMove && self.has_missed_line(record) {
            return None;
        } else if ending.is_early || self.is_refuted(record, reading) {
            return Some(self.early_end(record, reading));
        }
        let is_unusual = self.results.closings().any(|closing| *closing != ending.closing);
        let only_asks = ending.words.len() == 1 && reading.claims.is_empty();
        match ending.closing {
            // If every game ends with some words and this question, it may be a menu that is worded like a move.
            Closing::AsksForAMove if is_unusual || ending.words.is_empty() => {
                return blame(Fault::AskedForAMove);
            }
            Closing::Asks(_) if is_unusual && only_asks => {
                return doubt(wins_or_draws(record), Misreading::UnknownQuestion);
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
            if let Closing::Exits(code @ 1..) = ending.closing
                && !self.results.is_usual(&ending.closing)
            {
                return blame(Fault::Exited(code));
            } else if ending.is_assumed && !self.results.usual_closings.is_empty() {
                return doubt(Criterion::Moves, Misreading::BoardNotDrawn);
            }
        }
        let may_have_false_line = self.earliest_end.is_some()
            && (ending.is_assumed
                || ending.outcome == Some(Outcome::Draw)
                    && self.said_rightly.contains(&Outcome::Draw));
        // If its board is marks alone, a mark on a line of its own can pass for a new board.
        let may_be_a_name = ending.closing == Closing::Restarts && !self.frame.is_visible();
        match said {
            Said::Wrong(fault) if !may_have_false_line => blame(fault),
            Said::Right | Said::Wrong(_) => None,
            Said::Nothing if !may_be_a_name => blame(Fault::NoResult),
            // Only its words could have shown that the last move was made.
            Said::Unclear if ending.is_assumed => doubt(Criterion::Moves, Misreading::UnknownWords),
            Said::Nothing | Said::Unclear => doubt(Criterion::Result, Misreading::UnknownWords),
        }
    }
}

/// Whether the bug behind a `known` fault may also show as this one.
fn explains(known: &Fault, fault: &Fault) -> bool {
    match (known, fault) {
        (Fault::WrongMark(_), Fault::LostTurn(_)) | (Fault::PlayedOn, Fault::AskedForAMove) => true,
        _ => discriminant(known) == discriminant(fault),
    }
}

/// Whether a game was won, and with none but these lines.
fn has_only(lines: &HashSet<SquareSet>, record: &Record) -> bool {
    record.lines().next().is_some() && record.lines().all(|line| lines.contains(&line))
}

fn wins_or_draws(record: &Record) -> Criterion {
    if record.lines().next().is_some() { Criterion::Wins } else { Criterion::Draws }
}
