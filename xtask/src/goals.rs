//! The speed goals, as ratios between benchmarks of one run.

use std::{fs, path::Path};

use anyhow::{Result, ensure};

/// Each goal is a description, our benchmark, the benchmark that is its yardstick, and how many
/// times as fast as the yardstick ours should be.
const GOALS: [(&str, &str, &str, f64); 22] = [
    ("Win detection, beside a nine-cell array", "win/board", "win/array", 6.0),
    ("A random game of Ultimate, beside board-game", "ultimate/random-game", "ultimate/peer", 1.5),
    ("6,6,4, beside the minimax baseline", "solve/6,6,4", "solve-peer/6,6,4", 3000.0),
    ("A piped game, beside an empty program", "start/game", "start/empty", 0.5),
    ("Gomoku's tables, beside an empty program", "start/gomoku", "start/empty", 0.01),
    ("A gomoku puzzle, beside a move", "gomoku-puzzle/find", "gomoku-puzzle/move", 1.0),
    ("An Ultimate puzzle, beside a move", "ultimate-puzzle/find", "ultimate-puzzle/move", 1.0),
    ("100 puzzles, beside ten runs of ten", "puzzles/all-at-once", "puzzles/in-ten-runs", 0.8),
    ("--file on nine cell fields, beside csv", "cells/ttt", "cells/csv", 0.1),
    ("--file on whole boards, beside csv", "boards/ttt", "boards/csv", 0.1),
    ("--file on 4x4 boards, beside 3x3 ones", "4x4/ttt", "boards/ttt", 0.05),
    ("--file, for each row at ten times the rows", "scale/all-at-once", "scale/in-ten-runs", 0.9),
    ("The same in a JSON document", "document/all-at-once", "document/in-ten-runs", 0.9),
    ("Checking a bot, beside a bare loop", "bot/check", "bot/loop", 0.5),
    ("A console game, beside starting it as often", "console/check", "console/starts", 0.5),
    ("A confined game, beside a free one", "sandbox/confined", "sandbox/free", 1.0 / 1.3),
    ("A game for two, beside starting it as often", "two/check", "two/starts", 1.0 / 3.0),
    ("Python for two, beside starting it as often", "python/check", "python/starts", 5.0),
    ("Java for two, beside starting it as often", "java/check", "java/starts", 3.0),
    ("Java that writes a file, beside Java that doesn't", "java/writes", "java/check", 0.5),
    ("A game that sleeps, beside its sleeps", "console/sleepy", "console/sleeps", 10.0),
    ("grade on two cores, beside checks in turn", "class/grade", "class/in-turn", 1.67),
];

/// Prints each ratio beside its goal, and fails if one is missed. If the run was filtered, goals
/// that were not measured are left out. If it was not, they count as failures.
pub fn check(results: &Path, is_filtered: bool) -> Result<()> {
    println!("\n{:44}{:>12}{:>10}", "Speed, as a multiple of the yardstick's", "measured", "goal");
    let mut failures = 0;
    for (work, ours, yardstick, goal) in GOALS {
        let ours = median(&results.join(ours))?;
        let yardstick = median(&results.join(yardstick))?;
        if let (Some(ours), Some(yardstick)) = (ours, yardstick) {
            let ratio = yardstick / ours;
            let verdict = if ratio >= goal { "met" } else { "MISSED" };
            println!("{work:44}{ratio:>11.2}x{goal:>9.2}x  {verdict}");
            failures += usize::from(ratio < goal);
        } else if !is_filtered {
            println!("{work:44}{:>12}{goal:>9.2}x  NOT MEASURED", "");
            failures += 1;
        }
    }
    ensure!(failures == 0, "{failures} of the goals were missed or not measured");
    Ok(())
}

/// The median time of a benchmark, unless it was filtered out.
fn median(folder: &Path) -> Result<Option<f64>> {
    let Ok(text) = fs::read_to_string(folder.join("new/estimates.json")) else { return Ok(None) };
    Ok(serde_json::from_str::<serde_json::Value>(&text)?["median"]["point_estimate"].as_f64())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The results of a run that measured only the first goal, at this ratio.
    fn results(ratio: f64) -> tempfile::TempDir {
        let folder = tempfile::tempdir().unwrap();
        let (_, ours, yardstick, _) = GOALS[0];
        for (name, time) in [(ours, 1.0), (yardstick, ratio)] {
            let new = folder.path().join(name).join("new");
            fs::create_dir_all(&new).unwrap();
            let estimates = serde_json::json!({"median": {"point_estimate": time}});
            fs::write(new.join("estimates.json"), estimates.to_string()).unwrap();
        }
        folder
    }

    #[test]
    fn a_missed_goal_fails() {
        assert!(check(results(1000.0).path(), true).is_ok());
        assert!(check(results(0.001).path(), true).is_err());
    }

    #[test]
    fn a_benchmark_that_is_missing_from_a_whole_run_fails() {
        assert!(check(results(1000.0).path(), false).is_err());
    }
}
