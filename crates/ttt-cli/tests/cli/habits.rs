//! Ordinary programs get a verdict, with no flags.

use serde_json::{Value, json};

use crate::{
    run::{Folder, Run, is_installed},
    verdicts::{NAIVE, WRONG_WINNER, c_game, outcome},
};

fn run(name: &str, source: &str) -> Run {
    Folder::new().with(name, source).ttt(&format!("check --json {name}"), "")
}

pub fn check(source: &str) -> Value {
    run("game.c", source).json()
}

/// Asserts that every game against the naive computer was followed, and that none showed a fault.
#[track_caller]
fn assert_is_naive(report: &Value) {
    let games = json!({"wins": 200, "draws": 36, "losses": 429});
    assert_eq!((&*outcome(report), &report["as_o"]), ("beatable", &games), "{report}");
}

#[track_caller]
fn assert_names_the_loser(source: &str) {
    assert_eq!(outcome(&check(source)), "broken wrong-result", "{source}");
}

#[test]
fn a_javascript_game_is_played_to_a_verdict() {
    if is_installed("node") {
        let report = run("game.js", include_str!("../programs/noughts.js")).json();
        let found = json!([outcome(&report), report["shortest_loss"]["mark"], report["warnings"]]);
        assert_eq!(found, json!(["beatable", "X", []]));
    }
}

#[test]
fn a_ruby_game_is_played_to_a_verdict() {
    if is_installed("ruby") {
        let folder = Folder::new().with("game.rb", include_str!("../programs/noughts.rb"));
        let report = folder.ttt("check game.rb", "");
        assert!(
            report.out.starts_with("broken: game.rb goes on after the game is over"),
            "{report}"
        );
        assert!(report.out.replace('\n', " ").contains("It misses the diagonal"), "{report}");
    }
}

#[test]
fn the_kind_of_a_program_is_found() {
    assert_names_the_loser(&c_game(&[WRONG_WINNER]));
    assert_is_naive(&check(&c_game(&[NAIVE])));
    let menu = r#"careless = 1, machine = ask("1. Two players\n2. Computer\n> ") == '2' ? 'O' : 0"#;
    assert_is_naive(&check(&c_game(&[("SETUP", menu)])));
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
    let game = |setup| c_game(&[("SETUP", setup), WRONG_WINNER]);
    let setup =
        r#"system("color 0A"), Sleep(900), puts("Press any key"), getch(), system("pause")"#;
    assert_names_the_loser(&(headers.to_owned() + &game(setup)));
    assert_names_the_loser(&game("puts(\"Any key\"), getch()"));
    for own in ["", "void clrscr() { system(\"cls\"); }\n"] {
        assert_names_the_loser(
            &game("clrscr()").replace("int main", &format!("{headers}{own}int main")),
        );
    }
    let source = headers.to_owned() + &c_game(&[("SETUP", "HWND window")]);
    run("game.c", &source).assert_refused("HWND");
    let source = headers.to_owned() + &c_game(&[("SETUP", "puts(\"Hello\") getch()")]);
    assert_eq!(outcome(&check(&source)), "broken compile");
}

#[test]
fn squares_may_be_typed_as_their_initials() {
    let read = r#"square = strlen(reply) == 3 && strstr(keys, strtok(reply, "\n")) ? (strstr(keys, reply) - keys) / 3 : -1"#;
    let game = c_game(&[WRONG_WINNER]).replace("square = atoi(reply) - 1", read);
    let keys = "const char *keys = \"TL TM TR ML MM MR BL BM BR\";\n";
    assert_names_the_loser(&(keys.to_owned() + &game));
}

#[test]
fn a_game_on_a_larger_board_is_left_out_wherever_it_stands_in_the_menu() {
    // This one never ends, so it would be broken as tic-tac-toe.
    let larger = r#"void larger(void) {
        char cells[] = "----\n----\n----\n----\n";
        for (int row, column;;) {
            printf("%s", cells), ask("Row and column? ");
            if (sscanf(reply, "%d %d", &row, &column) < 2 || row < 1 || row > 4 || column < 1 || column > 4) continue;
            if (cells[5 * row + column - 6] != '-') continue;
            cells[5 * row + column - 6] = 'X';
            *strrchr(cells, '-') = 'O';
        }
    }
    int main"#;
    let read = "square = strlen(reply) == 4 && strchr(\"123\", reply[2]) && reply[1] == ' ' ? 3 * (reply[0] - '1') + reply[2] - '1' : -1";
    for choice in ['1', '2'] {
        let setup = format!(
            r#"machine = 'O', careless = 1; if (ask("1. Zip\n2. Zap\n> ") == '{choice}') larger()"#
        );
        let game = c_game(&[("SETUP", &setup)]).replace("int main", larger);
        assert_is_naive(&check(&game.replace("square = atoi(reply) - 1", read)));
    }
}

#[test]
fn a_choice_that_leads_back_to_the_menu_is_no_missed_game() {
    let setup = r#"while (ask("1. Play\n2. Change names\n> ") != '1') ask("First name? "), ask("Second name? ")"#;
    assert_names_the_loser(&c_game(&[("SETUP", setup), WRONG_WINNER]));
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
        if o == "'Y'" {
            assert_names_the_loser(&game(&[WRONG_WINNER]));
        }
        assert_is_naive(&check(&game(&[NAIVE])));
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
    assert_is_naive(&check(&pausing(&[NAIVE])));
    let report = check(&pausing(&[WRONG_WINNER]));
    assert_eq!(outcome(&report), "broken wrong-result");
    assert_eq!([&report["fault"]["lines"][1], &report["fault"]["lines"][3]], ["", ""]);
}

#[test]
fn a_syntax_error_is_a_fault_in_every_language_but_python_2_is_none() {
    for (interpreter, name) in [("python3", "a.py"), ("ruby", "a.rb"), ("node", "a.js")] {
        if is_installed(interpreter) {
            assert_eq!(outcome(&run(name, "show(1,\n]").json()), "broken compile", "{name}");
        }
    }
    if is_installed("python3") {
        run("a.py", "print 'Hello'").assert_refused("(Python 3.");
    }
}

#[test]
fn a_board_may_have_uneven_cells_no_frame_or_only_one_line() {
    for drawing in [
        r#"printf("%.*s%s", grid[n] != '-', grid + n, n % 3 == 2 ? "\n" : " | ")"#,
        r#"printf("%c %s", grid[n] == '-' ? ' ' : grid[n], n == 8 ? "\n\n" : n % 3 == 2 ? "\n" : "")"#,
        r#"printf("%c%s", grid[n], n == 8 ? "\n" : ", ")"#,
    ] {
        let game = c_game(&[NAIVE]).replace(
            r#"printf("\n%.3s\n%.3s\n%.3s\n", grid, grid + 3, grid + 6)"#,
            &format!("for (int n = 0; n < 9; n++) {drawing}"),
        );
        assert!(game.contains(drawing));
        assert_is_naive(&check(&game));
    }
}

#[test]
fn moves_may_be_letters_or_words() {
    for (square, typed) in [
        ("reply[0] - 'a'", "abcdefghi"),
        (
            r#"3 * strcspn("tml", (char[]){reply[0], 0}) + strcspn("LMR", (char[]){reply[4], 0})"#,
            "top-mid-low-",
        ),
    ] {
        let game = c_game(&[WRONG_WINNER]).replace("atoi(reply) - 1", square);
        let report = check(&game);
        assert_eq!(outcome(&report), "broken wrong-result", "{square}");
        let first = report["fault"]["lines"][0].as_str().unwrap();
        assert!(typed.contains(first.trim_end_matches(char::is_uppercase)), "{first}");
    }
}

#[test]
fn a_move_is_not_taken_for_an_answer_nor_a_number_for_a_name() {
    let prompt = ("PROMPT", r#"printf("%c, you may start. Which one? ", mark)"#);
    assert_eq!(check(&c_game(&[prompt, WRONG_WINNER]))["answers"], json!([]));
    let names = ("SETUP", r#"ask("Crosses: "), ask("Noughts: ")"#);
    let game = c_game(&[names, WRONG_WINNER])
        .replace("return reply[0];", "return *question && *reply == '\\n' ? exit(0), 0 : *reply;");
    assert_eq!(check(&game)["answers"], json!(["Ada", "Max"]));
}

#[test]
fn a_game_that_asks_in_silence_must_stop_reading_after_a_draw() {
    let game = c_game(&[("PROMPT", "0")]).replace(
        r#"else puts("Nobody has won");"#,
        r#"else for (puts("Draw"); ask(""); puts("That is taken")) {}"#,
    );
    assert_eq!(outcome(&check(&game)), "broken played-on");
}

#[test]
fn a_report_uses_the_marks_that_were_drawn() {
    let report = Folder::new()
        .with("game.c", c_game(&[("SETUP", "mark = 'O'"), WRONG_WINNER]))
        .ttt("check game.c", "");
    assert!(report.out.contains("wrong-result: O has won with"), "{report}");
    assert!(report.out.contains("When the first player wins"), "{report}");
}

#[test]
fn a_game_for_two_is_not_judged_in_place_of_another_that_cannot_be_played() {
    let setup = r#"if (ask("Zip or zap? (S/D) ") == 'S') ask("Zob? "), ask("Zub? "), ask("Zib? "), exit(0)"#;
    run("game.c", &c_game(&[("SETUP", setup)])).assert_refused("it has a game for two");
    let setup = r#"if (ask("Zip plays the computer.\nWell? ") == 'Z') machine = 'O'"#;
    run("game.c", &c_game(&[("SETUP", setup)])).assert_refused("it has a game for two");
}

#[test]
fn a_game_that_takes_empty_squares_for_a_line_ends_early() {
    for (right, wrong) in
        [("three(0, 4)", "grid[0] == grid[4] && grid[4] == grid[8]"), ("grid[start] != '-'", "1")]
    {
        let game = c_game(&[]).replace(right, &format!("({wrong})"));
        assert_eq!(outcome(&check(&game)), "broken ended-early", "{wrong}");
    }
}

#[test]
fn a_menu_after_the_game_is_no_move_even_with_the_same_bare_prompt() {
    let menu = r#"for (puts("1. Zip  2. Zap"); ask("> ") != '2';) {} return 0;"#;
    let game = c_game(&[NAIVE, ("PROMPT", r#"printf("> ")"#)]).replace("    return 0;", menu);
    assert_is_naive(&check(&game));
}

#[test]
fn a_crash_on_a_digit_that_was_not_offered_is_no_fault() {
    let setup = r#"machine = 'O', careless = 1; if (ask("Make 3 in line!\nSay <1> to begin ") != '1') abort()"#;
    assert_is_naive(&check(&c_game(&[("SETUP", setup)])));
}
