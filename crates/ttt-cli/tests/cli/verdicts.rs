//! Programs that could earn a wrong verdict, and the right one for each.

use serde_json::{Value, json};

use crate::run::{Folder, Run, is_installed, ttt};

/// The test game in C, with these hooks defined.
pub fn c_game(hooks: &[(&str, &str)]) -> String {
    let defined = hooks.iter().map(|(name, code)| ["#define ", name, " ", code, "\n"].concat());
    defined.collect::<String>() + include_str!("../programs/noughts.c")
}

fn run(flags: &str, hooks: &[(&str, &str)]) -> Run {
    Folder::new().with("game.c", c_game(hooks)).ttt(&format!("check {flags} game.c"), "")
}

fn check(flags: &str, hooks: &[(&str, &str)]) -> Value {
    run(&format!("--json {flags}"), hooks).json()
}

/// The verdict, and the kind of the first fault.
pub fn outcome(report: &Value) -> String {
    let kind = report["fault"]["kind"].as_str().unwrap_or_default();
    format!("{} {kind}", report["verdict"].as_str().unwrap()).trim().to_owned()
}

pub const COMPUTER: (&str, &str) = ("SETUP", "machine = 'O'");
/// A computer that takes the first empty square. It lets fewer games happen than a perfect one.
pub const NAIVE: (&str, &str) = ("SETUP", "machine = 'O', careless = 1");
/// A game with this fault is checked soonest, and still has to be played to each kind of ending.
pub const WRONG_WINNER: (&str, &str) = ("RESULT", r#"printf("%c has won\n", other(mark))"#);

#[test]
fn a_program_that_fails_where_it_could_win_has_not_won() {
    for (failure, expected) in [
        ("exit(3)", "broken crash"),
        ("puts(\"Error\"), exit(1)", "broken crash"),
        ("puts(\"Let me see\"), pause()", "broken timeout"),
        ("puts(\"I win\"), exit(0)", "beatable"),
    ] {
        let think = format!("if (can_win) {failure}");
        let flags = if expected.ends_with("timeout") { "--timeout 1" } else { "" };
        let report = check(flags, &[NAIVE, ("THINK", &think)]);
        assert_eq!(outcome(&report), expected, "{failure}");
    }
}

#[test]
fn the_wrong_winner_is_caught_by_mark_number_or_name_and_in_any_language() {
    let numbered = r#"printf("Player %d to move\nSquare? ", 1 + (mark == 'O'))"#;
    for result in [
        r#"printf("Gana %c\n", other(mark))"#,
        r#"printf("Well done, player %d is our winner today\n", 1 + (mark == 'X'))"#,
        r#"puts("Player 2 wins")"#,
        r#"printf("Zorp %c\n", three(2, 2) ? other(mark) : mark)"#,
    ] {
        let report = check("--two-players", &[("PROMPT", numbered), ("RESULT", result)]);
        assert_eq!(outcome(&report), "broken wrong-result", "{result}");
    }
}

#[test]
fn unknown_words_beside_the_losers_name_are_quoted_and_not_judged() {
    let result = ("RESULT", r#"printf("Zorp %c\n", other(mark))"#);
    let run = run("--two-players", &[result]);
    for words in ["Zorp O", "may name the loser", "unknown  result", "pass     wins"] {
        run.assert_refused(words);
    }
}

#[test]
fn chance_from_the_clock_is_seen_and_the_real_conversation_is_shown() {
    let think = ("THINK", "srand(time(0)), careless = rand() % 20 == 0");
    let report = run("--console", &[COMPUTER, think]);
    assert!(report.out.starts_with("beatable"), "{report}");
    assert!(report.out.contains("uses chance") && report.out.contains("X has won"), "{report}");
}

#[test]
fn the_best_level_gives_the_verdict_and_a_fault_at_any_level_counts() {
    let levels = |menu: &str, strong: char, think: &str| {
        let setup = format!("machine = 'O', careless = ask(\"{menu}\") != '{strong}'");
        check("--console", &[("SETUP", &setup), ("THINK", think)])
    };
    for (menu, strong) in [("1. Zip  2. Zap  3. Zup ", '2'), ("Easy or hard? (E/H) ", 'E')] {
        let report = levels(menu, strong, "");
        assert_eq!(json!([report["verdict"], report["answers"]]), json!(["perfect", [strong]]));
    }
    let crashing = levels("1. Easy  2. Hard ", '2', "if (careless) abort()");
    assert_eq!(
        json!([outcome(&crashing), crashing["fault"]["lines"][0]]),
        json!(["broken crash", "1"])
    );
}

#[test]
fn a_computer_that_lets_either_side_start_is_judged_by_its_weaker_side() {
    let setup =
        "machine = ask(\"Will you begin? (y/n) \") == 'y' ? 'O' : 'X', careless = machine == 'X'";
    let report = check("--console", &[("SETUP", setup)]);
    assert_eq!(json!([report["verdict"], report["as_o"]["losses"]]), json!(["beatable", 0]));
    assert_eq!(outcome(&check("--as o", &[("SETUP", setup)])), "perfect");
}

const LACKS_A_FILE: &str = r#"fopen("tune.wav", "r"), perror("tune.wav"), exit(1)"#;

#[test]
fn a_missing_file_in_some_games_hides_no_fault_in_others() {
    let result =
        |named| format!("if (mark == 'O') {LACKS_A_FILE}; else printf(\"%c wins\\n\", {named})");
    assert_eq!(outcome(&check("", &[("RESULT", &result("'O'"))])), "broken wrong-result");
    let run = run("", &[("RESULT", &result("'X'"))]);
    for words in ["No such file", "pass     builds"] {
        run.assert_refused(words);
    }
}

#[test]
fn a_weak_level_gives_no_verdict_while_another_cannot_be_played() {
    let setup = "machine = 'O', careless = ask(\"1. Zip  2. Zap \") == '1'";
    let think = format!("if (!careless && can_win) {LACKS_A_FILE}");
    run("", &[("SETUP", setup), ("THINK", &think)]).assert_refused("No such file");
}

#[test]
fn each_player_may_be_asked_for_a_name_and_a_mark_in_the_same_words() {
    let setup = r#"for (int n = 0; n < 2; n++) ask("Nom du joueur : "), ask("Symbole : ")"#;
    assert_eq!(
        check("", &[("SETUP", setup), WRONG_WINNER])["answers"],
        json!(["Ada", "X", "Max", "O"])
    );
}

#[test]
fn a_python_game_may_be_a_package_and_its_parts_are_known_despite_a_syntax_error() {
    if !is_installed("python3") {
        return;
    }
    let folder = |main| {
        let parts = Folder::new().with("work/game/marks.py", "MARKS = 'X', 'O'");
        parts.with("work/game/__main__.py", format!("from game.marks import MARKS\n{main}"))
    };
    folder("raise SystemExit(MARKS[0] * 3)").ttt("check work", "").assert_refused("XXX");
    assert_eq!(outcome(&folder("if MARKS").ttt("check --json work", "").json()), "broken compile");
}

#[test]
fn a_stray_file_with_a_syntax_error_is_not_taken_for_the_game() {
    let folder =
        Folder::new().with("work/window.c", "int main() {}").with("work/notes.c", "int a = ;");
    folder.ttt("check work", "").assert_refused("neither asks for a move");
}

#[test]
fn a_game_of_the_other_kind_gets_no_verdict() {
    run("--two-players", &[COMPUTER]).assert_refused("--console");
    run("--two-players", &[("SETUP", "machine = 'X'")]).assert_refused("--console");
    run("--console", &[]).assert_refused("--two-players");
}

#[test]
fn a_wait_for_input_may_have_a_long_timeout() {
    let wait = "printf(\"Square? \"), fflush(stdout), \
        select(1, &(fd_set){{1}}, 0, 0, &(struct timeval){600})";
    let report = check("", &[("PROMPT", wait), WRONG_WINNER]);
    assert_eq!(outcome(&report), "broken wrong-result");
}

#[test]
fn words_in_the_source_and_names_of_files_decide_nothing() {
    let folder = Folder::new()
        .with("typo.c", "int main( { puts(\"out of memory: No such file\"); }\n")
        .with("test/GAME.C", c_game(&[("SETUP", "int *class = malloc(4)"), WRONG_WINNER]))
        .with("test/rules.c", "/* See main() for the game. */ int rules;\n");
    let typo = folder.ttt("check --json --console typo.c", "").json();
    assert!(typo["fault"]["stderr"].as_str().unwrap().starts_with("typo.c:1:"), "{typo}");
    assert_eq!(outcome(&folder.ttt("check --json test", "").json()), "broken wrong-result");
}

#[test]
fn a_compilers_message_begins_at_its_first_error() {
    if !is_installed("c++") {
        return;
    }
    let source = "#include <iostream>\nstruct Cell {};\nint main() { std::cout << Cell(); }\n";
    let run = Folder::new().with("game.cpp", source).ttt("check --console game.cpp", "");
    assert!(run.code == 2 && run.err.lines().nth(1).unwrap().starts_with("  game.cpp:3:"), "{run}");
}

#[test]
fn a_standard_header_may_be_left_out_and_an_unknown_name_is_no_fault() {
    run("", &[("SETUP", "_setmode(1, _O_TEXT)")]).assert_refused("_O_TEXT");
    if is_installed("c++") {
        let source = "int limit = INT_MAX;\n".to_owned() + &c_game(&[WRONG_WINNER]);
        let run = Folder::new().with("game.cpp", source).ttt("check --json game.cpp", "");
        assert_eq!(outcome(&run.json()), "broken wrong-result");
    }
}

#[test]
fn a_programs_own_header_may_be_included_in_angle_brackets() {
    let source =
        "#include <side.h>\n".to_owned() + &c_game(&[("SETUP", "mark = SIDE"), WRONG_WINNER]);
    let folder = Folder::new().with("game.c", source).with("side.h", "#define SIDE 'O'\n");
    assert_eq!(outcome(&folder.ttt("check --json game.c", "").json()), "broken wrong-result");
}

#[test]
fn a_file_that_it_leaves_is_there_for_its_next_start() {
    let setup = r#"machine = 'O', careless = 1; if (fopen("score", "r")) abort(); fclose(fopen("score", "w"))"#;
    let report = check("--points wins=2,again=1", &[("SETUP", setup)]);
    assert_eq!(
        json!([
            outcome(&report),
            report["fault"]["criterion"],
            report["points"],
            report["complete"]
        ]),
        json!(["broken crash", "again", 2, true])
    );
}

#[test]
fn a_function_is_not_blamed_for_a_score_or_for_a_name_that_was_never_loaded() {
    if !is_installed("python3") {
        return;
    }
    let score = "
def value(cells):
    lines = [[cells[int(at)] for at in line] for line in '012 345 678 036 147 258 048 246'.split()]
    return sum((line.count('X') == 2) - (line.count('O') == 2) for line in lines if None in line) // 2
";
    let late = "def move(board): return later\ninput()\nlater = 4\n";
    let folder = Folder::new().with("score.py", score).with("late.py", late);
    folder.ttt("check --call 'value(cells)' score.py", "").assert_refused("returns a score");
    folder.ttt("check --call move late.py", "").assert_refused("`later`");
    let typo = folder.with("typo.py", "def move(board): return latr\n");
    assert_eq!(outcome(&typo.ttt("check --json --call move typo.py", "").json()), "broken crash");
}

#[test]
fn a_call_sees_each_global_as_it_is_by_then() {
    if !is_installed("python3") {
        return;
    }
    let source = "pick = None\ndef search(cells):\n    global pick\n    pick = cells.index(None)\n";
    let run = Folder::new()
        .with("ai.py", source)
        .ttt("check --json --call 'search(cells) or pick' ai.py", "");
    assert_eq!(run.json()["as_o"], ttt("check --json test-bot first", "").json()["as_o"]);
}

#[test]
fn a_crash_as_o_is_reported_after_a_timeout_as_x() {
    let bot = "read position mark; [ $mark = X ] && sleep 60; exit 3";
    let report =
        Folder::new().with("bot.sh", bot).ttt("check --json --timeout 1 sh bot.sh", "").json();
    assert_eq!(
        json!([report["faults"][0]["kind"], report["faults"][1]["kind"]]),
        json!(["timeout", "crash"])
    );
}

#[test]
fn a_fault_that_needs_the_earlier_questions_lists_them() {
    let report = ttt("check --json test-bot tiring", "").json();
    assert_eq!(report["fault"]["lines"].as_array().unwrap().len(), 101);
}

#[test]
fn correct_may_be_required_and_time_limits_a_level() {
    assert_eq!(ttt("check --require correct random", "").code, 0);
    ttt("check --time 0.000001 --board 4x3 random", "").assert_refused("--time");
}

#[test]
fn a_cpp_game_is_linked_with_its_library() {
    if !is_installed("c++") {
        return;
    }
    let game = c_game(&[("SETUP", "std::cout << \"Hello\\n\""), WRONG_WINNER]);
    let folder = Folder::new().with("game.cpp", format!("#include <iostream>\n{game}"));
    assert_eq!(outcome(&folder.ttt("check --json game.cpp", "").json()), "broken wrong-result");
}
