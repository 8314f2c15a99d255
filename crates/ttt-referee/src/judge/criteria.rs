//! What the games must have shown for each criterion to pass. That no fault was found is not enough.

use strum::VariantArray;
use ttt_core::{Outcome, Rules};

use super::{BadInput, Log, Record, Restart};
use crate::findings::Criterion;

/// Whether the games show that a criterion is met, if it applies. `is_whole` says whether all the
/// games of legal moves that were planned have been played.
pub fn is_shown(criterion: Criterion, log: &Log, is_whole: bool) -> Option<bool> {
    Some(match criterion {
        Criterion::Builds => true,
        Criterion::Moves | Criterion::Finishes | Criterion::Result => is_whole && finishes(log),
        Criterion::Taken | Criterion::BadInput => refuses(criterion, log),
        Criterion::Wins => is_whole && wins(log),
        Criterion::Draws => is_whole && draws(log),
        Criterion::Again => again(log)? && is_whole,
        // The audit of the computer's moves decides this one.
        Criterion::Unbeatable => return None,
    })
}

fn finishes(log: &Log) -> bool {
    log.finished().next().is_some()
}

fn refuses(criterion: Criterion, log: &Log) -> bool {
    let mut inputs = BadInput::VARIANTS.iter().filter(|input| input.criterion() == criterion);
    inputs.all(|input| log.records.iter().any(|record| record.refused.contains(input)))
}

fn wins(log: &Log) -> bool {
    let has_ended_on = |line| log.finished().flat_map(Record::lines).any(|made| made == line);
    let has_computer = log.plain().any(|record| record.computer.is_some());
    if has_computer {
        Rules::CLASSIC.lines().any(has_ended_on) || allows_no_others(log)
    } else {
        Rules::CLASSIC.lines().all(has_ended_on)
    }
}

fn draws(log: &Log) -> bool {
    let mut endings = log.plain().filter_map(Record::finish);
    endings.any(|ending| ending.outcome == Some(Outcome::Draw)) || allows_no_others(log)
}

/// Whether no game was stopped short, so that a computer player allows no other endings than these.
fn allows_no_others(log: &Log) -> bool {
    finishes(log) && log.plain().all(|record| record.computer.is_some() && !record.was_stopped())
}

/// It applies if any second game was offered or begun. Each way that began one must have led to a
/// whole game, after each kind of first game that offers it.
fn again(log: &Log) -> Option<bool> {
    let mut tried = Vec::new();
    for record in log.records.iter().filter(|record| !record.was_left()) {
        if let Some(second) = &record.script.second {
            let is_whole = record.ending().is_some_and(|ending| !ending.is_early);
            tried.push(((second.restart == Restart::Files, second.after), is_whole));
        }
    }
    (!tried.is_empty()).then(|| tried.iter().all(|&(way, _)| tried.contains(&(way, true))))
}
