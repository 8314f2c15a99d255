//! `grade` and `check` on programs as they are handed in.

use std::fs;

use serde_json::{Value, json};

use crate::run::{Folder, is_installed, ttt};

/// A game for two that lets a taken square be overwritten, and writes a file as it starts.
const PYTHON: &str = "
open('scores.txt', 'w')
cells = ['.'] * 9
for mark in 'XO' * 50:
    print('\\n'.join(' '.join(cells[at:at + 3]) for at in (0, 3, 6)))
    cells[int(input('Square: ')) - 1] = mark
";

const JAVA: &str = r#"package school.games;
public class Noughts {
    public static void main(String[] args) {
        char[] cells = ".........".toCharArray();
        java.util.Scanner in = new java.util.Scanner(System.in);
        for (int turn = 0; ; turn++) {
            System.out.print(new String(cells).replaceAll("...", "$0\n") + "Square: ");
            cells[in.nextInt() - 1] = "XO".charAt(turn % 2);
        }
    }
}"#;

fn rows(out: &str) -> Vec<Value> {
    out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn sources_and_folders_are_run_and_nothing_is_written_beside_them() {
    if !is_installed("python3") || !is_installed("javac") {
        return;
    }
    let folder = Folder::new().with("hw 1.java", JAVA).with("typo.java", "class {");
    fs::create_dir(folder.path("dan")).unwrap();
    let folder = folder.with("dan/play.py", "import helper").with("dan/helper.py", PYTHON);
    let run = folder.ttt("grade --json --two-players 'hw 1.java' typo.java dan", "");
    let kinds: Vec<_> = rows(&run.out).iter().map(|row| row["fault"]["kind"].clone()).collect();
    assert_eq!(kinds, ["illegal", "compile", "illegal"], "{run}");
    assert_eq!([".", "dan"].map(|name| fs::read_dir(folder.path(name)).unwrap().count()), [3, 2]);
}

#[test]
fn what_cannot_be_run_costs_only_its_own_row() {
    let long = format!("{}\u{9b}.xyz", "字".repeat(80));
    let folder = Folder::new().with(&long, "");
    for name in ["empty", "two"] {
        fs::create_dir(folder.path(name)).unwrap();
    }
    let folder = folder.with("two/a.py", "").with("two/b.rb", "");
    let run = folder.ttt(&format!("grade --json --reports out --console empty two {long}"), "");
    let rows = rows(&run.out);
    for (row, cause) in rows.iter().zip(["no program", "more than one program", "--run"]) {
        assert!(row["error"].as_str().unwrap().contains(cause), "{row}");
    }
    assert!(run.code == 1 && rows[2]["file"] == long && !run.out.contains('\u{9b}'), "{run}");
    assert_eq!(fs::read_dir(folder.path("out")).unwrap().count(), 3);
}

#[test]
fn opening_answers_are_found_or_read_from_a_file() {
    assert_eq!(ttt("check --json --console test-game names", "").json()["answers"], json!(["yes"]));
    let folder = Folder::new().with("names", "").with("names.answers", "\u{feff}no\r\nyes\r\n");
    let run = folder.ttt("grade --json --console --run test-game names names.answers", "");
    assert_eq!(run.json()["answers"], json!(["no", "yes"]));
}

#[test]
fn a_check_that_runs_out_of_time_says_how_far_it_got() {
    ttt("check --time 0.001 --console test-game numbers sleepy", "").assert_refused("--time");
    ttt("check --time 0.5 test-bot linger", "").assert_refused("--time");
}

#[test]
fn a_bot_that_is_started_again_is_not_blamed_when_the_time_runs_out() {
    let bot = "read position mark; [ -e answered ] && sleep 60; : > answered; echo $position $mark | test-bot first";
    let folder = Folder::new().with("bot.sh", bot);
    folder.ttt("check --time 0.9 sh bot.sh", "").assert_refused("--time");
}

#[test]
fn a_file_that_may_need_the_one_beside_it_is_not_called_broken() {
    if !is_installed("javac") {
        return;
    }
    let main = "class Main { public static void main(String[] args) { new Board(); } }";
    let folder = Folder::new();
    fs::create_dir(folder.path("ada")).unwrap();
    let folder = folder.with("ada/Main.java", main).with("ada/Board.java", "class Board {}");
    folder.ttt("check --console ada/Main.java", "").assert_refused("name their folder");
}

#[test]
fn a_folders_unit_tests_are_not_taken_for_its_program() {
    if !is_installed("python3") {
        return;
    }
    let folder = Folder::new();
    fs::create_dir(folder.path("dan")).unwrap();
    let main = format!("if __name__ == '__main__':{}", PYTHON.replace('\n', "\n    "));
    let folder = folder.with("dan/game.py", &main).with("dan/test_game.py", "import game");
    let run = folder.ttt("check --json --two-players dan", "");
    assert_eq!(run.json()["fault"]["kind"], "illegal");
}

#[test]
fn another_language_is_named_and_so_is_a_web_page() {
    let folder = Folder::new().with("Game.cs", "").with("go/main.go", "").with("page.html", "");
    for (path, name) in [("Game.cs", "C#"), ("go", "Go"), ("page.html", "web page")] {
        let run = folder.ttt(&format!("check {path}"), "");
        run.assert_refused(name);
        run.assert_refused("--run");
    }
}

#[test]
fn java_may_clear_the_screen_as_on_windows_and_have_unit_tests_beside_it() {
    if !is_installed("javac") {
        return;
    }
    let clear = r#"args) throws Exception {
        new ProcessBuilder("cmd", "/c", "cls").inheritIO().start().waitFor();"#;
    let folder = Folder::new().with("ann/Noughts.java", JAVA.replace("args) {", clear)).with(
        "ann/NoughtsTest.java",
        "import org.junit.Test; class NoughtsTest { char x = 'x', o = 'o'; }",
    );
    assert_eq!(folder.ttt("check --json ann", "").json()["fault"]["kind"], "illegal");
}

#[test]
fn an_unchecked_row_names_the_rules() {
    let run = ttt("grade --json --board 4x3 missing", "");
    assert_eq!(rows(&run.out)[0]["rules"]["width"], 4);
}

#[test]
fn a_classmates_file_does_not_excuse_a_syntax_error() {
    if !is_installed("javac") {
        return;
    }
    let folder = Folder::new().with("Ada.java", "class Ada {").with("Bob.java", "class Bob {}");
    let run = folder.ttt("check --json --console Ada.java", "");
    assert_eq!(run.json()["fault"]["kind"], "compile");
}

#[test]
fn a_folders_data_files_are_copied_from_every_level() {
    if !is_installed("python3") {
        return;
    }
    let folder = Folder::new();
    fs::create_dir_all(folder.path("dan/text")).unwrap();
    let game = format!("print(open('text/title.txt').read()){PYTHON}");
    let folder = folder.with("dan/game.py", &game).with("dan/text/title.txt", "Welcome");
    let run = folder.ttt("check --json --two-players dan", "");
    assert_eq!(run.json()["fault"]["kind"], "illegal");
}

#[test]
fn replies_that_would_fill_the_terminal_are_refused() {
    let command = format!("check --console --answer {} test-game names", "a".repeat(5000));
    ttt(&command, "").assert_refused("4 KiB");
}
