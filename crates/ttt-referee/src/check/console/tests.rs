//! Checks simulated students. Each has some habits and at most one planted bug, so the truth is known.

#[path = "../../../tests/students/habits.rs"]
mod habits;
#[path = "../../../tests/students/student.rs"]
mod student;

use std::{sync::atomic::Ordering, thread, time::Duration};

use fastrand::Rng;
use ttt_sandbox::{ClockUse, Speed};

use self::{
    habits::{BUGS, Bug, Computer, Habits, Quirk, Wording},
    student::Student,
};
use super::test_all;
use crate::{
    findings::{Check, Criterion, Grade, Verdict},
    play::console::{ConsoleGame, variants},
};

const STUDENTS: u64 = 1000;

fn check(student: &Student) -> Option<Check> {
    let game = ConsoleGame {
        console: student,
        at_once: 1,
        is_confined: true,
        speed: Speed::Normal,
        players: None,
        deadline: None,
        timeout: Duration::from_secs(10),
        only: None,
        samples: None,
    };
    let variants = variants(game, &[], false).ok()?;
    student.has_shown.store(false, Ordering::Relaxed);
    test_all(game, &variants, false, ClockUse::Ignored, drop).ok()
}

/// Gives whether the student got a verdict, or else what is wrong with its check.
fn mark(seed: u64) -> Result<bool, String> {
    let student = Student::new(Habits::random(&mut Rng::with_seed(seed)));
    let Some(check) = check(&student) else { return Ok(false) };
    let habits = &student.habits;
    let planted = BUGS.into_iter().find(|&(bug, ..)| habits.bug == Some(bug));
    let possible = planted.filter(|_| student.has_acted.load(Ordering::Relaxed));
    // A computer player may never let a bug show. And endings that differ by result pass, unless they
    // plainly give the win to the wrong player, by a name that a prompt has shown.
    let certain = planted.filter(|&(bug, ..)| {
        let Wording { win, prompt, is_known, .. } = *habits.wording;
        let has_names = [Quirk::AsksForNames, Quirk::NumbersItsPlayers]
            .iter()
            .any(|quirk| habits.quirks.contains(quirk));
        let is_known = is_known && !(prompt.is_empty() && has_names);
        (habits.computer.is_none() || student.has_shown.load(Ordering::Relaxed))
            && (is_known || ![Bug::NamesTheLoser, Bug::NobodyWinsADraw].contains(&bug))
            && (bug != Bug::NobodyWinsADraw || !win.contains([':', '\n']))
    });
    let is_weak = habits.computer.is_some_and(|computer| computer != Computer::Perfect);
    let fails = |bug: Option<(Bug, Criterion, bool)>, criterion| {
        criterion == Criterion::Unbeatable && is_weak
            || bug.is_some_and(|(_, failed, _)| failed == criterion)
    };
    let has_a_false_grade = check.checklist.iter().any(|(&criterion, grade)| match grade {
        Grade::Pass => fails(certain, criterion),
        Grade::Fail => !fails(possible, criterion),
        Grade::Unknown => false,
    });
    // A fault that is left unknown is left out of a verdict that a loss or the other criteria give.
    let certain =
        certain.filter(|(_, criterion, _)| check.checklist.get(criterion) != Some(&Grade::Unknown));
    let truths = [certain, possible].map(|bug| match (bug, habits.computer) {
        (Some((.., true)), _) => Verdict::Player(ttt_ai::Verdict::Broken),
        (_, None) => Verdict::Correct,
        _ if is_weak => Verdict::Player(ttt_ai::Verdict::Beatable),
        _ => Verdict::Player(ttt_ai::Verdict::Perfect),
    });
    let has_a_false_verdict = check.verdict().is_some_and(|verdict| !truths.contains(&verdict));
    let kinds = check.fault().zip(habits.bug.and_then(Bug::kind));
    if has_a_false_grade || has_a_false_verdict || kinds.is_some_and(|(found, due)| found != due) {
        return Err(format!("student {seed}, with {habits:?}\n{check:?}"));
    }
    Ok(check.verdict().is_some())
}

#[test]
fn no_simulated_student_gets_a_wrong_verdict_or_a_false_grade() {
    let marks: Vec<_> = thread::scope(|scope| {
        let halves = [0, 1].map(|first| {
            scope.spawn(move || (first..STUDENTS).step_by(2).map(mark).collect::<Vec<_>>())
        });
        halves.into_iter().flat_map(|half| half.join().unwrap()).collect()
    });
    let wrong: Vec<_> = marks.iter().filter_map(|mark| mark.as_ref().err()).collect();
    assert!(wrong.is_empty(), "{} are wrong, such as {}", wrong.len(), wrong[0]);
    let decided = marks.iter().filter(|mark| **mark == Ok(true)).count();
    assert!(decided * 100 >= marks.len() * 95, "only {decided} got a verdict");
}
