//! The shortcuts that make a check quick never change its verdict.

use crate::{
    habits::check,
    run::{Folder, is_installed},
    verdicts::{COMPUTER, NAIVE, c_game, outcome},
};

fn java_game(setup: &str, end: &str) -> String {
    include_str!("../programs/Noughts.java").replace("/* SETUP */", setup).replace("/* END */", end)
}

#[test]
fn sleeps_are_skipped_but_a_fault_must_show_without_that() {
    // If these sleeps were not skipped, the move would be a timeout. No shortest loss has it.
    let think = "if (grid[8] == 'X' && grid[7] == 'X') for (int nap = 0; nap < 3; nap++) sleep(3), usleep(2999999)";
    let source = c_game(&[NAIVE, ("THINK", think)]);
    let run = Folder::new().with("game.c", source).ttt("check --json --timeout 8 game.c", "");
    assert_eq!(outcome(&run.json()), "beatable");
    let think = r#"if (can_win && getenv("TTT_SKIP_SLEEPS")) abort()"#;
    assert_eq!(outcome(&check(&c_game(&[NAIVE, ("THINK", think)]))), "beatable");
    let think = r#"careless = getenv("TTT_SKIP_SLEEPS") != 0"#;
    assert_eq!(outcome(&check(&c_game(&[COMPUTER, ("THINK", think)]))), "perfect");
}

#[test]
fn a_script_skips_its_sleeps_too() {
    // Each sleeps for longer in all than the default timeout.
    for (interpreter, name, source) in [
        ("python3", "a.py", "from time import sleep\nfor _ in range(7): sleep(5)\nprint('Awake')"),
        ("ruby", "a.rb", "7.times { sleep 5 }\nputs 'Awake'"),
        ("node", "a.js", "(nap = n => n ? setTimeout(nap, 5000, n - 1) : console.log('Awake'))(7)"),
    ] {
        if is_installed(interpreter) {
            let run = Folder::new().with(name, source).ttt(&format!("check --console {name}"), "");
            run.assert_refused("Awake");
        }
    }
}

#[test]
fn a_forked_python_game_has_its_own_globals_modules_files_and_terminal() {
    if !is_installed("python3") {
        return;
    }
    let start = "import os, random, sys, played\n\
        assert __name__ == '__main__' and sys.argv == ['game.py'] and not played.games\n\
        assert os.isatty(0) and os.getsid(0) == os.getpid() and not os.path.exists('scores')\n\
        played.games.append(open('scores', 'w'))\n";
    let game = include_str!("../../../../docs/bots/game.py")
        .replace("[(0, 4, 8)]", "[(0, 4, 8), (2, 4, 6)]");
    let folder =
        Folder::new().with("game.py", start.to_owned() + &game).with("played.py", "games = []");
    let report = folder.ttt("check --json game.py", "").json();
    // Only the start that is meant to have its files finds them.
    assert_eq!([&report["checks"]["finishes"], &report["checks"]["again"]], ["pass", "fail"]);
}

#[test]
fn java_games_that_share_a_jvm_have_their_own_fields_and_files_and_skip_their_sleeps() {
    if !is_installed("javac") {
        return;
    }
    // It ends at once after an ordinary start, so a fallback to those can't pass, or if it meets an
    // old file. Its sleeps are longer in all than the default timeout.
    let setup = r#"if (Noughts.class.getClassLoader() == ClassLoader.getSystemClassLoader()) return;
        if (!new java.io.File("scores").createNewFile()) return;
        for (int nap = 0; nap < 7; nap++) Thread.sleep(5000);"#;
    let end = r#"try { System.exit(0); } finally { System.out.println("O has won"); }"#;
    let folder = Folder::new().with("Noughts.java", java_game(setup, end));
    let report = folder.ttt("check --json Noughts.java", "").json();
    assert_eq!((&*outcome(&report), &report["positions"]), ("correct", &5478.into()));
    assert_eq!(report["warnings"], serde_json::json!([]));
}

#[test]
fn a_java_game_that_throws_has_crashed_in_a_shared_jvm_too() {
    if is_installed("javac") {
        let game = java_game("", "if (hasWon('O')) grid[9] = 0;");
        let report = Folder::new().with("Noughts.java", game).ttt("check --json Noughts.java", "");
        assert_eq!(outcome(&report.json()), "broken crash");
    }
}

#[test]
fn a_loop_that_waits_for_a_new_seed_takes_no_time() {
    let think = "do srand(time(0)), square = rand() % 9; while (grid[square] != '-')";
    // In real time, this wait would be a timeout.
    let setup = "machine = 'O'; for (time_t end = time(0) + 7; time(0) < end;) srand(time(0))";
    let source = c_game(&[("SETUP", setup), ("THINK", think)]);
    let run = Folder::new().with("game.c", source).ttt("check --json --timeout 5 game.c", "");
    assert_eq!(outcome(&run.json()), "beatable");
}

#[test]
fn a_move_that_is_only_slow_is_waited_for() {
    // Only a check that reaches this position, and waits, sees the crash.
    let wait = "for (clock_t end = clock() + 3 * CLOCKS_PER_SEC / 2; clock() < end;) {}";
    let think = format!(r#"if (!strcmp(grid, "O-OXX---X")) {{ {wait} abort(); }}"#);
    assert_eq!(outcome(&check(&c_game(&[COMPUTER, ("THINK", &think)]))), "broken crash");
}
