//! `check --two-players`.

use insta::assert_snapshot;
use serde_json::{Value, json};

use crate::run::{Folder, TTT, ttt};

fn check(args: &str) -> Value {
    ttt(&format!("check --json --two-players {args}"), "").json()
}

fn kinds(entries: &Value) -> Vec<&str> {
    entries.as_array().unwrap().iter().map(|entry| entry["kind"].as_str().unwrap()).collect()
}

#[test]
fn a_correct_game_is_played_into_every_position() {
    let run = ttt(&format!("check --json --two-players '{TTT}' -2"), "");
    let report = run.json();
    let found = json!([run.code, report["verdict"], report["positions"], report["warnings"]]);
    assert_eq!(found, json!([0, "correct", 5478, []]));
}

#[test]
fn a_lost_turn_and_a_crash_on_a_letter_are_only_warnings() {
    let report = check("test-game numbers careless two");
    assert_eq!(report["verdict"], "correct");
    assert_eq!(kinds(&report["warnings"]), ["bad-input", "lost-turn"]);
}

#[test]
fn the_report_says_what_the_failing_games_have_in_common() {
    let report = |habit| ttt(&format!("check --two-players test-game numbers {habit} two"), "");
    assert_snapshot!(format!("{}\n{}", report("blind"), report("ninth")));
}

#[test]
fn grade_takes_games_for_two() {
    let folder = Folder::new().with("ninth", "");
    let run = folder.ttt(
        "grade --csv --points wins=4,result=2 --two-players --run 'test-game numbers {} two' ninth",
        "",
    );
    assert_eq!(
        (run.code, run.last_line()),
        (1, "ninth,broken,,,,,wrong-result,ninth,,two-players,,,,,true,result,4")
    );
}
