//! The JSON objects of `check`, `grade` and `match`. Keys are printed in the order in which they are
//! first given.

use std::collections::BTreeMap;

use serde_json::{Map, Number, Value, json};
use ttt_ai::Fault;
use ttt_core::variant::{Playable, Variant, VariantPosition};
use ttt_referee::{BadReply, BotFault, Check, Counterexample, Findings, Kind, Strength, question};

use super::{console_game::LAST_LINES, program, standing::Standing};
use crate::report::json::Header;

/// How many lines are given from the end of a conversation.
const CONVERSATION: usize = 200;

/// One object with the keys of all these. Null adds none.
pub fn joined(parts: impl IntoIterator<Item = Value>) -> Value {
    let keys = |part| if let Value::Object(keys) = part { keys } else { Map::new() };
    parts.into_iter().flat_map(keys).collect()
}

pub fn check(check: &Check, points: Option<&Number>) -> Value {
    let grades = check.checklist.iter();
    let checks: BTreeMap<_, _> =
        grades.map(|(criterion, grade)| (criterion.to_string(), grade.to_string())).collect();
    let checklist = json!({"checks": checks, "complete": !check.was_cut_short, "points": points});
    joined([head(check, check.rules.into()), checklist, findings(check)])
}

/// The report of a match that found nothing but this fault.
pub fn fault(player: String, fault: &Fault<VariantPosition>) -> Value {
    let faults = BotFault::of(fault).into_iter().collect();
    let check = Check { player, findings: Findings::Bot(faults), ..Check::default() };
    joined([head(&check, fault.position.rules()), findings(&check)])
}

fn head(check: &Check, rules: Variant) -> Value {
    let verdict = json!({"player": check.player, "verdict": program::verdict(check)});
    joined([json!(Header::of(rules)), verdict])
}

fn findings(check: &Check) -> Value {
    let (console, no_play) = (check.console(), Strength::default());
    let strength = check.strength.as_ref().unwrap_or(&no_play);
    let faults = match &check.findings {
        Findings::NotCompiled(message) => {
            vec![entry(Kind::Compile, Variant::from(check.rules).start(), message, &[])]
        }
        Findings::Bot(faults) => faults.iter().map(bot_fault).collect(),
        Findings::Console(console) => console.faults.iter().map(counterexample).collect(),
        Findings::Nothing => Vec::new(),
    };
    let warnings = console.iter().flat_map(|console| &console.warnings);
    let loss = strength.loss.as_ref().map(|loss| {
        let played = console.and_then(|console| console.loss.as_ref()).map(
            |game| json!({"lines": game.lines, "conversation": game.end(CONVERSATION).join("\n")}),
        );
        joined([json!({"mark": loss.mark, "moves": loss.game.moves()}), json!(played)])
    });
    let mistakes = strength.misplays.iter().map(|(misplay, best)| {
        json!({"position": misplay.position.to_string(), "played": misplay.square, "best": best})
    });
    let mut found = json!({
        "sampled": strength.is_sample,
        "positions": check.positions(),
        "misplays": strength.misplay_count,
        "slow_wins": strength.slow_wins,
        "as_x": strength.as_x,
        "as_o": strength.as_o,
        "shortest_loss": loss,
        "fault": faults.first(),
        "faults": faults,
        "warnings": warnings.map(counterexample).collect::<Value>(),
    });
    // The macro would copy this list, which can be long.
    found["mistakes"] = mistakes.collect();
    if let Some(console) = console {
        found["games"] = json!(console.games);
        found["assumed"] = json!(console.assumed);
        found["answers"] = json!(console.answers);
        found["uses_chance"] = json!(console.uses_chance);
    }
    found
}

/// The keys that every fault and warning has.
fn entry(kind: Kind, position: VariantPosition, stderr: &[String], lines: &[String]) -> Value {
    json!({
        "kind": kind.to_string(),
        "position": position.to_string(),
        "answer": null,
        "stderr": stderr.join("\n"),
        "lines": lines,
    })
}

fn bot_fault(fault: &BotFault) -> Value {
    let earlier = if fault.answers_alone { &fault.earlier_questions[..] } else { &[] };
    let lines = [earlier, &[question(fault.position)]].concat();
    let mut entry = entry(fault.kind(), fault.position, &fault.stderr, &lines);
    if let BadReply::Illegal(answer, _) | BadReply::NoSquare(answer, _) = &fault.reply {
        entry["answer"] = json!(answer);
    }
    entry
}

fn counterexample(found: &Counterexample) -> Value {
    let (position, transcript) = (found.game.position().into(), &found.transcript);
    let mut entry = entry(found.kind(), position, &transcript.end(LAST_LINES), &transcript.lines);
    entry["conversation"] = json!(transcript.end(CONVERSATION).join("\n"));
    entry["criterion"] = json!(found.criterion.to_string());
    if let Some(restart) = transcript.restart {
        entry["restart"] = json!(restart);
    }
    entry
}

pub fn match_result(rules: Variant, standing: &Standing) -> Value {
    let result = json!({
        "games": standing.games(),
        "as_x": standing.result.as_x,
        "as_o": standing.result.as_o,
        "share": standing.share(),
        "error": standing.error(),
        "seconds_a_move": standing.seconds_a_move(),
    });
    joined([json!(Header::of(rules)), result])
}
