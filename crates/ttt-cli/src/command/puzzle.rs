//! `ttt puzzle`.

use std::{
    collections::VecDeque,
    io::{self, Write},
};

use anyhow::{Result, bail};
use ttt_ai::Rng;
use ttt_coach::{Exercise, LONGEST_WIN, PuzzleFinder};
use ttt_core::variant::Variant;
use ttt_formats::PartialRules;
use ttt_text::words;

use super::{play::screen, whole};
use crate::{
    args::{PuzzleArgs, Setup},
    io::{Console, Exit},
    report::json,
};

pub fn run(args: &PuzzleArgs, flags: PartialRules, rng: Rng, out: &mut Console) -> Result<Exit> {
    let rules = whole(flags)?;
    if args.json {
        let print = |puzzle: &_| out.json(&json::puzzle(puzzle)).and_then(|()| out.flush());
        return find(rules, args, rng, print).map(|()| Exit::Done);
    }
    screen::require_terminal("ttt puzzle needs a terminal; give --json to print puzzles")?;
    if args.win_in.is_some() {
        find(rules, args, rng.clone(), |_| Ok(()))?;
    }
    screen::show(Setup::full_screen()?, flags, rng, out, |it| it.puzzles(rules, args.win_in))
}

/// Finds as many puzzles as were asked for. If no length was, each that the game has takes its turn.
fn find(
    rules: Variant,
    args: &PuzzleArgs,
    rng: Rng,
    mut on_puzzle: impl FnMut(&Exercise) -> io::Result<()>,
) -> Result<()> {
    let mut finder = PuzzleFinder::new(rules, rng);
    let mut lengths: VecDeque<u8> =
        args.win_in.map_or(1..=LONGEST_WIN, |moves| moves..=moves).collect();
    let mut found = 0;
    while found < args.count {
        let Some(moves) = lengths.pop_front() else {
            let some = format!("only {}", words::count(found, "puzzle"));
            let count = if found == 0 { "no puzzle" } else { &some };
            let length = args.win_in.map(|moves| words::count(moves, "move"));
            let length = length.map(|length| format!(" with a win in exactly {length}"));
            bail!("found {count}{} in this game ({rules})", length.unwrap_or_default());
        };
        if let Some(puzzle) = finder.find(moves, || true) {
            on_puzzle(&puzzle)?;
            lengths.push_back(moves);
            found += 1;
        }
    }
    Ok(())
}
