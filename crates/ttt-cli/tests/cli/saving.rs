use std::{
    fs,
    io::{BufRead, BufReader, Write},
    process::{Child, Stdio},
};

use serde_json::{Value, json};

use crate::run::Folder;

/// Written by version 1 of the format. It must open for ever, and never be edited.
const VERSION_1: &str = include_str!("../fixtures/version-1.json");

fn saved(folder: &Folder) -> Value {
    serde_json::from_str(&folder.read("game.json")).unwrap()
}

/// A game of two players that has saved X's first move, and waits for O's.
fn game_under_way(folder: &Folder) -> Child {
    let mut command = folder.command("-2 --save game.json");
    let piped = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = piped.spawn().unwrap();
    writeln!(child.stdin.as_ref().unwrap(), "1").unwrap();
    let mut lines = BufReader::new(child.stdout.as_mut().unwrap()).lines();
    assert!(lines.any(|line| line.unwrap().starts_with(" X")));
    child
}

#[test]
fn a_version_1_file_opens_whole() {
    let folder = Folder::new().with("game.json", VERSION_1);
    insta::assert_snapshot!(folder.ttt("--resume game.json", "B2 quit"));
    assert_eq!(saved(&folder)["moves"], json!(["A1", "D3", "A2", "B2", "A3"]));
    assert_eq!(folder.ttt("review --json game.json", "").json()["status"], "o-won");
}

#[test]
fn a_killed_game_resumes_and_leaves_no_other_file() {
    let folder = Folder::new();
    let mut child = game_under_way(&folder);
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(folder.ttt("--resume game.json", "9 undo 4 2 5 3").last_line(), "X won");
    assert_eq!(saved(&folder)["moves"], json!(["A1", "A2", "B1", "B2", "C1"]));
    assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 1);
}

#[test]
fn a_file_that_changed_in_mid_game_is_kept_and_the_moves_are_printed() {
    let folder = Folder::new();
    let child = game_under_way(&folder);
    let folder = folder.with("game.json", "my essay");
    writeln!(child.stdin.as_ref().unwrap(), "5").unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(String::from_utf8(output.stderr).unwrap().ends_with("The moves so far: A1 B2\n"));
    assert_eq!((output.status.code(), folder.read("game.json")), (Some(2), "my essay".to_owned()));
}

#[test]
fn a_bad_file_is_refused_by_name_and_left_alone() {
    for (content, cause) in [
        (VERSION_1[..60].to_owned(), "damaged"),
        (VERSION_1.replace("D3", "A1"), "move 2"),
        (VERSION_1.replace("\"line\": 3", "\"line\": 9"), "longer side"),
        (r#"{"version": 4, "moves": 7}"#.to_owned(), "newer"),
        ("[".repeat(100_000), "damaged"),
        (" ".repeat(2 << 20), "1 MiB"),
    ] {
        let folder = Folder::new().with("game.json", &content);
        for (args, cause) in [("--resume game.json", cause), ("--save game.json", "exists")] {
            let run = folder.ttt(args, "5");
            run.assert_refused(cause);
            run.assert_refused("game.json");
        }
        assert_eq!(folder.read("game.json"), content);
    }
    Folder::new().ttt("--save no/game.json", "5").assert_refused("no/game.json");
    Folder::new()
        .with("game.json", VERSION_1)
        .ttt("--resume game.json --board 5", "")
        .assert_refused("other rules");
}

#[test]
fn an_editors_changes_are_read_and_kept() {
    let edited = format!(
        "\u{feff}{}",
        VERSION_1.replacen('{', "{\"note\": \"mine\",", 1).replace('\n', "\r\n")
    );
    let utf16 = edited.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for content in [edited.into_bytes(), utf16] {
        let folder = Folder::new().with("game.json", content);
        assert_eq!(folder.ttt("--resume game.json", "B2").last_line(), "You beat me!");
        assert_eq!(saved(&folder)["note"], "mine");
    }
}

#[test]
fn a_bots_command_is_never_saved() {
    let folder = Folder::new();
    folder.ttt("--bot test-bot --save game.json", "1 quit");
    assert!(!folder.read("game.json").contains("test-bot"));
    folder.ttt("--resume game.json", "").assert_refused("--bot");
    assert!(
        folder
            .ttt("--resume game.json --bot test-bot", "2 quit")
            .out
            .contains("I will play at C1:")
    );
}

#[cfg(unix)]
#[test]
fn saving_keeps_a_link_and_the_files_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = Folder::new().with("game.json", VERSION_1);
    fs::set_permissions(folder.path("game.json"), fs::Permissions::from_mode(0o640)).unwrap();
    symlink("game.json", folder.path("link.json")).unwrap();
    folder.ttt("--resume link.json", "undo quit");
    assert_eq!(saved(&folder)["moves"], json!(["A1"]));
    assert_eq!(fs::metadata(folder.path("game.json")).unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn saving_can_start_at_the_prompt() {
    let folder = Folder::new().with("taken", "");
    let run = folder.pipe("-2", "1\nsave taken\nsave game.json\n5\nquit\n");
    assert!(run.out.contains("it exists"));
    assert_eq!(saved(&folder)["moves"], json!(["A1", "B2"]));
}

#[test]
fn other_keys_are_kept_to_the_last_digit_at_any_depth() {
    let extra = r#""id": 123456789012345678901234567890.10"#;
    let edited = VERSION_1
        .replacen('{', &format!("{{{extra},"), 1)
        .replace("\"kind\"", "\"elo\":1e2,\"kind\"");
    let folder = Folder::new().with("game.json", edited);
    folder.ttt("--resume game.json", "B2");
    let text = folder.read("game.json");
    assert!(text.contains(extra) && text.contains("\"elo\":1e2") && text.contains("B2"), "{text}");
}

#[test]
fn a_save_is_never_written_past_the_limit_that_it_is_read_with() {
    let compact: String = VERSION_1.split_whitespace().collect();
    for (spare, code) in [(20, 0), (0, 2)] {
        let note = "n".repeat((1 << 20) - compact.len() - r#""":"","#.len() - spare);
        let folder = Folder::new()
            .with("game.json", compact.replacen('{', &format!(r#"{{"":"{note}","#), 1));
        assert_eq!(folder.ttt("--resume game.json", "B2").code, code);
        assert_eq!(folder.ttt("review game.json", "").code, 0);
    }
}

#[cfg(unix)]
#[test]
fn a_kill_during_the_first_save_leaves_no_file_of_that_name() {
    let folder = Folder::new();
    let script = ["-c", "ulimit -f 0; exec \"$0\" -2 --save game.json", crate::run::TTT];
    let run = std::process::Command::new("sh").args(script).current_dir(folder.path("")).output();
    assert!(!run.unwrap().status.success() && !folder.path("game.json").exists());
}

#[test]
fn a_game_that_o_began_is_saved_as_version_2_and_opens_whole() {
    const VERSION_2: &str = include_str!("../fixtures/version-2.json");
    let folder = Folder::new();
    folder.ttt("-2 --first o --save game.json", "1 4 2 5 quit");
    assert_eq!(saved(&folder), serde_json::from_str::<serde_json::Value>(VERSION_2).unwrap());
    let folder = folder.with("game.json", VERSION_2);
    folder.ttt("--first x --resume game.json", "").assert_refused("O moves first");
    assert_eq!(folder.ttt("--resume game.json", "3").last_line(), "O won");
}

#[cfg(unix)]
#[test]
fn a_tilde_at_the_prompt_is_the_home_folder() {
    let home = Folder::new();
    let folder = Folder::new().with("typed", "5\nsave ~/x.json\nquit\n");
    let typed = std::fs::File::open(folder.path("typed")).unwrap();
    folder.command("-2").env("HOME", home.path("")).stdin(typed).output().unwrap();
    assert!(home.read("x.json").contains("B2"));
}
