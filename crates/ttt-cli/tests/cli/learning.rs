//! Puzzles for scripts, and the way in for a newcomer.

use std::collections::HashSet;

use serde_json::Value;

use crate::run::ttt;

fn puzzles(flags: &str) -> Vec<Value> {
    let run = ttt(&format!("puzzle --json --seed 1 {flags}"), "");
    run.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn puzzles_differ_and_have_the_quickest_wins_as_their_solutions() {
    let puzzles = puzzles("--board 4 --line 3 --count 12");
    assert_eq!(puzzles.iter().map(|puzzle| &puzzle["position"]).collect::<HashSet<_>>().len(), 12);
    for puzzle in puzzles {
        let position = puzzle["position"].as_str().unwrap();
        let analysis = ttt(&format!("analyze --json --line 3 {position}"), "").json();
        assert_eq!(
            (&puzzle["to_move"], &puzzle["solutions"]),
            (&analysis["to_move"], &analysis["best"])
        );
        assert_eq!(analysis["plies"], 2 * puzzle["win_in"].as_u64().unwrap() - 1);
    }
}

#[test]
fn a_seed_repeats_its_puzzles() {
    assert_eq!(
        puzzles("--ultimate --win-in 3 --count 3"),
        puzzles("--ultimate --win-in 3 --count 3")
    );
}

#[test]
fn too_few_puzzles_are_said_to_be_too_few() {
    ttt("puzzle --json --win-in 4", "").assert_refused("no puzzle with a win in exactly 4 moves");
    let run = ttt("puzzle --json --seed 1 --win-in 3 --count 1000", "");
    assert!(
        run.code == 2 && run.err.contains(&format!("only {} puzzles", run.out.lines().count()))
    );
}

#[test]
fn the_course_and_the_puzzles_need_a_terminal() {
    ttt("learn", "").assert_refused("terminal");
    ttt("puzzle", "").assert_refused("--json");
    ttt("learn --gomoku", "").assert_refused("classic game");
}

#[test]
fn the_short_help_fits_on_a_screen() {
    assert!((30..=50).contains(&ttt("-h", "").out.lines().count()));
}

#[test]
fn a_flag_that_is_written_as_a_command_gets_the_right_command() {
    ttt("tui", "").assert_refused("'ttt --tui'");
    ttt("Ultimate", "").assert_refused("'ttt --tui --ultimate'");
    assert!(!ttt("gomoku", "").err.contains("gomocup"));
}
