//! Files in every shape that is read, and what must never be misread.

use proptest::{prelude::*, sample::select, test_runner::RngSeed};
use ttt_ai::Rng;
use ttt_core::{Board, Mark, Position};

use super::{Column, ColumnOptions, FileError, Positions, Rows, Turn};
use crate::notation::{GameReader, PartialRules, PositionReader, Style, tests};

const CODES: Option<&str> = Some("1,-1,0");
const NINE: &str = "TL,TM,TR,ML,MM,MR,BL,BM,BR";

/// Each row's line, and its position with the mark to move, or `None` if it is reported.
fn read(text: &str, codes: Option<&str>) -> Result<Vec<(u64, Option<String>)>, FileError> {
    let reader = PositionReader::new(PartialRules::default(), codes.map(tests::codes));
    let mut positions = Positions::new(reader, Turn::Unstated);
    let open =
        |positions: &Positions| Rows::settle(positions, &ColumnOptions::default(), text.as_bytes());
    positions.survey(open(&positions)?)?;
    let mut rows = open(&positions)?;
    let mut read = Vec::new();
    while let Some((line, row)) = rows.next(&positions)? {
        let board = |row: Result<_, _>| {
            positions.read(&row.ok()?).ok().map(|board| format!("{board} {}", board.turn()))
        };
        read.extend(row.map(board).map(|board| (line, board)));
    }
    Ok(read)
}

#[track_caller]
fn assert_reads(text: &str, codes: Option<&str>, expected: &[&str]) {
    let rows = read(text, codes).unwrap_or_else(|error| panic!("{text}: {error:?}"));
    let rows: Vec<_> = rows.iter().map(|(_, board)| board.as_deref().unwrap_or("bad")).collect();
    assert_eq!(rows, expected, "{text}");
}

#[test]
fn a_board_with_a_typo_is_not_replaced_by_the_next_one_on_its_line() {
    let text = "X../.../...\nXq./.../...,XO./.../...";
    assert_reads(text, None, &["X../.../... O", "bad"]);
    assert_reads(
        "Xq./.../...,XO./.../...\nX../.../...,XO./.../...",
        None,
        &["bad", "X../.../... O"],
    );
}

#[test]
fn a_lone_row_is_read_in_every_shape() {
    for line in [",,,,,,,,", "0,,,,,,,,,", ",,,,,,,,,draw", "123456789", "---------"] {
        assert_reads(line, None, &[".../.../... X"]);
    }
    for line in [
        "123456789,X...O....",
        "1, \"X../.O./...\", a",
        "(1),X../.O./...",
        "box-12345,X../.O./...",
        "X,.,./.,O,./.,.,.",
        "3,\"x,b,b,b,o,b,b,b,b\"",
        "X...O....,,,,,,,,,,",
        "X../.O./...,XX./.O./...",
        "X...O....,x,b,b,b,o,b,b,b,b",
        "x,b,b,b,o,b,b,b,b,,,,,,,,,,,,",
        "7 x b b b o b b b b draw",
        "['X', None, None, None, 'O', None, None, None, None],",
        "\"a note\nof two lines\",X../.O./...",
        "\"X..\n.O.\n...\",draw",
        r#"{"input": {"grid": "X..\n.O.\n..."}, "id": 1}"#,
    ] {
        assert_reads(line, None, &["X../.O./... X"]);
    }
}

#[test]
fn a_line_above_the_rows_is_a_title_only_if_it_lacks_their_shape() {
    let titles = [
        "",
        "  ",
        ";;;",
        "# x,x,x",
        ",,,,,,,,,,,",
        "Positions",
        "1,2,3,4,5,6,7,8,9",
        "a,b,c,d,e,f,g,h,i",
        "Results,2026,,,,,,,,",
        "Made 12/25/2026",
        "2026-12-25",
        "sep=;",
        "2024,Boards,,,,,,,,,",
        "The final position",
        "@attribute tl {b,o,x}",
    ];
    let bad = [
        "X../.O./..",
        "X../.Q./...",
        "XEEEEEEEE",
        "x,o,b,b,b,b,b,b",
        "1,2,X,4,O,6,7,8,9,a",
        "102000000",
        "x,NA,NA,NA,o,NA,NA,NA,NA",
        "e,e,e,e,e,e,e,e,e",
        "7,[0 1 2 0 0 0 0 0 0]",
    ];
    for row in ["X../.O./...", "x,b,b,b,o,b,b,b,b"] {
        for title in
            titles.iter().filter(|title| row.contains(',') || !title.starts_with(['1', ',', ';']))
        {
            assert_reads(&format!("{title}\n{row}"), None, &["X../.O./... X"]);
        }
        for line in bad {
            assert_reads(&format!("{line}\n{row}"), None, &["bad", "X../.O./... X"]);
        }
    }
    assert_reads("id,cells\n1,unknown\n2,X../.O./...", None, &["bad", "X../.O./... X"]);
}

#[test]
fn headings_name_the_board_and_give_its_order() {
    for (header, row) in [
        ("A1,A2,A3,B1,B2,B3,C1,C2,C3", "0,0,0,1,0,0,0,0,0"),
        ("r0c0,r1c0,r2c0,r0c1,r1c1,r2c1,r0c2,r1c2,r2c2", "0,0,0,1,0,0,0,0,0"),
        ("BL,BM,BR,ML,MM,MR,TL,TM,TR,won", "0,0,0,0,0,0,0,1,0,0"),
        ("won,c0,c1,c2,c3,c4,c5,c6,c7,c8", "0,0,1,0,0,0,0,0,0,0"),
        ("# c0 c1 c2 c3 c4 c5 c6 c7 c8 won", "0 1 0 0 0 0 0 0 0 0"),
        (",a,b,c,d,e,f,g,h,i,label", "0,0,1,0,0,0,0,0,0,0,0"),
        ("next_board,board", "100000000,010000000"),
        ("state,cells", "ongoing,010000000"),
        (&format!("target,{NINE}"), "\"[1,0,0,0,0,0,0,0,0]\",0,1,0,0,0,0,0,0,0"),
    ] {
        assert_reads(&format!("{header}\n{row}"), CODES, &[".X./.../... O"]);
    }
}

#[test]
fn a_typo_in_the_board_never_hands_it_to_another_column() {
    assert_reads(
        "next,board\nX../.../...,..q/.../...\nXO./.../...,X../.../...",
        None,
        &["bad", "X../.../... O"],
    );
    let rows = "x,b,b,b,b,b,b,b,o,o\nq,x,x,b,o,o,b,b,b,x";
    assert!(matches!(read(rows, None), Err(FileError::Ambiguous { .. })));
    let gap = "0,1,0,0,0,-1,0,0,0,0\n1,,1,0,0,0,0,0,0,0";
    assert!(matches!(read(gap, CODES), Err(FileError::Ambiguous { .. })));
    let typo = "q,b,b,b,b,b,b,b,b,x\n".to_owned() + &"o,x,b,b,x,b,b,b,b,x\n".repeat(4);
    assert_reads(
        &typo,
        None,
        &["bad", "OX./.X./... O", "OX./.X./... O", "OX./.X./... O", "OX./.X./... O"],
    );
    assert_reads(
        "x,b,b,b,b,b,b,b,b,draw\nNA,b,b,b,o,b,b,b,b,x\nx,b,b,b,b,b,b,b,o",
        None,
        &["X../.../... O", "bad", "bad"],
    );
    assert_reads(
        &format!("{NINE},won\nx,b,b,b,b,b,b,b,b,o\nx,b,b,b,b,b,b,b,o"),
        None,
        &["X../.../... O", "bad"],
    );
}

#[test]
fn a_column_of_marks_says_whose_turn_it_is_and_a_count_does_not() {
    let marks = "board,turn\nXO./.../...,o\nO../.../...,\nXO./.../...,\nX../.../...,x";
    assert_reads(marks, None, &["XO./.../... O", "O../.../... X", "bad", "bad"]);
    assert_reads("board,turn\nXO./.../...,3", None, &["XO./.../... X"]);
    let odd_first = "board,turn\nXO./.../...,?\nXO./.../...,7\nXO./.../...,O";
    assert_reads(odd_first, None, &["bad", "bad", "XO./.../... O"]);
}

#[test]
fn a_count_is_told_from_the_players_even_where_both_are_numbers() {
    let codes = Some("1,2,0");
    let counted = "board,turn\n120000000,2\n121000000,3\n100000000,1";
    assert_reads(counted, codes, &["XO./.../... X", "XOX/.../... O", "X../.../... O"]);
    let players = "board,turn\n120000000,2\n120200000,1\n120210000,2\n122110020,1";
    assert_eq!(read(players, codes).unwrap()[0].1.as_deref(), Some("XO./.../... O"));
}

#[test]
fn a_spreadsheets_error_value_starts_no_comment() {
    let text = "name,board\n#N/A,X../.../...\n#DIV/0!,.X./.../...\n#2,..X/.../...";
    assert_reads(text, None, &["X../.../... O", ".X./.../... O"]);
}

#[test]
fn one_odd_line_changes_no_other() {
    let good = "X../.O./... X";
    for (text, expected) in [
        ("board,to_move\nXXX/OO./...,NA\nXO./.../...,O", &["XXX/OO./... O", "XO./.../... O"][..]),
        (
            "board,turn\nXO./.../...,O\nXO./.../...,0\nXO./.../...,O",
            &["XO./.../... O", "bad", "XO./.../... O"],
        ),
        (
            "{\"board\": \"X../.O./...\"}\n{\"board\": \"XO./.../...\", \"turn\": \"O\"}",
            &["bad", "XO./.../... O"],
        ),
        ("1,timeout\n2,X../.O./...", &["bad", good]),
        ("XYZ/.O./...\nX../.O./...\nX../.O./...,draw", &["bad", good, "bad"]),
        ("id,board\n1,X../.O./...\nid,board\n2,X../.O./...", &[good, good]),
        (&format!("{NINE},move\n,,,,,,,,,-\nx,b,b,b,o,b,b,b,b,3"), &["bad", good]),
        ("board\nX../.O./...\nboard\nX../.O./...", &[good, good]),
        (r#"{"q": NaN, "note": "NaN, ", "board": "X../.O./...", "r": [-Infinity]}"#, &[good]),
        ("Starting from .../.../...\nid,board\n1,X../.O./...", &[good]),
        ("1,X../.O./...,\"\n2,X../.O./...,\"", &[good, good]),
        ("id,V2,V3,V4,V5,V6,V7,V8,V9,V10\n1,X,.,.,.,O,.,.,.,.", &[good]),
        (&format!("{}X../.O./...", "# note\n".repeat(10_001)), &[good]),
    ] {
        assert_reads(text, None, expected);
    }
    let cells: Vec<_> =
        "X...O....".chars().zip(0..).map(|(cell, at)| format!("\"c{at}\": \"{cell}\"")).collect();
    assert_reads(&format!("{{{}}}\n{{\"error\": 1}}", cells.join(",")), None, &[good, "bad"]);
}

#[test]
fn once_o_has_begun_no_row_with_equal_counts_is_given_to_x() {
    let text = "XO./.../...\nX../.../...\nO../.../...\nXO./.../... X\nOOO/XX./X..";
    assert_reads(
        text,
        None,
        &["bad", "X../.../... O", "O../.../... X", "XO./.../... X", "OOO/XX./X.. X"],
    );
}

#[test]
fn a_json_document_is_read_item_by_item() {
    for document in [
        r#"["X..\/.O.\/...", "XX./.O./..."]"#,
        r#"[{"id": "a,\"]", "board": "X../.O./..."}, {"board": "XX./.O./..."}]"#,
        r#"[["X","","","","O","","","",""], [["X","X",null],[null,"O",null],[null,null,null]]]"#,
        r#"{"X   O    ": {"4": 0.5}, "XX  O    ": {"2": 1}}"#,
        r#"{"a": {"board": "X../.O./..."}, "b": {"board": "XX./.O./..."}}"#,
        r#"{"a": "X../.O./...", "b": "XX./.O./..."}"#,
        "{\n\"board\": \"X../.O./...\"\n}\n{\n\"board\": \"XX./.O./...\"\n}",
    ] {
        let spread = document.replace(", ", ",\r\n  ");
        let fenced = format!("```json\n{spread}\n```\n");
        for text in [
            document,
            &spread,
            &format!("// Boards\n{document}"),
            &fenced,
            &fenced.replace("\r\n", "\n").replace('\n', "\r"),
        ] {
            let expected = [(1, "X../.O./... X"), (2, "XX./.O./... O")]
                .map(|(line, board)| (line, Some(board.to_owned())));
            assert_eq!(read(text, None).unwrap(), expected, "{text}");
        }
    }
    let long = format!("[{}0]", r#""X../.O./...","#.repeat(9000));
    assert_eq!(read(&long, None).unwrap().last(), Some(&(9001, None)));
}

#[test]
fn a_file_that_is_not_read_gets_one_error_with_the_cause() {
    let one_hot = format!("{}1\n", "1,0,0,".repeat(9)).repeat(3);
    for (text, codes, cause) in [
        (&*one_hot, None, "OneHot"),
        (&one_hot, CODES, "OneHot"),
        (&"0,0,0,0,1,0,0,0,0,0\n".repeat(20_000), CODES, r#"["columns 1-9", "columns 2-10"]"#),
        ("a,b\nX../.../...,XO./.../...", None, r#"["column 1 (a)", "column 2 (b)"]"#),
        ("id,board\n1,\"[1, 0, 0, 0, 0, 0, 0, 0, 0]\"", None, "Numbers"),
        ("x,e,e,e,e,e,e,e,e", None, r#"Cell("e")"#),
        (&format!("x,o{}", ",b".repeat(23)), None, "CellCount(25, 9)"),
        ("id,board\n", None, "OnlyAHeader"),
        ("board,next\nX../.../...,1\nnext,board\n", None, "OtherOrder(3)"),
        (r#"{"board": {"0": "X../.O./...", "1": "X../.../..."}}"#, None, "InDocument"),
        (&format!("[{}]", [r#"".........""#; 9].join(",")), None, "BoardOrList"),
        ("[\n\"X../.O./...\",", None, "cut short"),
        (&format!("X../.../...\n1,{}@*", ["........."; 9].join("/")), None, "Ultimate"),
        (&["X.. ... ...\n".repeat(3).as_str(); 3].join("\n"), None, "Ultimate"),
        (&["X__ ___ ___\n___ ___ ___\n___ ___ ___\n"; 3].join("\n"), None, "Ultimate"),
        ("(;FF[4]GM[4];B[ee])", None, "Sgf"),
        (&vec![".".repeat(19); 19].join("/"), None, "TooLarge(19)"),
    ] {
        let refusal = format!("{:?}", read(text, codes).unwrap_err());
        assert!(refusal.contains(cause), "{text:.80}: {refusal}");
    }
}

#[test]
fn games_are_found_in_their_line_or_their_columns() {
    let read =
        |text: &str, columns: Option<std::ops::Range<usize>>| -> Result<Vec<String>, FileError> {
            let games = GameReader { rules: PartialRules::default(), style: Style::From1 };
            let columns = columns.map(|range| range.map(Column::At).collect());
            let options = ColumnOptions { columns, ..ColumnOptions::default() };
            let mut rows = Rows::settle(&games, &options, text.as_bytes())?;
            let mut read = Vec::new();
            while let Some((_, row)) = rows.next(&games)? {
                let game = games.read_row(&row.unwrap().unwrap());
                read.push(game.map_or("bad".to_owned(), |game| format!("{:?}", game.moves())));
            }
            Ok(read)
        };
    for (text, columns) in [
        ("My games\n1 1\n1,5", None),
        ("Round 1\nann,B2 B2 C3\nbob,A1 B2", Some(1..2)),
        ("id,moves\n1,B2,A1\n2,A1 B2", None),
        ("Move1,Move2,Move3,class\n1,1,?,x\n1,5,?,o", None),
        ("1,2,3,4,5\n1,1,,,\n1,5,,,", Some(0..5)),
        ("id,moves\n1,none\n2,\"[1, 5]\"", None),
        ("{\"moves\": [0]}\n{\"moves\": [\"A1\", \"B2\"]}", None),
        ("move1,move2,move3\n-1,1,5\n1,5,-1", None),
        ("m1,m2,m3,winner\n1,?,5,x\n1,5,,o", Some(0..3)),
    ] {
        assert_eq!(read(text, columns).unwrap(), ["bad", "[A1, B2]"], "{text}");
    }
    let by_contents = "game_id,history\n12,\"[1, 5, 9]\"\n13,[1]";
    assert_eq!(read(by_contents, None).unwrap(), ["[A1, B2, C3]", "[A1]"]);
    assert!(read("1\tB2 A3", None).is_err());
    assert!(read("id,game\n1,5 9", None).is_err());
    for text in ["B2\nA1\nC3", "game,player,square\n1,X,B2\n1,O,A1"] {
        assert!(format!("{:?}", read(text, None)).contains("OneMove"), "{text}");
    }
    for (text, cause) in [
        ("game,moves\n1,31\n2,7.0", "Count"),
        ("game,moves\n1,40", "Count"),
        ("159\n51", "Count"),
        ("moves,winning_line\n5,1-5-9", "Count"),
        ("[Event \"Lunch\"]\n1. b2 a2", "Records"),
        ("1. b2 a2 2. a1 c3\n3. c1 b1", "Records"),
        ("b2 a2 a1 c3\nc1 b1 a3 1-0", "Records"),
    ] {
        assert!(format!("{:?}", read(text, None)).contains(cause), "{text}");
    }
    assert_eq!(read("moves\n31", Some(0..1)).unwrap(), ["[C1, A1]"]);
    assert_eq!(read("id,moves\n1,31\n2,14253", None).unwrap()[0], "[C1, A1]");
    assert!(read("1 B2 C3\n2 A3 C1", None).is_err() && read("1,B2,C3", None).is_err());
    assert_eq!(read("[[1, 5, 9], [5, 1]]", None).unwrap(), ["[A1, B2, C3]", "[B2, A1]"]);
}

fn any_board() -> impl Strategy<Value = Board> {
    (0..10_usize, any::<u64>()).prop_map(|(moves, seed)| {
        let mut rng = Rng::new(seed);
        let next = |board: &Board| board.play(rng.pick(board.legal_moves())?).ok();
        std::iter::successors(Some(Board::new()), next).take(moves + 1).last().unwrap()
    })
}

/// Columns that have nothing to do with the board, though some look as if they had.
fn other_column(kind: u8, row: usize, codes: [&str; 3]) -> String {
    let scrambled = row.wrapping_mul(2_654_435_761) >> 7;
    match kind {
        0 => row.to_string(),
        1 => codes[scrambled % 3].to_owned(),
        2 => (scrambled % 9).to_string(),
        3 => ["yes", "no"][scrambled % 2].to_owned(),
        4 => String::new(),
        _ => "0.25".to_owned(),
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_schema_gives_the_right_rows_or_a_refusal(
        boards in prop::collection::vec(any_board(), 1..12),
        codes in select(&[["x", "o", "b"], ["X", "O", ""], ["1", "-1", "0"], ["1", "2", "0"]][..]),
        delimiter in select(&[",", ";", "\t", " "][..]),
        [before, after] in [prop::collection::vec(0..6_u8, 0..3), prop::collection::vec(0..6_u8, 0..3)],
        is_whole: bool,
        has_header: bool,
    ) {
        prop_assume!(delimiter != " " || !codes[2].is_empty() && !before.contains(&4) && !after.contains(&4));
        let mut lines = Vec::new();
        if has_header {
            let names = |side: &str, count| ["this", "that"][..count].iter().map(|name| format!("{side}_{name}")).collect::<Vec<_>>();
            let board = if is_whole { vec!["board".to_owned()] } else { (0..9).map(|at| format!("c{at}")).collect() };
            lines.push([names("left", before.len()), board, names("right", after.len())].concat().join(delimiter));
        }
        for (row, board) in boards.iter().enumerate() {
            let code = |square| codes[board.get(square).map_or(2, |mark| usize::from(mark == Mark::O))].to_owned();
            let cells: Vec<_> = board.rules().squares().iter().map(code).collect();
            let cells = if is_whole { vec![format!("\"{cells:?}\"").replace("\", \"", "|").replace(['[', ']', '"'], "")] } else { cells };
            let others = |kinds: &[u8]| kinds.iter().map(|&kind| other_column(kind, row, codes)).collect::<Vec<_>>();
            lines.push([others(&before), cells, others(&after)].concat().join(delimiter));
        }
        let text = lines.join("\n");
        let flag = codes.join(",");
        let Ok(rows) = read(&text, (codes[0] == "1").then_some(&flag)) else {
            assert!(!has_header || boards.iter().all(|board| *board == Board::new()), "{text}");
            return Ok(());
        };
        // Under a header, only an empty board may go unread, since it can look like an empty line.
        let marked = boards.iter().filter(|board| board.move_count() > 0).count();
        let read = rows.iter().filter(|(_, board)| board.is_some()).count();
        assert!(rows.len() >= marked && (!has_header || read >= marked), "{text}");
        for (line, board) in rows {
            let expected = boards[usize::try_from(line).unwrap() - 1 - usize::from(has_header)];
            assert!(board.is_none_or(|board| board.starts_with(&expected.to_string())), "line {line} of\n{text}");
        }
    }

    #[test]
    fn no_file_panics(text in "([XOxob0-2.,;|/ \t\"'#\\[\\]{}:é-]{0,30}\n|(board|turn|c1|x|o|b|,){0,20}\n){0,5}") {
        let rows = read(&text, None).unwrap_or_default();
        assert!(rows.len() <= text.lines().count());
    }
}
