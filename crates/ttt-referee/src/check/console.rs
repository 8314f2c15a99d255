//! Checks each variant of a console game, and draws one verdict from them all.
//!
//! A fault in any variant counts. The computer is judged at the level where it plays best, and at
//! that level by its weaker side.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, HashSet},
    path::Path,
    time::Duration,
};

use ttt_ai::Verdict;
use ttt_core::{Mark, Rules, variant::Variant as Game};
use ttt_formats::Written;
use ttt_sandbox::{ClockUse, Launcher, Program, Speed, Status};

use super::{
    Job, Progress, answers,
    session::{self, Side, Tested},
};
use crate::{
    findings::{
        CheckError, Checklist, ConsoleCheck, Counterexample, Criterion, Findings, Grade,
        LearnError, Players, Strength, UsageError,
    },
    judge::record::{Record, Stop},
    play::{
        Games,
        console::{
            ConsoleGame,
            conversation::without_echo,
            learn::{self, Answers},
            table::Variant,
        },
        question,
    },
};

/// The most copies of one program that run at once.
const MOST_AT_ONCE: usize = 32;

/// How the computer played one side in one variant.
struct Showing<'a> {
    side: Side,
    variant: &'a Variant<'a>,
    /// Whether the first player's mark was drawn as O.
    has_other_marks: bool,
}

impl Showing<'_> {
    /// Better play is greater.
    fn merit(&self) -> (Verdict, Reverse<usize>) {
        (self.side.audit.verdict(), Reverse(self.side.audit.misplay_count))
    }
}

pub fn asks_for_input(program: &Program, job: Job<'_>) -> bool {
    learn::first_lines(&game(program, &Launcher::new(program), job)).is_ok()
}

/// Puts a bot's first question to it. Gives `Ok` if it answers with a square, and else what it printed
/// if it had begun without a word, as a bot does.
pub fn answers_as_a_bot(program: &Program, job: Job<'_>) -> Result<(), Option<Vec<String>>> {
    let launcher = Launcher::new(program);
    let game = game(program, &launcher, job);
    let mut conversation = game.conversation(Duration::MAX);
    let opening = conversation.open(&[], game.experiment()).or(Err(None))?;
    let reply = conversation
        .say(&question(Game::from(Rules::CLASSIC).start()), game.experiment())
        .or(Err(None))?;
    if without_echo(&reply.text).lines().any(|line| Written::parse(line).is_ok()) {
        return Ok(());
    }
    let is_silent = opening.text.trim().is_empty() || opening.status == Status::Exited(0);
    Err(is_silent.then(|| conversation.transcript.beginning()))
}

fn game<'a>(program: &Program, console: &'a Launcher<'_>, job: Job<'_>) -> ConsoleGame<'a> {
    ConsoleGame {
        console,
        at_once: MOST_AT_ONCE,
        is_confined: program.is_confined(),
        speed: Speed::SkipSleeps,
        players: Players::One,
        answers: Vec::new(),
        deadline: job.deadline,
        timeout: job.options.protocol.timeout,
        only: job.options.only,
        samples: job.options.samples,
    }
}

/// `main` is the file that the program starts in, and `answers` are the replies that the user gave.
pub fn check(
    program: &Program,
    main: &Path,
    players: Option<Players>,
    answers: &[String],
    job: Job<'_>,
) -> Result<Findings, CheckError> {
    let launcher = Launcher::new(program);
    let game = &game(program, &launcher, job);
    let show = &|games| (job.show)(Progress::Games(games));
    show(Games::default());
    // In a download, a file of answers may be the student's own, so it only helps to begin a game.
    let file = answers::file_beside(job.given, main).filter(|_| job.work.is_none());
    let given = file
        .map(|file| answers::read(&file))
        .transpose()?
        .or_else(|| (!answers.is_empty()).then(|| answers.to_vec()));
    let variants = learn::variants(
        game,
        players,
        given.as_deref().map_or(Answers::Begun(&[]), Answers::Given),
    );
    match (variants, job.work.and_then(|work| work.answers.as_ref())) {
        (Err(LearnError::NotLearned { .. } | LearnError::MissedAGame), Some(file))
            if given.is_none() =>
        {
            let variants = learn::variants(game, players, Answers::Begun(&answers::read(file)?))?;
            test_all(&variants, true, program.clock, show)
        }
        (variants, _) => test_all(&variants?, false, program.clock, show),
    }
}

pub fn test_all(
    variants: &[Variant<'_>],
    needs_answers_file: bool,
    clock: ClockUse,
    show: &dyn Fn(Games),
) -> Result<Findings, CheckError> {
    let mut tested = Vec::new();
    for variant in variants {
        let earlier: usize = tested.iter().map(|(_, test): &(_, Tested)| test.log.games).sum();
        let show = |games: Games| show(Games { played: earlier + games.played, ..games });
        let test = session::test(variant, clock, &show)?;
        // If only one side is checked, each game in which the computer takes the other is left at once.
        let is_left = |record: &Record| matches!(record.stop, Stop::Left);
        if test.was_cut_short || !test.log.records.iter().all(is_left) {
            tested.push((variant, test));
        }
    }
    match variants[0].game.only {
        Some(side) if tested.is_empty() => Err(UsageError::NeverPlays(side).into()),
        _ => Ok(conclude(tested, needs_answers_file)),
    }
}

fn conclude(mut tested: Vec<(&Variant<'_>, Tested)>, needs_answers_file: bool) -> Findings {
    let mut showings = Vec::new();
    for (variant, test) in &mut tested {
        for side in test.sides.drain(..) {
            let has_other_marks = test.log.beginnings.contains(&(Some(side.mark), Mark::O));
            showings.push(Showing { side, variant, has_other_marks });
        }
    }
    let showings = at_the_best_level(showings);
    let losers = showings.iter().filter(|showing| showing.side.loss.is_some());
    let loser = losers.min_by_key(|showing| {
        showing.side.audit.shortest_loss.as_ref().map(|loss| loss.game.moves().len())
    });
    let decisive = loser.or_else(|| showings.iter().min_by_key(|showing| showing.merit()));
    let is_decisive = |variant: &Variant<'_>| {
        decisive.is_none_or(|showing| std::ptr::eq(showing.variant, variant))
    };
    let (variant, test) =
        tested.iter().find(|(variant, _)| is_decisive(variant)).expect("one was tested");

    let tests = || tested.iter().map(|(_, test)| test);
    let was_cut_short = tests().any(|test| test.was_cut_short);
    let (warnings, faults) = one_of_each(tests().flat_map(|test| &test.confirmed.counterexamples))
        .partition::<Vec<_>, _>(|found| found.kind().is_warning());
    let mut checklist = Checklist::new();
    for (&criterion, &grade) in tests().flat_map(|test| &test.confirmed.checklist) {
        checklist.entry(criterion).and_modify(|worst| *worst = grade.min(*worst)).or_insert(grade);
    }
    let has_computer = variant.game.players == Players::One;
    if has_computer {
        // A loss decides nothing while a level that may be stronger has not been played through.
        let is_settled = |test: &Tested| {
            !test.log.losses.is_empty()
                || test.confirmed.checklist[&Criterion::Moves] != Grade::Unknown
        };
        let has_lost = loser.is_some() && tests().all(is_settled);
        let is_shown = loser.is_none()
            && !showings.is_empty()
            && showings.iter().all(|showing| showing.side.is_shown);
        checklist.insert(Criterion::Unbeatable, Grade::of(has_lost, is_shown));
    }
    let mut doubts: Vec<_> = tests().flat_map(|test| test.confirmed.doubts.clone()).collect();
    doubts.retain(|doubt| checklist.get(&doubt.criterion) == Some(&Grade::Unknown));
    doubts.sort_by_key(|doubt| (doubt.criterion.is_optional(), doubt.criterion));
    doubts.dedup_by_key(|doubt| doubt.criterion);

    let console = ConsoleCheck {
        dialect: variant.conventions.dialect,
        answers: variant.game.answers.clone(),
        needs_answers_file,
        games: tests().map(|test| test.log.games).sum(),
        positions: tests().flat_map(|test| &test.log.positions).collect::<HashSet<_>>().len(),
        assumed: tests()
            .flat_map(|test| test.log.plain().filter_map(Record::ending))
            .filter(|ending| ending.is_assumed)
            .count(),
        announcements: test.confirmed.announcements.clone(),
        loss: loser.and_then(|showing| showing.side.loss.clone()),
        is_loss_shortest: showings.iter().all(|showing| showing.side.is_loss_shortest),
        uses_chance: test.uses_chance || !faults.is_empty() && tests().any(|test| test.uses_chance),
        draws_other_marks: test.log.beginnings.iter().any(|&(_, drawn)| drawn == Mark::O),
        checklist,
        doubts,
        openings: tested.len(),
        was_cut_short,
        faults,
        warnings,
    };
    let audits: Vec<_> = showings.into_iter().map(|showing| showing.side.audit).collect();
    let strength = has_computer.then(|| Strength::of(&audits));
    Findings::Console { strength, console: Box::new(console) }
}

/// The showing on each side, at the level whose weaker side is the strongest.
fn at_the_best_level(showings: Vec<Showing<'_>>) -> Vec<Showing<'_>> {
    let levels = group_by(showings, |showing| showing.variant.opening.level());
    let levels = levels.map(|level| {
        // Variants that are played alike differ by a choice that we could not read. It may be a
        // level, so the best of them counts. But a choice of marks is none, so there the worst does.
        let alike = group_by(level, |showing| (showing.side.mark, showing.has_other_marks));
        let best = alike
            .filter_map(|group| group.into_iter().min_by_key(|showing| Reverse(showing.merit())));
        let sides = group_by(best.collect(), |showing| showing.side.mark);
        sides.filter_map(|group| group.into_iter().min_by_key(Showing::merit)).collect::<Vec<_>>()
    });
    levels.max_by_key(|level| level.iter().map(Showing::merit).min()).unwrap_or_default()
}

fn group_by<T, K: Ord>(items: Vec<T>, key: impl Fn(&T) -> K) -> impl Iterator<Item = Vec<T>> {
    let mut groups = BTreeMap::<K, Vec<T>>::new();
    for item in items {
        groups.entry(key(&item)).or_default().push(item);
    }
    groups.into_values()
}

/// For each kind and criterion, the counterexample that has the shortest game. The shortest of all comes first.
fn one_of_each<'a>(
    all: impl Iterator<Item = &'a Counterexample>,
) -> impl Iterator<Item = Counterexample> {
    let mut found: Vec<_> = all.collect();
    found.sort_by_key(|found| (found.kind(), found.criterion, found.evidence.lines.len()));
    found.dedup_by_key(|found| (found.kind(), found.criterion));
    found.sort_by_key(|found| found.evidence.lines.len());
    found.into_iter().cloned()
}
