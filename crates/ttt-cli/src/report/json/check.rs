//! The JSON object of `check`, which `grade` and `match` print too.

use std::fmt::Display;

use serde::Serialize;
use ttt_ai::{Fault, Report, Tally, Verdict};
use ttt_core::{Mark, MnkBoard, Position, Rules, Square, SquareSet};
use ttt_referee::{Check, Failure, Finding, Kind, Source};

use super::Header;

#[derive(Serialize, Default)]
pub struct Checked {
    #[serde(flatten)]
    header: Header,
    player: String,
    verdict: String,
    sampled: bool,
    positions: usize,
    misplays: usize,
    slow_wins: usize,
    as_x: Option<Tally>,
    as_o: Option<Tally>,
    shortest_loss: Option<Loss>,
    fault: Option<Entry>,
    faults: Vec<Entry>,
    warnings: Vec<Entry>,
    mistakes: Vec<Misplay>,
    #[serde(skip_serializing_if = "Option::is_none")]
    games: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    assumed: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    answers: Option<Vec<String>>,
}

#[derive(Serialize)]
struct Loss {
    mark: Mark,
    moves: Vec<Square>,
    #[serde(skip_serializing_if = "Option::is_none")]
    lines: Option<Vec<String>>,
}

/// A fault or a warning.
#[derive(Serialize, Clone)]
struct Entry {
    kind: &'static str,
    position: String,
    answer: Option<String>,
    stderr: String,
    lines: Vec<String>,
}

#[derive(Serialize)]
struct Misplay {
    position: String,
    played: Square,
    best: SquareSet,
}

pub fn check(check: &Check) -> Checked {
    let mut checked = without_findings(check.player.clone(), check.verdict(), check.rules);
    if let Some(console) = check.console() {
        checked.positions = console.positions;
        checked.faults = console.faults.iter().map(Entry::of_finding).collect();
        checked.warnings = console.warnings.iter().map(Entry::of_finding).collect();
        checked.games = Some(console.games);
        checked.assumed = Some(console.assumed);
        checked.answers = Some(console.answers.clone());
    }
    if let Source::NotCompiled(message) = &check.source {
        checked.faults.push(Entry {
            kind: Kind::Compile.name(),
            position: MnkBoard::new(check.rules).to_string(),
            answer: None,
            stderr: message.join("\n"),
            lines: Vec::new(),
        });
    }
    if let Some(report) = &check.report {
        add_audit(&mut checked, report, check);
    }
    checked.fault = checked.faults.first().cloned();
    checked
}

fn add_audit(checked: &mut Checked, report: &Report<MnkBoard>, check: &Check) {
    checked.sampled = report.samples.is_some();
    checked.positions = report.positions;
    checked.misplays = report.misplay_count;
    checked.slow_wins = report.slow_wins;
    checked.as_x = report.as_x;
    checked.as_o = report.as_o;
    checked.shortest_loss = report.shortest_loss.as_ref().map(|loss| Loss {
        mark: loss.mark,
        moves: loss.game.moves().to_vec(),
        lines: check.console().map(|console| console.losing_lines.clone()),
    });
    checked.faults.extend(report.fault.as_ref().map(Entry::of_fault));
    for (misplay, &best) in report.misplays.iter().zip(&check.best) {
        let position = misplay.position.to_string();
        checked.mistakes.push(Misplay { position, played: misplay.square, best });
    }
}

/// The report of a check that found nothing but this fault.
pub fn fault(player: String, fault: &Fault<impl Position>) -> Checked {
    let entry = Entry::of_fault(fault);
    Checked {
        faults: vec![entry.clone()],
        fault: Some(entry),
        ..without_findings(player, Verdict::Broken, fault.position.rules())
    }
}

/// A report with no findings.
pub fn without_findings(player: String, verdict: impl Display, rules: Rules) -> Checked {
    Checked {
        header: Header::of(rules),
        player,
        verdict: verdict.to_string(),
        ..Checked::default()
    }
}

impl Entry {
    fn of_fault(fault: &Fault<impl Position>) -> Self {
        let Failure { kind, answer, stderr, .. } = Failure::of(fault);
        let position = fault.position;
        Self {
            kind: kind.name(),
            position: position.to_string(),
            answer,
            stderr: stderr.join("\n"),
            lines: vec![format!("{position} {}", position.turn())],
        }
    }

    fn of_finding(finding: &Finding) -> Self {
        Self {
            kind: finding.flaw.kind().name(),
            position: finding.game.position().to_string(),
            answer: None,
            stderr: finding.conversation.join("\n"),
            lines: finding.lines.clone(),
        }
    }
}
