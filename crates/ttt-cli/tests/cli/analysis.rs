use insta::assert_snapshot;
use serde_json::json;

use crate::run::{Folder, transcript, ttt};

#[test]
fn each_kind_of_position_is_explained() {
    assert_snapshot!(transcript([
        "analyze",
        "analyze XX./OO./...",
        "analyze XX./O../...",
        "analyze X.O/.O./..X",
        "analyze X.O/.O./X.X",
        "analyze XOX/XOO/OX.",
        "analyze XOX/XOO/OXX",
        "analyze XXX/OO./...",
        "analyze --misere XX./OO./...",
        "analyze --misere XXX/OO./...",
        "analyze --line 4 .OXX./...X./...../.OXX./.OO..",
        "analyze --line 3 ..../.X../..../...O",
    ]));
}

#[test]
fn each_kind_of_mistake_is_explained() {
    assert_snapshot!(transcript([
        "review A1 B1 C3 C1 B2",
        "review 1 4 2 5 9",
        "review 5",
        "review --misere 5 1 2 3 8",
        "review --json A1 B1",
    ]));
}

#[test]
fn a_position_is_read_from_an_argument_or_from_stdin() {
    assert_eq!(ttt("analyze --json --X-O-X--", "").json()["position"], "..X/.O./X..");
    let utf16: Vec<u8> =
        "\u{feff}..X\r\n.O.\r\nX..\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(Folder::new().pipe("analyze --json -", utf16).json()["position"], "..X/.O./X..");
    Folder::new().pipe("analyze -", ".".repeat(2 << 20)).assert_refused("1 MiB");
}

#[test]
fn what_cannot_be_analysed_is_refused_with_the_cause() {
    let folder = Folder::new().with("boards.csv", "");
    for (args, cause) in [
        ("analyze 1,-1,0,0,0,0,0,0,0", "--cells"),
        ("analyze --cells 1,1,0", "differ"),
        ("analyze --jsno", "no option"),
        ("analyze boards.csv", "--file"),
        ("analyze --board 4 X../.../...", "--board"),
        ("review A1 B2 A1", "move 3"),
        ("review 142536", "move 6"),
        ("review missing.json", "missing.json"),
        ("review ,", "no moves"),
    ] {
        folder.ttt(args, "").assert_refused(cause);
    }
}

#[test]
fn solve_gives_a_value_and_a_move() {
    let solved = |args| {
        let json = ttt(&format!("solve --json {args}"), "").json();
        assert!(json["nodes"].is_u64() && json["seconds"].is_f64());
        json!([json["value"], json["move"]])
    };
    assert_eq!(solved("XX./OO./..."), json!(["win", "C1"]));
    assert_eq!(solved("--line 4 XXX../OO.../O..../...../....."), json!(["win", "D1"]));
    assert_eq!(solved("XXX/OO./..."), json!([null, null]));
}

#[test]
fn when_time_runs_out_nothing_is_guessed() {
    let run = |command| ttt(&format!("{command} --json --board 11 --time 0.05"), "");
    let solved = run("solve");
    let analysed = run("analyze");
    assert_eq!((solved.code, &solved.json()["value"]), (1, &json!("unknown")));
    assert_eq!(analysed.code, 0);
    let analysed = analysed.json();
    assert_eq!(
        json!([analysed["value"], analysed["plies"], analysed["best"]]),
        json!(["unknown", null, []])
    );
    let reviewed = &run("review F6").json()["moves"][0];
    assert_eq!(json!([reviewed["after"], reviewed["mistake"]]), json!(["unknown", null]));
}

#[test]
fn positions_lists_them_all_or_the_distinct_ones() {
    let rows = |args| ttt(args, "").out.lines().count();
    assert_eq!([rows("positions"), rows("positions --distinct --json")], [1 + 5478, 765]);
}

#[test]
fn gomoku_is_drawn_within_80_columns_and_can_be_read_back() {
    let moves = "H8 A1 I8 A3 J8 A5 K8 G8 A15 A7 L8";
    // Every move loses to the open four, and a blunder takes no time to prove.
    let rows = [".XXXX..........", "OOO............"].join("/") + &"/...............".repeat(13);
    let review = ttt(&format!("review --gomoku --time 0.001 '{moves}'"), "").out;
    let analysis = ttt(&format!("analyze {rows}"), "").out;
    let numbered = ttt("-2 --gomoku", "113 quit").out;
    for (out, note) in [(&review, "loss"), (&analysis, "|loss|"), (&numbered, "|225")] {
        assert!(out.contains(note) && out.lines().all(|line| line.chars().count() <= 80), "{out}");
    }
    let grid: Vec<_> = analysis.lines().skip(1).take(30).collect();
    let again = ttt(&format!("analyze --json '{}'", grid.join("\n")), "").out;
    assert!(again.contains(&rows), "{again}");
}
