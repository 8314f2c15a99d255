//! Checks a bot or a function, one side at a time, so that a fault on one hides nothing of the other.

use std::time::Instant;

use ttt_ai::{Audit, Level, Report, Strategy, Verdict};
use ttt_core::{Mark, MnkBoard, SquareSet};
use ttt_sandbox::{Program, RunError};

use super::{Job, Progress};
use crate::{
    findings::{
        BotFault, Check, CheckError, Checklist, Criterion, Findings, Grade, Kind, Strength,
    },
    play::bot::{Bot, Paced},
};

pub fn check(program: Program, job: Job<'_>) -> Result<Check, CheckError> {
    let started = Instant::now();
    let Job { options, show, .. } = job;
    let mut bot = Bot::start(program, options.protocol)?;
    bot.deadline = job.deadline;
    bot.on_long_wait(move |wait| show(Progress::Waiting(wait)));
    let sample = |bot: &mut Bot, audit: Audit<MnkBoard>| {
        let show_count = |asked| show(Progress::Questions(asked));
        audit.sample(&mut Paced::new(bot, options.samples, &show_count), options.samples)
    };

    let both = options.audit()?;
    let mut report = sample(&mut bot, both);
    for _ in bot.program.clock.new_seeds(started) {
        if report.verdict() < Verdict::Unbeatable {
            break;
        }
        bot.restart()?;
        report = worse_of(report, sample(&mut bot, both));
    }
    let mut failures = Vec::from_iter(examine(&mut bot, &report));
    let needs_o =
        options.only.is_none() && report.as_x.is_none() && failures.iter().all(Result::is_ok);
    let as_o = needs_o.then(|| sample(&mut bot, both.only_as(Mark::O)));
    failures.extend(as_o.as_ref().and_then(|as_o| examine(&mut bot, as_o)));

    let (mut faults, mut was_cut_short) = (Vec::<BotFault>::new(), false);
    for failure in failures {
        match failure {
            Err(CheckError::Run(RunError::OutOfTime)) => was_cut_short = true,
            Err(excuse) if faults.is_empty() => return Err(excuse),
            Ok(fault) if fault.may_be_no_bot && job.given.source().is_some() => {
                return Err(CheckError::NotABot(fault.stderr));
            }
            Ok(fault) => faults.push(fault),
            Err(_) => {}
        }
    }
    faults.dedup_by_key(|fault| fault.kind());
    let strength = Strength::of(&[&report].into_iter().chain(&as_o).collect::<Vec<_>>());
    let check = graded(bot.to_string(), strength, &faults, was_cut_short);
    Ok(Check { findings: Findings::Bot(faults), ..check })
}

/// We know every move that one of our own levels might make, so it is not sampled.
pub fn check_level(mut level: Level, job: Job<'_>) -> Result<Check, CheckError> {
    let report = job.options.audit()?.run(&mut |position: MnkBoard| {
        // To give no move is the only way to end an audit.
        let is_out_of_time = job.deadline.is_some_and(|deadline| Instant::now() >= deadline);
        if is_out_of_time { SquareSet::EMPTY } else { level.choices(position).unwrap_or_default() }
    });
    Ok(graded(level.to_string(), Strength::of(&[&report]), &[], report.fault.is_some()))
}

/// Takes the worse of two audits with different seeds. If they differ at all, it is only a sample.
fn worse_of(earlier: Report<MnkBoard>, later: Report<MnkBoard>) -> Report<MnkBoard> {
    let games = |report: &Report<MnkBoard>| (report.as_x, report.as_o, report.misplay_count);
    let has_varied = later.fault.is_none() && games(&earlier) != games(&later);
    let samples = earlier.samples.or(later.samples).or(has_varied.then_some(1));
    let mut worse = if later.verdict() < earlier.verdict() { later } else { earlier };
    worse.samples = samples;
    worse
}

/// Finds out whether the fault that ended an audit shows when its question is the only one asked.
fn examine(bot: &mut Bot, report: &Report<MnkBoard>) -> Option<Result<BotFault, CheckError>> {
    let failure = report.fault.as_ref()?;
    Some(BotFault::of(failure).map(|fault| {
        // A second timeout would double the wait.
        let may_ask = fault.kind() != Kind::Timeout && bot.restart().is_ok();
        BotFault { answers_alone: may_ask && bot.choices(failure.position).is_ok(), ..fault }
    }))
}

fn graded(player: String, strength: Strength, faults: &[BotFault], was_cut_short: bool) -> Check {
    let has = |kinds: [Kind; 2]| faults.iter().any(|fault| kinds.contains(&fault.kind()));
    let is_whole = faults.is_empty() && !was_cut_short;
    let checklist = Checklist::from([
        (Criterion::Builds, Grade::Pass),
        (Criterion::Moves, Grade::of(has([Kind::Illegal, Kind::Unreadable]), is_whole)),
        (Criterion::Finishes, Grade::of(has([Kind::Crash, Kind::Timeout]), is_whole)),
        (Criterion::Unbeatable, Grade::of(strength.loss.is_some(), is_whole)),
    ]);
    Check { player, checklist, was_cut_short, strength: Some(strength), ..Check::default() }
}
