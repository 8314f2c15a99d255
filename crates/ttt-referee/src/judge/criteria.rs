//! What the games must have shown for each criterion to pass. That no fault was found is not enough.

use ttt_core::{Outcome, Rules};

use super::{
    log::Log,
    record::{BadInput, Record, Restart, Stop},
    ruling::lines_of,
};
use crate::findings::{Criterion, GameResult};

/// Whether the games show that a criterion is met, if it applies. `is_whole` says whether all the
/// games of legal moves that were planned have been played.
pub fn is_shown(criterion: Criterion, log: &Log, is_whole: bool) -> Option<bool> {
    Some(match criterion {
        Criterion::Builds => true,
        Criterion::Moves | Criterion::Finishes | Criterion::Result => {
            is_whole && finished(log).next().is_some()
        }
        Criterion::Taken | Criterion::BadInput => refuses(criterion, log),
        Criterion::Wins => is_whole && wins(log),
        Criterion::Draws => is_whole && draws(log),
        Criterion::Again => again(log)? && is_whole,
        // The audit of the computer's moves decides this one.
        Criterion::Unbeatable => return None,
    })
}

fn finished(log: &Log) -> impl Iterator<Item = &Record> {
    log.records.iter().filter(|record| record.finish().is_some())
}

fn refuses(criterion: Criterion, log: &Log) -> bool {
    let mut inputs = BadInput::ALL.into_iter().filter(|input| input.criterion() == criterion);
    inputs.all(|input| log.records.iter().any(|record| record.refused.contains(&input)))
}

fn wins(log: &Log) -> bool {
    let has_ended_on = |line| finished(log).flat_map(lines_of).any(|made| made == line);
    let has_computer = log.plain().any(|record| record.computer.is_some());
    if has_computer {
        Rules::CLASSIC.lines().any(has_ended_on) || allows_no_others(log)
    } else {
        Rules::CLASSIC.lines().all(has_ended_on)
    }
}

fn draws(log: &Log) -> bool {
    finished(log).filter_map(Record::ending).any(|ending| ending.outcome == Some(Outcome::Draw))
        || allows_no_others(log)
}

/// Whether no game was stopped short, so that a computer player allows no other endings than these.
fn allows_no_others(log: &Log) -> bool {
    finished(log).next().is_some()
        && log.plain().all(|record| {
            record.computer.is_some()
                && (record.finish().is_some() || matches!(record.stop, Stop::Left))
        })
}

/// It applies if any second game was offered or begun. Each way that began one must have led to a
/// whole game, after each kind of first game that offers it.
fn again(log: &Log) -> Option<bool> {
    let mut tried = Vec::<((bool, GameResult), bool)>::new();
    for record in log.records.iter().filter(|record| !matches!(record.stop, Stop::Left)) {
        if let Some(second) = &record.script.second {
            let is_whole = record.ending().is_some_and(|ending| !ending.is_early);
            tried.push(((second.restart == Restart::Files, second.after), is_whole));
        }
    }
    (!tried.is_empty()).then(|| tried.iter().all(|&(way, _)| tried.contains(&(way, true))))
}
