use std::{
    io::{BufRead, BufReader, Write},
    process::Stdio,
};

use insta::assert_snapshot;

use crate::run::{Folder, Run, test_bot, ttt};

const CLEAN: &str = "x,x,x,b,o,o,b,b,b\nb,b,x,b,o,b,x,b,b\nx,o,x,x,o,o,o,x,x\n";
const POSITIONS: [&str; 3] = ["XXX/.OO/...", "..X/.O./X..", "XOX/XOO/OXX"];

fn label(content: impl Into<Vec<u8>>) -> Run {
    Folder::new().pipe("analyze --file -", content)
}

fn positions(run: &Run) -> Vec<&str> {
    run.out.lines().skip(1).map(|row| row.split(',').nth(1).unwrap()).collect()
}

#[test]
fn a_file_gives_the_same_labels_however_it_was_saved() {
    let utf16 =
        |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
    let around = |before, after| {
        CLEAN.lines().flat_map(|row| [before, row, after, "\n"]).collect::<String>()
    };
    let texts = [
        format!("\u{feff}{}", CLEAN.replace('\n', "\r\n")),
        CLEAN.replace('\n', "\r"),
        CLEAN.replace(',', ";").to_uppercase() + ";;;\n",
        CLEAN.replace(',', ", "),
        CLEAN.replace('b', ""),
        CLEAN.replace('x', "\"x\""),
        format!("Endgames,,,,,,,,,\n\n0,1,2,3,4,5,6,7,8\n{CLEAN}# end"),
        around("1,", ",\"a note; with, marks\""),
        around("", ",,,"),
        around("", ",\"a note\nof two lines\""),
        around("123456789;", ";0,5"),
        label(CLEAN).out,
    ];
    let encoded: [Vec<u8>; 3] = [
        utf16(&format!("\u{feff}{}", CLEAN.replace(',', "\t")), u16::to_le_bytes),
        utf16(CLEAN, u16::to_be_bytes),
        [b"Parties termin\xe9es\n", CLEAN.as_bytes()].concat(),
    ];
    for content in texts.map(String::into_bytes).into_iter().chain(encoded) {
        let run = label(content.clone());
        assert_eq!(
            (run.code, positions(&run)),
            (0, POSITIONS.into()),
            "{}",
            content.escape_ascii()
        );
    }
}

#[test]
fn a_bad_row_costs_only_that_row() {
    let long = "x".repeat(70_000);
    let rows = [
        "Games",
        "x,x,q,b,o,o,b,b,b",
        "X../.O./...",
        "\"a stray quote",
        "XX./.../...",
        &long,
        "1,0,0,0,-1,0,0,0,0",
        "x,b,b,b,o,b,b,b,b,x",
        "Total,,,,,,,,,",
        "2,x,o,,,,,,",
        "3,x,b,b,b,o,b,b,b,?",
        "X.../..../..../...O",
    ];
    assert_snapshot!(label(rows.join("\r\n")));
}

#[test]
fn a_header_says_which_fields_are_cells_and_a_gap_never_shifts_them() {
    let run = |flags: &str, content: &str| {
        let run = Folder::new().pipe(&format!("analyze --file - {flags}"), content);
        (positions(&run).join(" "), run.err.matches("error:").count())
    };
    let pandas = ",a,b,c,d,e,f,g,h,i,label\n0,1,0,0,0,-1,0,0,0,0,1\n1,,1,0,0,0,0,0,0,0,0\n";
    assert_eq!(run("--cells 1,-1,0", pandas), ("X../.O./...".to_owned(), 1));
    let blanks = "id,c1,c2,c3,c4,c5,c6,c7,c8,c9,to_move,\n1,,x,,,,,,,,o,\nTotal,,,,,,,,,,,\n";
    assert_eq!(run("", blanks), (".X./.../...".to_owned(), 1));
    let headless = "x,b,b,b,b,b,b,b,b,draw\nNA,b,b,b,o,b,b,b,b,x\n";
    assert_eq!(run("", headless), ("X../.../...".to_owned(), 1));
}

#[test]
fn json_rows_carry_their_line() {
    let run = Folder::new()
        .pipe("analyze --json --cells 1,-1,0 --file -", "# coded\n\n0,0,1.0,0,-1,0,1,0,0\n");
    let mut expected = ttt("analyze --json ..X/.O./X..", "").json();
    expected["line"] = 3.into();
    assert_eq!(run.json(), expected);
}

#[test]
fn a_file_without_a_board_is_refused() {
    ttt("analyze --file missing.csv", "").assert_refused("missing.csv");
    label("").assert_refused("no board");
    label("just,a,header\n").assert_refused("no board");
}

#[test]
fn each_row_is_answered_before_the_next_is_waited_for() {
    let folder = Folder::new();
    let mut command = folder.command("analyze --json --file -");
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for position in POSITIONS {
        writeln!(child.stdin.as_ref().unwrap(), "{position}").unwrap();
        assert!(answers.next().unwrap().unwrap().contains(position));
    }
    assert!(child.wait().unwrap().success());
}

#[test]
fn moves_are_graded_and_totalled() {
    let rows = "board;who;answer\nXO./XO./...;x;6\nXO./XO./...;x;2\nXO./XO./...;o;0\nXOO/X../...;x;4\nO../.../...;x;pass\n";
    let run = |flags| {
        Folder::new().pipe(&format!("analyze --file - --turn who --played 3 {flags}"), rows)
    };
    assert_snapshot!(format!("{}\n{}", run("--squares from-0"), run("--squares row-col-0").err));
}

#[test]
fn a_recorded_match_is_reviewed_and_no_name_is_a_formula() {
    let folder = Folder::new();
    std::fs::copy(test_bot(), folder.path("=bot")).unwrap();
    folder.ttt("match --games 2 --record games.csv first-empty '=bot bot.py'", "");
    let recorded = folder.read("games.csv");
    assert!(recorded.starts_with("x,o,moves,status\nfirst-empty,'=bot bot.py,A1 "), "{recorded}");
    assert!(recorded.contains("\n'=bot bot.py,first-empty,"));
    assert_snapshot!(folder.ttt("review --file games.csv", ""));
    folder.ttt("match --record games.csv easy easy", "").assert_refused("games.csv");
    assert_eq!(folder.read("games.csv"), recorded);
}

#[test]
fn a_refused_argument_is_echoed_without_its_control_characters() {
    for args in ["--level \x1b[2J\x07", "--\x07", "analyze --file a --columns 0-\x07,", "\x07"] {
        let run = ttt(&format!("--color always {args}"), "");
        assert!(
            run.code == 2 && !run.err.contains('\x07') && !run.err.contains("\x1b[2J"),
            "{run}"
        );
    }
}

#[test]
fn a_log_of_the_board_after_each_move_is_told_of_and_read_with_after() {
    let log = "board,row,col,player\n.../.X./...,1,1,X\n..O/.X./...,0,2,O\n..O/.X./..X,2,2,O\n";
    let run = |flags| {
        let args = format!("analyze --file - --played row,col --squares row-col-0 {flags}");
        Folder::new().pipe(&args, log)
    };
    assert_snapshot!(format!("{}\n{}", run("").err, run("--after --turn player")));
}

#[test]
fn the_advice_on_who_began_fits_all_the_rows() {
    let rows = "XO./.../...\nO../.../...\nOX./.../...\n";
    let stream = label(rows);
    assert_eq!((stream.code, positions(&stream)), (2, vec!["XO./.../...", "O../.../..."]));
    assert!(
        stream.err.contains("were read as X's turn") && !stream.err.contains("--first"),
        "{stream}"
    );
    let folder = Folder::new().with("rows.csv", rows);
    let file = folder.ttt("analyze --file rows.csv", "");
    assert_eq!((file.code, positions(&file)), (2, vec!["O../.../..."]));
    assert!(
        file.err.contains("line 1: it could be either player's turn; say whose with --turn"),
        "{file}"
    );
    assert_eq!(folder.ttt("analyze --file rows.csv --turn x", "").code, 0);
    assert_eq!(label("X../.../...\nXO./.../... X\n").err, "");
}

#[test]
fn a_finished_game_has_no_move_to_grade() {
    let run = Folder::new()
        .pipe("analyze --file - --played move", "board,move\nXXX/OO./...,-1\nXXX/OO./...,9\n");
    let grades: Vec<_> = run.out.lines().map(|row| row.rsplit(',').next().unwrap()).collect();
    assert_eq!(grades, ["grade", "", "illegal"]);
}

#[test]
fn a_game_is_reviewed_from_stdin_as_moves_or_as_a_saved_game() {
    let folder = Folder::new();
    folder.ttt("-2 --save game.json", "5\n9\n");
    let expected = ttt("review --json B2 C3", "").json();
    assert_eq!(folder.pipe("review --json -", "1: B2\n2: C3\n").json(), expected);
    assert_eq!(folder.pipe("review --json -", folder.read("game.json")).json(), expected);
}

#[test]
fn repeated_errors_and_rows_in_comments_are_counted() {
    let run =
        label("X../.../...\n# note\n#.X./.../...\n".to_owned() + &"XX./.../...\n".repeat(500));
    assert_eq!(run.err.matches("error:").count(), 11);
    assert!(run.err.contains("490 more rows") && run.err.contains("skipped 1 line that"), "{run}");
}

#[test]
fn a_record_is_reviewed_as_a_file_of_one_game_and_refused_as_a_file_of_many() {
    let folder = Folder::new().with("game.pgn", "[Event \"Lunch\"]\n\n1. b2 a2\n2. a1 1-0\n");
    assert_eq!(folder.ttt("review --json game.pgn", "").json()["moves"][2]["square"], "A1");
    let run = folder.ttt("review --file game.pgn", "");
    assert!(run.code == 2 && run.out.is_empty() && run.err.contains("ttt review FILE"));
}

#[test]
fn advice_names_the_game_that_fits() {
    let folder = Folder::new().with("games.csv", "game,moves\n1,31\n");
    folder.ttt("review h8g7g8g6f8a1", "").assert_refused("reads with --gomoku;");
    folder.ttt("review 56 63 37", "").assert_refused("--ultimate --squares board-cell");
    folder
        .ttt(&format!("analyze {}", ".".repeat(81)), "")
        .assert_refused("--ultimate for Ultimate");
    folder.ttt("review --file games.csv", "").assert_refused("--columns");
}
