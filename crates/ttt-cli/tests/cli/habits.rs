//! Ordinary programs get a verdict, with no flags.

use serde_json::Value;

use crate::{
    run::{Folder, Run, is_installed},
    verdicts::{COMPUTER, c_game, outcome},
};

fn run(name: &str, source: &str) -> Run {
    Folder::new().with(name, source).ttt(&format!("check --json {name}"), "")
}

fn check(source: &str) -> Value {
    run("game.c", source).json()
}

const WRONG_WINNER: (&str, &str) = ("RESULT", r#"printf("%c has won\n", other(mark))"#);

#[test]
fn the_kind_of_a_program_is_found() {
    assert_eq!(outcome(&check(&c_game(&[]))), "correct");
    assert_eq!(outcome(&check(&c_game(&[COMPUTER]))), "perfect");
    let menu = r#"machine = ask("1. Two players\n2. Computer\n> ") == '2' ? 'O' : 0"#;
    assert_eq!(outcome(&check(&c_game(&[("SETUP", menu)]))), "perfect");
    let bot = r#"#include <stdio.h>
        int main(void) {
            char line[99];
            fputs("Ready\n", stderr);
            while (fgets(line, 99, stdin)) puts("5"), fflush(stdout);
        }"#;
    assert_eq!(outcome(&check(bot)), "broken illegal");
}

#[test]
fn a_game_for_windows_runs_and_is_not_blamed_for_what_we_lack() {
    let headers = "#include <conio.h>\n#include <Windows.h>\n";
    let setup = r#"machine = 'O', system("color 0A"), Sleep(900), puts("Press any key"), getch(), system("pause")"#;
    assert_eq!(outcome(&check(&(headers.to_owned() + &c_game(&[("SETUP", setup)])))), "perfect");
    let source = headers.to_owned() + &c_game(&[("SETUP", "HWND window")]);
    run("game.c", &source).assert_refused("Windows");
}

#[test]
fn any_two_marks_will_do() {
    for [x, o] in [["'X'", "'Y'"], ["'A'", "'B'"], ["'#'", "'@'"]] {
        let spaced =
            r#"for (int n = 0; n < 9; n++) printf(n % 3 ? " %c" : "\n%c", grid[n]); puts("")"#;
        let game = |hooks| {
            let game = c_game(hooks).replace("'X'", x).replace("'O'", o);
            game.replace(r#"printf("\n%.3s\n%.3s\n%.3s\n", grid, grid + 3, grid + 6)"#, spaced)
        };
        let report = check(&game(&[]));
        assert_eq!(
            (&*outcome(&report), report["warnings"].to_string()),
            ("correct", "[]".into()),
            "{x}"
        );
        assert_eq!(outcome(&check(&game(&[COMPUTER]))), "perfect", "{x}");
    }
}

#[test]
fn a_pause_after_each_move_is_among_the_lines_to_type() {
    let pausing = |hooks| {
        c_game(hooks).replace(
            "grid[square] = mark;",
            r#"grid[square] = mark; ask("Press Enter to continue");"#,
        )
    };
    assert_eq!(outcome(&check(&pausing(&[COMPUTER]))), "perfect");
    let report = check(&pausing(&[WRONG_WINNER]));
    assert_eq!(outcome(&report), "broken wrong-result");
    assert_eq!([&report["fault"]["lines"][1], &report["fault"]["lines"][3]], ["", ""]);
}

#[test]
fn sleeps_are_skipped_but_a_fault_must_show_without_that() {
    // With a limit of 2 seconds on a move, a sleep that was not skipped would be a timeout.
    let source = c_game(&[COMPUTER, ("THINK", "sleep(3), usleep(999999)")]);
    let run = Folder::new().with("game.c", source).ttt("check --json --timeout 2 game.c", "");
    assert_eq!(outcome(&run.json()), "perfect");
    let think = r#"if (can_win && getenv("TTT_HURRY")) abort()"#;
    assert_eq!(outcome(&check(&c_game(&[COMPUTER, ("THINK", think)]))), "perfect");
}

#[test]
fn a_script_skips_its_sleeps_too() {
    for (interpreter, name, source) in [
        ("python3", "a.py", "from time import sleep\nsleep(5)\nprint('Awake')"),
        ("ruby", "a.rb", "sleep 5\nputs 'Awake'"),
        ("node", "a.js", "setTimeout(() => console.log('Awake'), 5000)"),
    ] {
        if is_installed(interpreter) {
            let run = Folder::new()
                .with(name, source)
                .ttt(&format!("check --timeout 3 --console {name}"), "");
            run.assert_refused("Awake");
        }
    }
}

#[test]
fn a_syntax_error_is_a_fault_in_every_language_but_python_2_is_none() {
    for (interpreter, name) in [("python3", "a.py"), ("ruby", "a.rb"), ("node", "a.js")] {
        if is_installed(interpreter) {
            assert_eq!(outcome(&run(name, "show(1,\n]").json()), "broken compile", "{name}");
        }
    }
    if is_installed("python3") {
        run("a.py", "print 'Hello'").assert_refused("another version of Python");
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
    assert_eq!((&*outcome(&report), &report["positions"]), ("correct", &5478.into()));
}

#[test]
fn a_game_may_fill_the_last_square_after_it_has_drawn_the_board() {
    let fill = "show(); if (strchr(grid, '-') == strrchr(grid, '-')) square = strchr(grid, '-') - grid; while";
    let source = c_game(&[]).replace("show();\n            while", fill);
    assert!(source.contains(fill));
    assert_eq!(outcome(&check(&source)), "correct");
}
