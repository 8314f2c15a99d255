//! `check --call`, and `grade`.

use std::fs;

use insta::assert_snapshot;
use serde_json::Value;

use crate::run::{Folder, is_installed, ttt};

const FIRST: &str = "
def first(board):
    print('thinking')
    row, column = next((r, c) for r in range(3) for c in range(3) if board[r][c] is None)
    board[row][column] = 'changed'
    return row, column
";

fn check(source: &str, flags: &str) -> Value {
    let folder =
        Folder::new().with("my game.py", source).with("helper.py", FIRST).with("ast.py", "1 / 0");
    folder.ttt(&format!("check --json {flags} 'my game.py'"), "").json()
}

#[test]
fn a_function_is_checked_however_its_file_is_written() {
    if !is_installed("python3") {
        return;
    }
    let expected = ttt("check --json test-bot first", "").json()["as_o"].clone();
    let looping = format!("{FIRST}\nwhile True:\n    try: input('Move? ')\n    except: pass\n");
    for (source, flags) in [
        (FIRST, "--call first"),
        (FIRST, "--call first python3 -S"),
        (&format!("{FIRST}\nraise SystemExit"), "--call first"),
        ("import helper", "--call helper.first"),
        (&looping, "--call 'first(board)'"),
        ("", "--cells 1,-1,0 --call 'cells.index(0) if mark in (1, -1) else None'"),
        ("", "--cells 'x,o, ' --squares from-1 --call \"cells.index(' ') + 1\""),
    ] {
        assert_eq!(check(source, flags)["as_o"], expected, "{flags}");
    }
}

#[test]
fn an_exception_is_a_crash_but_a_bad_expression_is_ours() {
    if !is_installed("python3") {
        return;
    }
    let fault = &check("def f(board):\n    return {}['key']", "--call f")["fault"];
    let traceback = fault["stderr"].as_str().unwrap();
    assert!(
        fault["kind"] == "crash"
            && traceback.contains("game.py\", line 2")
            && !traceback.contains("<string>")
    );
    let folder = Folder::new().with("game.py", FIRST);
    for (call, cause) in
        [("frist", "NameError"), ("first()", "TypeError"), ("first(", "SyntaxError")]
    {
        folder.ttt(&format!("check --call '{call}' game.py"), "").assert_refused(cause);
    }
    assert!(folder.ttt("check python3 game.py", "").out.contains("--call"));
    assert!(folder.ttt("check python3 game.py game.py", "").err.contains("ttt grade"));
}

#[test]
fn what_may_not_be_the_authors_fault_gets_no_verdict() {
    if !is_installed("python3") {
        return;
    }
    for (name, source, cause) in [
        ("ai.js", "function f(board) { return [0, 0]; }", "not a Python file"),
        ("ai.ipynb", r#"{"cells": []}"#, "notebook"),
        ("ai.py", "print 'hello'", "Python 2"),
        ("ai.py", "import not_installed_here", "not_installed_here"),
        ("ai.py", "def f(board): return board.free[0]", "no attribute 'free'"),
        ("ai.py", "def f(board): return None", "--cells"),
    ] {
        let folder = Folder::new().with(name, source);
        folder.ttt(&format!("check --call f {name}"), "").assert_refused(cause);
    }
    let bot = Folder::new().with("bot.py", "import not_installed_here");
    bot.ttt("check python3 bot.py", "").assert_refused("not_installed_here");
}

#[cfg(unix)]
#[test]
fn a_linked_file_finds_its_neighbours_and_a_pickle_finds_its_class() {
    if !is_installed("python3") {
        return;
    }
    let source = "from helper import first\nimport pickle\nclass Model: pass\n\
                  assert pickle.loads(b'c__main__\\nModel\\n.') is Model";
    let home = Folder::new().with("ai.py", source).with("helper.py", FIRST);
    let folder = Folder::new();
    std::os::unix::fs::symlink(home.path("ai.py"), folder.path("link.py")).unwrap();
    assert_eq!(folder.ttt("check --json --call first link.py", "").json()["verdict"], "beatable");
}

#[test]
fn a_side_that_is_too_slow_hides_nothing_of_the_other() {
    if !is_installed("python3") {
        return;
    }
    let source = "import time\ndef f(cells, mark):\n    time.sleep(60 * (mark == 'X'))\n    \
                  return cells.index(None)";
    let report = check(source, "--timeout 3 --call 'f(cells, mark)'");
    assert_eq!(report["fault"]["kind"], "timeout");
    assert_eq!(report["as_o"], ttt("check --json test-bot first", "").json()["as_o"]);
}

#[test]
fn a_class_gets_a_row_and_a_report_each() {
    if !is_installed("python3") {
        return;
    }
    let folder =
        Folder::new().with("=1+1.py", FIRST).with("typo.py", "def first(:").with("other.py", "");
    let grade = |flags| {
        folder.ttt(&format!("grade {flags} --call first =1+1.py typo.py lost.py other.py"), "")
    };
    assert_snapshot!(
        format!("{}\n{}", grade("--reports out"), grade("--reports out --csv --jobs 1"))
            .replace('\\', "/")
    );
    assert_eq!(fs::read_dir(folder.path("out")).unwrap().count(), 8);
    assert!(folder.read("out/1_1.py.txt").starts_with("beatable: first in "));
}

#[test]
fn run_says_how_each_file_is_started() {
    let folder = Folder::new().with("perfect", "");
    let run = folder.ttt("grade --json --run 'test-bot {}' perfect", "");
    assert_eq!(
        (run.code, &run.json()["file"], &run.json()["verdict"]),
        (0, &"perfect".into(), &"perfect".into())
    );
}
