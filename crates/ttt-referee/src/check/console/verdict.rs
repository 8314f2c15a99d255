//! Draws one verdict from all the variants of a console game.
//!
//! A fault in any variant counts. The computer is judged at the level where it plays best, and at
//! that level by its weaker side.

use std::{cmp::Reverse, collections::BTreeMap, hash::Hash, ptr};

use itertools::Itertools;
use ttt_core::Mark;

use super::session::{Side, Tested};
use crate::{
    findings::{Check, Checklist, ConsoleCheck, Criterion, Findings, Grade, Players, Strength},
    judge::Record,
};

pub fn conclude(tested: &[Tested<'_>], needs_answers_file: bool) -> Check {
    let sides = at_the_best_level(tested.iter().flat_map(|test| &test.sides).collect());
    let losers = sides.iter().filter(|side| side.loss.is_some());
    let loser = losers.min_by_key(|side| side.length_of_loss());
    let decisive = loser.or_else(|| sides.iter().min_by_key(|side| side.merit()));
    let test =
        decisive.and_then(|side| tested.iter().find(|test| ptr::eq(test.variant, side.variant)));
    let test = test.unwrap_or(&tested[0]);
    let has_computer = test.variant.players == Players::One;

    let grades = tested.iter().flat_map(|test| test.confirmed.checklist.clone());
    let mut checklist = Checklist::from_iter(grades.into_grouping_map().min());
    if has_computer {
        // A loss decides nothing while a level that may be stronger has not been played through.
        let is_settled = |Tested { log, confirmed, .. }: &Tested<'_>| {
            !log.losses.is_empty() || confirmed.checklist[&Criterion::Moves] != Grade::Unknown
        };
        let has_lost = loser.is_some() && tested.iter().all(is_settled);
        let is_shown =
            loser.is_none() && !sides.is_empty() && sides.iter().all(|side| side.is_shown);
        checklist.insert(Criterion::Unbeatable, Grade::of(has_lost, is_shown));
    }
    let doubts = tested
        .iter()
        .flat_map(|test| &test.confirmed.doubts)
        .filter(|doubt| checklist.get(&doubt.criterion) == Some(&Grade::Unknown))
        .sorted_by_key(|doubt| (doubt.criterion.is_optional(), doubt.criterion))
        .unique_by(|doubt| doubt.criterion);
    let (warnings, faults): (Vec<_>, Vec<_>) = tested
        .iter()
        .flat_map(|test| test.confirmed.counterexamples.clone())
        .sorted_by_key(|found| (found.transcript.lines.len(), found.kind(), found.criterion))
        .unique_by(|found| (found.kind(), found.criterion))
        .partition(|found| found.kind().is_warning());
    let endings = tested.iter().flat_map(|test| test.log.plain().filter_map(Record::ending));
    let may_use_chance = !faults.is_empty() && tested.iter().any(|test| test.uses_chance);

    let console = ConsoleCheck {
        doubts: doubts.cloned().collect(),
        dialect: test.variant.conventions.dialect,
        answers: test.variant.opening.replies(),
        needs_answers_file,
        openings: tested.len(),
        games: tested.iter().map(|test| test.log.games).sum(),
        positions: tested.iter().flat_map(|test| &test.log.positions).unique().count(),
        assumed: endings.filter(|ending| ending.is_assumed).count(),
        faults,
        warnings,
        announcements: test.confirmed.announcements.clone(),
        loss: loser.and_then(|side| side.loss.clone()),
        is_loss_shortest: sides.iter().all(|side| side.is_loss_shortest),
        uses_chance: test.uses_chance || may_use_chance,
        draws_other_marks: test.log.beginnings.iter().any(|&(_, drawn)| drawn == Mark::O),
    };
    let audits = sides.iter().map(|side| &side.audit).collect_vec();
    Check {
        checklist,
        was_cut_short: tested.iter().any(|test| test.was_cut_short),
        strength: has_computer.then(|| Strength::of(&audits)),
        findings: Findings::Console(Box::new(console)),
        ..Check::default()
    }
}

/// The computer's play on each side, at the level whose weaker side is the strongest.
fn at_the_best_level<'a>(all: Vec<&'a Side<'a>>) -> Vec<&'a Side<'a>> {
    let levels = group_by(all, |side| side.variant.opening.level()).map(|level| {
        // Variants that are played alike differ by a choice that we could not read. It may be a
        // level, so the best of them counts. But a choice of marks is none, so there the worst does.
        let alike = group_by(level, |side| (side.mark, side.has_other_marks));
        let best = alike.filter_map(|all| all.into_iter().min_by_key(|side| Reverse(side.merit())));
        let sides = group_by(best.collect(), |side| side.mark);
        sides.filter_map(|all| all.into_iter().min_by_key(|side| side.merit())).collect_vec()
    });
    levels.max_by_key(|level| level.iter().map(|side| side.merit()).min()).unwrap_or_default()
}

fn group_by<T, K: Ord + Hash>(
    items: Vec<T>,
    key: impl Fn(&T) -> K,
) -> impl Iterator<Item = Vec<T>> {
    BTreeMap::from_iter(items.into_iter().into_group_map_by(key)).into_values()
}
