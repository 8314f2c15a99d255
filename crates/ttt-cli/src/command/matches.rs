//! `ttt match`.

use std::{io::Write, slice};

use anyhow::Result;
use ttt_ai::{Match, Rng};
use ttt_core::Position;

use crate::{
    Exit,
    args::MatchArgs,
    console::Console,
    player::Player,
    progress,
    report::{fault, json, tallies, words},
};

pub fn run(
    start: impl Position,
    args: &MatchArgs,
    mut rng: Rng,
    out: &mut Console,
) -> Result<Exit> {
    let mut first = Player::new(slice::from_ref(&args.first), args.protocol)?;
    let mut second = Player::new(slice::from_ref(&args.second), args.protocol)?;
    let show = |played| progress::show(format_args!("Played {played} of {} games", args.games));
    match Match::new(start, args.games).with_progress(show).run(&mut first, &mut second, &mut rng) {
        Ok(result) if args.json => out.json(&json::match_result(result))?,
        Ok(result) => {
            writeln!(out, "{first} against {second}, {}", words::count(args.games, "game"))?;
            write!(out, "{}", words::rules(start.rules()))?;
            tallies::write(out, Some(result.as_x), Some(result.as_o))?;
        }
        Err(error) => {
            let player = if error.by_first { &first } else { &second };
            if args.json {
                out.json(&json::fault(player.to_string(), &error.fault))?;
            } else {
                fault::write(out, player, &error.fault)?;
            }
            return Ok(Exit::Negative);
        }
    }
    Ok(Exit::Done)
}
