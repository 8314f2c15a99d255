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
