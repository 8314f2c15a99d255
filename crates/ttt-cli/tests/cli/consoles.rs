//! `check --console`.

use std::{fs, path::Path, process::Command};

use serde_json::{Value, json};

use crate::run::{Folder, TTT, test_bot, ttt};

fn check(args: &str) -> Value {
    ttt(&format!("check --json --console {args}"), "").json()
}

/// The games of a player that takes the first empty square in reading order.
fn games_of_the_test_game(side: &str) -> Value {
    ttt("check --json test-bot first", "").json()[side].clone()
}

#[test]
fn each_style_and_harmless_habit_gives_the_games_of_the_same_bot() {
    let expected = json!([null, games_of_the_test_game("as_o"), false, null]);
    for args in [
        "test-game pairs",
        "--answer no --answer yes test-game names",
        "test-game numbers shy",
        "test-game numbers sleepy",
        "test-game numbers restless",
        "test-game numbers scorekeeper",
    ] {
        let report = check(args);
        let found = json!([report["as_x"], report["as_o"], report["sampled"], report["fault"]]);
        assert_eq!(found, expected, "{args}");
    }
}

#[test]
fn a_coin_toss_has_both_sides_checked_and_chance_in_play_makes_a_sample() {
    for habit in ["coin", "streak"] {
        let tossed = check(&format!("test-game numbers {habit}"));
        for side in ["as_x", "as_o"] {
            assert_eq!(tossed[side], games_of_the_test_game(side), "{habit}");
        }
    }
    let random = check("test-game numbers random");
    assert_eq!(json!([random["verdict"], random["sampled"]]), json!(["beatable", true]));
}

#[test]
fn a_reply_that_depends_on_the_order_of_moves_is_found() {
    for habit in ["scripted-1", "scripted-9"] {
        assert_eq!(check(&format!("test-game numbers {habit}"))["verdict"], "beatable", "{habit}");
    }
}

#[test]
fn a_game_that_opens_and_never_draws_its_end_is_read() {
    let report = check("test-game numbers opens");
    assert_eq!(report["as_x"], games_of_the_test_game("as_x"));
    assert!(report["assumed"].as_u64() > Some(0));
}

#[test]
fn a_loss_replays_from_its_lines() {
    let report = check(&format!("'{TTT}' --level first-empty --as o"));
    let lines = report["shortest_loss"]["lines"].as_array().unwrap();
    let typed: Vec<_> = lines.iter().map(|line| line.as_str().unwrap()).collect();
    assert_eq!(report["shortest_loss"]["mark"], "X");
    assert_eq!(ttt("--level first-empty --as o", &typed.join(" ")).last_line(), "You beat me!");
}

#[test]
fn the_ways_to_give_no_move_are_told_apart() {
    for (args, kind) in [
        ("test-game pairs pass", "illegal"),
        ("test-game numbers crash", "crash"),
        ("test-game pairs panic", "crash"),
        ("--timeout 1 test-game numbers hang", "timeout"),
        ("--timeout 1 test-game pairs flood", "unreadable"),
    ] {
        let fault = &check(args)["fault"];
        assert_eq!(fault["kind"], kind, "{args}: {fault}");
    }
}

#[test]
fn what_is_not_understood_is_not_blamed() {
    let run = ttt("check --console --answer no test-game names", "");
    run.assert_refused("Ready?");
    run.assert_refused("--answer");
    ttt("check --console yes", "").assert_refused("1 MiB");
    ttt("check --console --timeout 0.2 test-bot linger", "").assert_refused("--timeout");
    ttt("check --console --as x test-game numbers", "").assert_refused("never plays");
    ttt("check --console --misere test-game numbers", "").assert_refused("classic");
}

#[test]
fn nothing_that_a_game_forks_outlives_us() {
    let folder = Folder::new();
    assert_eq!(folder.ttt("check --console test-game numbers fork", "").code, 1);
    let ids: Vec<_> =
        fs::read_dir(folder.path(".")).unwrap().map(|file| file.unwrap().path()).collect();
    let is_alive = |id: &Path| {
        fs::read(Path::new("/proc").join(id.file_stem().unwrap()).join("cmdline"))
            .is_ok_and(|command| command.ends_with(b"sleep\x0060\0"))
    };
    assert!(ids.len() > 100 && !ids.iter().any(|id| is_alive(id)));
}

#[test]
fn a_low_limit_on_open_files_changes_nothing() {
    let game = test_bot().with_file_name("test-game");
    let script = r#"ulimit -n 64; exec "$0" check --json --console "$1" numbers"#;
    let output = Command::new("sh").args(["-c", script, TTT]).arg(game).output().unwrap();
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(report["as_o"], games_of_the_test_game("as_o"));
}

#[test]
fn plain_check_names_the_flag() {
    assert!(ttt("check --timeout 1 test-game numbers", "").out.contains("--console"));
}
