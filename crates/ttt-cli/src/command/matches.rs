//! `ttt match`.

use std::{io::Write, slice};

use anyhow::Result;
use ttt_ai::{Rng, play_match};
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
    match play_match(start, &mut first, &mut second, args.games, &mut rng, show) {
        Ok(result) if args.json => out.json(&json::match_result(result))?,
        Ok(result) => {
            writeln!(out, "{first} against {second}, {}", words::count(args.games, "game"))?;
            write!(out, "{}", words::rules(start.rules()))?;
            tallies::write(out, Some(result.as_x), Some(result.as_o))?;
        }
        Err(error) => {
            let player = [&first, &second][error.player];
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
