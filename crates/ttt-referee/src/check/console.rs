//! Checks each variant of a console game, and draws one verdict from them all.
//!
//! A fault in any variant counts. The computer is judged at the level where it plays best, and at
//! that level by its weaker side.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, HashSet},
    path::Path,
    sync::Arc,
    time::Duration,
};

use ttt_ai::Verdict;
use ttt_core::{Mark, Rules, variant::Variant};
use ttt_sandbox::{Permit, Program, ReadTimeout, Speed, Status};

use super::{
    Job, Progress, answers,
    session::{self, Side, Tested},
};
use crate::{
    findings::{ConsoleCheck, Finding, Findings, Players, Refusal, Strength},
    play::{
        Games,
        console::{
            ConsoleGame,
            learn::{self, GameOnOffer},
        },
        question,
    },
};

/// How the computer played one side in one variant.
struct Showing<'a> {
    side: Side,
    variant: &'a GameOnOffer<'a>,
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
    learn::first_lines(&game(program, Players::One, job)).is_ok()
}

/// Whether it waits without a word, or answers a bot's first question with a square.
pub fn may_be_a_bot(program: &Program, job: Job<'_>) -> bool {
    let game = game(program, Players::One, job);
    let timeout = ReadTimeout::for_experiment(game.timeout);
    let Ok((mut terminal, opening)) = game.open(Permit::wait(Duration::MAX), timeout) else {
        return false;
    };
    if opening.status != Status::Waiting || opening.output.trim().is_empty() {
        return opening.status == Status::Waiting;
    }
    let start = Variant::from(Rules::CLASSIC).start();
    terminal.say(&question(start), timeout).is_ok_and(|reply| {
        reply.output.lines().any(|line| job.options.protocol.read(line, Rules::CLASSIC).is_ok())
    })
}

fn game<'a>(program: &'a Program, players: Players, job: Job<'_>) -> ConsoleGame<'a> {
    ConsoleGame {
        program,
        players,
        answers: Vec::new(),
        deadline: job.deadline,
        timeout: job.options.protocol.timeout,
        only: job.options.only,
        samples: job.options.samples,
        speed: Speed::SkipSleeps,
        hosts: Arc::default(),
    }
}

/// `main` is the file that the program starts in, and `answers` are the replies that the user gave.
/// If nobody has said who plays, a game against the computer is looked for first.
pub fn check(
    program: &Program,
    main: &Path,
    players: Option<Players>,
    answers: &[String],
    job: Job<'_>,
) -> Result<Findings, Refusal> {
    match check_as(program, main, players.unwrap_or(Players::One), answers, job) {
        Err(Refusal::OtherKind(other)) if players.is_none() => {
            check_as(program, main, other, answers, job)
        }
        checked => checked,
    }
}

fn check_as(
    program: &Program,
    main: &Path,
    players: Players,
    answers: &[String],
    job: Job<'_>,
) -> Result<Findings, Refusal> {
    let game = game(program, players, job);
    let tick = || (job.show)(Progress::Games(Games::default()));
    // In a download, a file of answers may be the student's own, so it only helps to begin a game.
    let file = answers::file_beside(job.given, main).filter(|_| job.work.is_none());
    let given = file.map(|file| answers::read(&file)).transpose()?;
    let mut needs_answers_file = false;
    let variants = match given.or_else(|| (!answers.is_empty()).then(|| answers.to_vec())) {
        Some(answers) => vec![learn::with_answers(&ConsoleGame { answers, ..game }, &tick)?],
        None => match (
            learn::variants(&game, &[], &tick),
            job.work.and_then(|work| work.answers.as_ref()),
        ) {
            (Err(Refusal::NotLearned { .. }), Some(file)) => {
                needs_answers_file = true;
                learn::variants(&game, &answers::read(file)?, &tick)?
            }
            (variants, _) => variants?,
        },
    };

    let mut tested = Vec::new();
    let mut refusal = None;
    for variant in &variants {
        let earlier: usize = tested.iter().map(|(_, test): &(_, Tested)| test.log.games).sum();
        let show = |games: Games| {
            (job.show)(Progress::Games(Games { played: earlier + games.played, ..games }));
        };
        match session::test(&variant.opponent, &show) {
            Ok(test) => tested.push((variant, test)),
            Err(error) => refusal = refusal.or(Some(error)),
        }
    }
    let is_broken = tested.iter().any(|(_, test)| !test.confirmed.faults.is_empty());
    match refusal {
        Some(refusal) if !is_broken => Err(refusal),
        _ => conclude(tested, players, job.options.only, needs_answers_file),
    }
}

fn conclude(
    mut tested: Vec<(&GameOnOffer<'_>, Tested)>,
    players: Players,
    only: Option<Mark>,
    needs_answers_file: bool,
) -> Result<Findings, Refusal> {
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

    let tests = || tested.iter().map(|(_, test)| test);
    let faults = one_of_each_kind(tests().flat_map(|test| &test.confirmed.faults));
    let positions: HashSet<_> = tests().flat_map(|test| &test.log.positions).collect();
    let was_cut_short = tests().any(|test| test.was_cut_short);
    // A loss is no verdict while a level that may be stronger is left untried.
    if faults.is_empty() && was_cut_short && (loser.is_none() || tested.len() > 1) {
        return Err(Refusal::OutOfTime { positions: positions.len() });
    }
    if let Some(side) = only.filter(|_| showings.is_empty() && faults.is_empty()) {
        return Err(Refusal::NeverPlays(side));
    }

    let is_decisive = |variant: &GameOnOffer<'_>| {
        decisive.is_none_or(|showing| std::ptr::eq(showing.variant, variant))
    };
    let (variant, test) =
        tested.iter().find(|(variant, _)| is_decisive(variant)).expect("one was tested");
    let console = ConsoleCheck {
        dialect: variant.opponent.conventions.dialect,
        answers: variant.opponent.game.answers.clone(),
        needs_answers_file,
        openings: tested.len(),
        was_cut_short,
        games: tests().map(|test| test.log.games).sum(),
        positions: positions.len(),
        assumed: tests().map(|test| test.log.assumed).sum(),
        warnings: one_of_each_kind(tests().flat_map(|test| &test.confirmed.warnings)),
        announcements: test.confirmed.announcements.clone(),
        loss: loser.and_then(|showing| showing.side.loss.clone()),
        is_loss_shortest: showings.iter().all(|showing| showing.side.is_loss_shortest),
        uses_chance: test.uses_chance
            || tests().any(|test| test.uses_chance && !test.confirmed.faults.is_empty()),
        draws_other_marks: test.log.beginnings.iter().any(|&(_, drawn)| drawn == Mark::O),
        faults,
    };
    let audits: Vec<_> = showings.into_iter().map(|showing| showing.side.audit).collect();
    let strength = (players == Players::One).then(|| Strength::of(&audits));
    Ok(Findings::Console { strength, console: Box::new(console) })
}

/// The showing on each side, at the level whose weaker side is the strongest.
fn at_the_best_level(showings: Vec<Showing<'_>>) -> Vec<Showing<'_>> {
    let levels = group_by(showings, |showing| showing.variant.level.clone());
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

/// The finding of each kind that has the shortest game. The shortest of all comes first.
fn one_of_each_kind<'a>(findings: impl Iterator<Item = &'a Finding>) -> Vec<Finding> {
    let mut findings: Vec<_> = findings.cloned().collect();
    findings.sort_by_key(|finding| (finding.flaw.kind(), finding.evidence.lines.len()));
    findings.dedup_by_key(|finding| finding.flaw.kind());
    if findings.iter().all(|finding| !finding.flaw.kind().is_warning()) {
        findings.sort_by_key(|finding| finding.evidence.lines.len());
    }
    findings
}
