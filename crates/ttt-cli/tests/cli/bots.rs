use std::{env::consts::EXE_SUFFIX, fs, thread};

use insta::assert_snapshot;
use serde_json::{Value, json};

use crate::run::{Folder, is_installed, test_bot, transcript, ttt};

fn check(args: &str) -> Value {
    ttt(&format!("check --json {args}"), "").json()
}

#[test]
fn each_verdict_has_its_report() {
    assert_snapshot!(transcript([
        "check test-bot perfect",
        "check --require perfect test-bot careless",
        "check --json test-bot bot.py",
        "check --samples 2 --as x test-bot perfect",
        "check hard --require beatable",
        "check --board 4x3 --as o test-bot perfect",
    ]));
}

#[test]
fn each_fault_leads_to_its_flaw() {
    let commands = [
        "check test-bot taken",
        "check test-bot crash",
        "check test-bot chatty",
        "check test-bot flood",
        "check test-bot pair",
        "check test-bot none",
        "check test-bot transposed",
        "check test-bot slashes",
        "check test-bot rows-from-zero --json",
        "check --zero-based test-bot numbers",
        "check --timeout 2 test-bot unflushed",
        "check --timeout 0.2 test-bot linger",
        "match --json first-empty 'test-bot chatty'",
    ];
    // These runs mostly wait, so they can do so together.
    let reports = thread::scope(|scope| {
        let runs = commands.map(|command| scope.spawn(move || transcript([command])));
        runs.map(|run| run.join().unwrap()).join("\n")
    });
    assert_snapshot!(reports.replace("exit code", "exit status"));
}

#[test]
fn an_option_of_ours_after_a_command_is_remarked_on_unless_we_have_it_too() {
    for (args, is_remarked) in [
        ("test-bot perfect --misere", true),
        ("test-bot perfect --board=4x3", true),
        ("--misere test-bot perfect --misere", false),
        ("test-bot perfect --depth 3", false),
        ("easy --misere", false),
    ] {
        let run = ttt(&format!("check --as x {args}"), "");
        assert_eq!(run.err.contains("is passed to your program"), is_remarked, "{args}: {run}");
    }
}

#[test]
fn harmless_habits_change_nothing() {
    let games = |args| check(&format!("--as x {args}"))["as_x"].clone();
    let starter = games("test-bot bot.py");
    assert_eq!(starter, json!({"wins": 80, "draws": 14, "losses": 0}));
    for args in ["test-bot one-shot", "'test-bot bot.py'", "--zero-based test-bot off_by_one.py"] {
        assert_eq!(games(args), starter, "{args}");
    }
    for args in ["test-bot loud", "test-bot windows", "test-bot numbers"] {
        assert_eq!(games(args), games("test-bot perfect"), "{args}");
    }
}

fn assert_plays_like_the_starter(command: &str) {
    let report = Folder::new().with_starters().ttt(&format!("check --json {command}"), "").json();
    let starter = check("test-bot bot.py");
    for key in ["as_x", "as_o", "shortest_loss"] {
        assert_eq!(report[key], starter[key]);
    }
}

#[test]
fn the_python_starter_runs() {
    if is_installed("python3") {
        assert_plays_like_the_starter("python3 bot.py");
    }
}

#[test]
fn the_java_starter_runs() {
    if is_installed("javac") {
        assert_plays_like_the_starter("java Bot.java");
    }
}

#[test]
fn the_rust_starter_runs() {
    assert_plays_like_the_starter("starter-bot");
}

#[test]
fn a_mistyped_kind_of_test_bot_is_no_perfect_one() {
    assert_eq!(check("test-bot perfcet")["fault"]["kind"], "crash");
}

#[test]
fn a_bot_that_uses_chance_is_sampled_and_a_level_is_not() {
    let summary = |args| {
        let report = check(args);
        json!([report["verdict"], report["sampled"]])
    };
    assert_eq!(summary("--as x test-bot random-opening"), json!(["perfect", true]));
    assert_eq!(summary("--as o test-bot random"), json!(["beatable", true]));
    assert_eq!(summary("random --samples 5"), json!(["beatable", false]));
}

#[test]
fn a_file_is_the_program_spaces_and_all() {
    let folder = Folder::new();
    let name = format!("my bot{EXE_SUFFIX}");
    fs::hard_link(test_bot(), folder.path(&name)).unwrap();
    assert_eq!(
        folder.ttt(&format!("check --json '{name}' perfect --as o"), "").json()["as_x"]["losses"],
        0
    );
}

#[test]
fn a_program_that_cannot_start_gets_a_suggestion() {
    let folder = Folder::new().with("bot.lua", "");
    for (args, cause) in [
        ("check bot.lua", "written in Lua"),
        ("check perfet", "`perfect`"),
        ("check ./nothing", "no such program"),
        ("check \"it's\"", "unclosed quote"),
        ("check ''", "empty"),
        ("check easy hard", "is a level"),
        ("check easy test-bot 5", "is a level"),
        ("--bot nothing --save game.json", "no such program"),
    ] {
        folder.ttt(args, "").assert_refused(cause);
    }
    assert!(!folder.path("game.json").exists());
}

#[test]
fn a_match_counts_the_first_players_games_by_side() {
    let result = ttt("match --json --games 5 'test-bot perfect' perfect", "").json();
    let draws = |draws| json!({"wins": 0, "draws": draws, "losses": 0});
    let found = ["version", "games", "as_x", "as_o", "share"].map(|key| result[key].clone());
    assert_eq!(found, [json!(1), json!(5), draws(3), draws(2), json!(0.5)]);
}

#[test]
fn a_person_can_play_a_bot() {
    assert_eq!(ttt("--bot 'test-bot bot.py'", "C2 A3 C3 B3").last_line(), "You beat me!");
    let broken = ttt("--bot 'test-bot chatty'", "1");
    assert!(broken.code == 1 && broken.out.contains("debug text"));
}

#[cfg(unix)]
#[test]
fn a_bot_that_never_reads_cannot_block_us() {
    let run = ttt("match --games 100000 'test-bot deaf' first-empty", "");
    assert!(run.code == 1 && run.out.contains("never reads"), "{run}");
}

#[cfg(target_os = "linux")]
#[test]
fn no_process_of_a_bots_outlives_us() {
    use std::{os::unix::process::ExitStatusExt, path::Path, process::Stdio, time::Duration};

    use rustix::process::{Pid, Signal, kill_process};

    let assert_all_dead = |folder: &Folder| {
        let is_alive = |id: &&str| {
            fs::read_to_string(Path::new("/proc").join(id).join("stat"))
                .is_ok_and(|stat| !stat.contains(") Z "))
        };
        let ids = folder.read("ids");
        assert!(!ids.is_empty() && ids.split_whitespace().find(is_alive).is_none());
    };
    for (args, code) in [
        ("check --as x --timeout 2 test-bot hang ids", 1),
        ("match --games 2 'test-bot litter ids' easy", 0),
    ] {
        let folder = Folder::new();
        assert_eq!(folder.ttt(args, "").code, code);
        assert_all_dead(&folder);
    }
    for signal in [Signal::INT, Signal::TERM, Signal::HUP] {
        let folder = Folder::new().with("ids", "");
        let mut checker =
            folder.command("check test-bot hang ids").stdout(Stdio::null()).spawn().unwrap();
        while folder.read("ids").is_empty() && checker.try_wait().unwrap().is_none() {
            thread::sleep(Duration::from_millis(10));
        }
        kill_process(Pid::from_child(&checker), signal).unwrap();
        assert_eq!(checker.wait().unwrap().signal(), Some(signal.as_raw()));
        assert_all_dead(&folder);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn one_bots_restart_spares_the_others_helper_and_a_filter_may_finish() {
    let helped = "helper=$( (setsid /bin/sleep 60 >/dev/null & echo $!) )\n\
                  while read -r question; do kill -0 $helper && echo $question | test-bot; done";
    let filtered = "read -r question; (/bin/sleep 0.02; echo $question | test-bot) &";
    let folder = Folder::new().with("helped.sh", helped).with("filtered.sh", filtered);
    let run = folder.ttt("match --games 2 '/bin/sh helped.sh' '/bin/sh filtered.sh'", "");
    assert_eq!(run.code, 0, "{run}");
}

#[test]
fn a_late_crash_is_a_crash_and_a_restart_counts_toward_the_timeout() {
    assert_eq!(check("test-bot tiring")["fault"]["kind"], "crash");
    assert_eq!(check("--timeout 1.2 test-bot slow-start")["fault"]["kind"], "timeout");
}

#[test]
fn a_fault_hides_no_loss() {
    let report = check("--as x test-bot first-then-crash");
    assert_eq!(json!([report["verdict"], report["shortest_loss"]["mark"]]), json!(["broken", "X"]));
}

#[test]
fn every_misplay_is_listed() {
    let report = check("test-bot bot.py");
    let text = ttt("check --verbose test-bot bot.py", "").out;
    let mistakes = report["mistakes"].as_array().unwrap();
    assert_eq!(report["misplays"], mistakes.len());
    assert!(mistakes.iter().all(|mistake| text.contains(mistake["position"].as_str().unwrap())));
}

#[test]
fn the_path_comes_before_the_current_folder() {
    let folder = Folder::new().with("test-bot", "no program");
    assert_eq!(folder.ttt("check --as x test-bot", "").code, 0);
    fs::create_dir(folder.path("class")).unwrap();
    folder.ttt("check --no-sandbox class", "").assert_refused("no program");
}

#[test]
fn a_closed_stdout_changes_no_exit_code() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let folder = Folder::new();
    let status = folder.command("check --json --all-positions random").stdout(writer).status();
    assert_eq!(status.unwrap().code(), Some(1));
}
