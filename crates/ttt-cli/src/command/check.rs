//! `ttt check`.

use std::{ffi::OsString, path::Path};

use anyhow::Result;
use itertools::Itertools;
use ttt_core::Rules;
use ttt_referee::Progress;
use ttt_sandbox::{Given, shutdown, split_first};
use ttt_text::echo;

use super::note_long_wait;
use crate::{
    args::CheckArgs,
    io::{Console, Exit, console, progress},
    report::check::{json, program, refusal},
};

pub fn run(args: &CheckArgs, rules: Rules, out: &mut Console) -> Result<Exit> {
    if let Some(option) = &args.misplaced_option {
        console::note(format_args!(
            "note: `{option}` is passed to your program; options for ttt go before the command"
        ));
    }
    let words = split_first(&args.player)?;
    if let Some(first) = first_of_several_files(&words) {
        console::note(format_args!(
            "note: only {} is run; to check each file, use `ttt grade`",
            echo::path(first)
        ));
    }
    let check =
        ttt_referee::check(Given::Typed(&words), &args.options.for_referee(rules), show_progress);
    shutdown::yield_to_signal();
    let check = refusal::decided(check)?;
    let points = args.options.points.as_ref();
    let written = if args.json {
        let earned = points.and_then(|points| points.earned(&check.checklist));
        out.json(&json::check(&check, earned.as_ref()))
    } else {
        program::write(out, &check, points, args.options.verbose)
    };
    let exit = if check.meets(args.options.require) { Exit::Done } else { Exit::Negative };
    Ok(exit.after_writing(written)?)
}

fn show_progress(update: Progress) {
    match update {
        Progress::Learning => progress::show("Learning how it is played"),
        Progress::Games(played, time_left) => {
            let left = time_left.map(|time| format!(", with about {} s left", time.as_secs() + 1));
            progress::show(format_args!("Played {played} games{}", left.unwrap_or_default()));
        }
        Progress::Questions(count) => progress::show(format_args!("Asked {count} questions")),
        Progress::Waiting(wait) => note_long_wait(wait),
    }
}

/// If the words name several files with one extension, as a shell's `*.py` does, gives the first.
fn first_of_several_files(words: &[OsString]) -> Option<&Path> {
    let paths = words.iter().map(Path::new);
    let files = paths.filter(|path| path.extension().is_some() && path.is_file());
    let (first, _) =
        files.tuple_windows().find(|(one, next)| one.extension() == next.extension())?;
    Some(first)
}
