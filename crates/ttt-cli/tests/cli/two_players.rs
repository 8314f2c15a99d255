//! `check --two-players`.

use insta::assert_snapshot;
use serde_json::{Value, json};

use crate::run::{Folder, ttt};

fn kinds(entries: &Value) -> Vec<&str> {
    entries.as_array().unwrap().iter().map(|entry| entry["kind"].as_str().unwrap()).collect()
}

#[test]
fn a_game_is_played_into_every_position_and_a_lost_turn_is_only_a_warning() {
    let run = ttt("check --json --two-players test-game numbers careless two", "");
    let report = run.json();
    let found = json!([run.code, report["verdict"], report["positions"]]);
    assert_eq!(found, json!([0, "correct", 5478]));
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
