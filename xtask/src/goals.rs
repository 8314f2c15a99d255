//! The speed goals, as ratios between benchmarks of one run.

use std::{fs, path::Path};

use anyhow::Result;

/// The work, our benchmark or group of them, the yardstick or group of them, and how many times
/// as fast ours should be. Of a group, our slowest is held against the yardstick's fastest.
const GOALS: [(&str, &str, &str, f64); 10] = [
    ("Win detection, beside a nine-cell array", "win/board", "win/array", 6.0),
    ("A perfect first move, beside minimax", "move/perfect", "move-peer", 500.0),
    ("6,6,4, beside minimax", "solve/6,6,4", "solve-peer", 3000.0),
    ("7,7,5, beside minimax on 6,6,4", "solve/7,7,5", "solve-peer", 10.0),
    ("The slowest line-4 board, beside the same", "line-4", "solve-peer", 1.0),
    ("A piped game, beside an empty program", "start/game", "start/empty", 0.5),
    ("--file on nine cell fields, beside csv", "cells/ttt", "cells/csv", 0.2),
    ("--file on whole boards, beside csv", "boards/ttt", "boards/csv", 0.2),
    ("--file, for each row at ten times the rows", "scale/all-at-once", "scale/in-ten-runs", 0.9),
    ("Checking a bot, beside a bare loop", "bot/check", "bot/loop", 0.5),
];

pub fn print(results: &Path) -> Result<()> {
    println!("\n{:44}{:>12}{:>10}", "Speed, as a multiple of the yardstick's", "measured", "goal");
    for (work, ours, yardstick, goal) in GOALS {
        let ours = times(&results.join(ours))?.into_iter().reduce(f64::max);
        let yardstick = times(&results.join(yardstick))?.into_iter().reduce(f64::min);
        if let Some(ratio) = yardstick.zip(ours).map(|(yardstick, ours)| yardstick / ours) {
            let verdict = if ratio >= goal { "met" } else { "MISSED" };
            println!("{work:44}{ratio:>11.2}x{goal:>9}x  {verdict}");
        }
    }
    Ok(())
}

/// The median time of a benchmark, or of each in a group. None, if it was filtered out.
fn times(folder: &Path) -> Result<Vec<f64>> {
    if let Ok(text) = fs::read_to_string(folder.join("new/estimates.json")) {
        let estimates: serde_json::Value = serde_json::from_str(&text)?;
        return Ok(estimates["median"]["point_estimate"].as_f64().into_iter().collect());
    }
    let members = fs::read_dir(folder).into_iter().flatten();
    Ok(members.map(|member| times(&member?.path())).collect::<Result<Vec<_>>>()?.concat())
}
