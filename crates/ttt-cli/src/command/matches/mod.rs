//! `ttt match`.
//!
//! Games are played in pairs, with each player as X once. A pair has its own seed and opening, and
//! pairs are counted in order, so the number of jobs does not change a match between levels.

mod record;
mod seat;

use std::{io::Write, mem, ops::ControlFlow};

use anyhow::{Result, bail, ensure};
use ttt_ai::{Match, MatchError, MatchResult, Rng};
use ttt_coach::phrases;
use ttt_core::{
    Game,
    variant::{Variant, VariantPosition},
};
use ttt_referee::ProtocolKind;
use ttt_sandbox::shutdown;
use ttt_text::words;

use self::{record::Recorder, seat::Seat};
use super::pool;
use crate::{
    args::MatchArgs,
    io::{Console, Exit, progress},
    report::check::{
        fault, json,
        standing::{Standing, Thinking},
    },
};

struct Pair {
    games: Vec<Game<VariantPosition>>,
    result: Result<MatchResult, Stop>,
    thinking: [Thinking; 2],
}

/// Why a match ended early.
enum Stop {
    Fault(Box<MatchError<VariantPosition>>),
    NoOpening,
}

pub fn run(args: &MatchArgs, rules: Variant, mut rng: Rng, out: &mut Console) -> Result<Exit> {
    ensure!(
        args.opening == 0 || args.protocol().kind != ProtocolKind::Codingame,
        "a CodinGame bot must play a game from its start, so it takes no --opening"
    );
    super::require_playable(args.protocol().kind, rules)?;
    let jobs = u64::from(args.jobs).min(args.games.div_ceil(2));
    let players = Seat::several(&args.player, jobs, args)?;
    let opponents = Seat::several(&args.opponent, jobs, args)?;
    let tables: Vec<[Seat; 2]> = players.into_iter().zip(opponents).map(Into::into).collect();
    let names = tables[0].each_ref().map(|seat| seat.name.clone());
    let mut recorder = args.record.as_deref().map(Recorder::create).transpose()?;
    let pairs = (1..=args.games.div_ceil(2)).map(|number| {
        let games = (args.games - 2 * (number - 1)).min(2);
        (games, Rng::new(rng.fraction().to_bits() ^ number))
    });
    let (mut standing, mut stop) = (Standing::default(), None);
    let count = |pair: Pair| {
        if let Some(recorder) = &mut recorder {
            recorder.add_pair(&pair.games, &names);
        }
        match pair.result {
            Ok(result) => standing.add_pair(result, pair.thinking),
            Err(reason) => stop = Some(reason),
        }
    };
    let play = |seats: &mut _, (games, rng)| play_pair(seats, games, rng, rules, args.opening);
    let progress = |pairs: u64| progress::count(args.games.min(2 * pairs), args.games, "games");
    pool::run(tables, pairs, play, count, progress)?;
    shutdown::yield_to_signal();

    let exit = if stop.is_none() { Exit::Done } else { Exit::Negative };
    let written = match stop {
        None if args.json => out.json(&json::match_result(rules, &standing)),
        None => {
            let games = words::count(args.games, "game");
            write!(out, "{} against {}, {games}\n{}", names[0], names[1], phrases::rules(rules))
                .and_then(|()| standing.write(out, &names))
        }
        Some(Stop::NoOpening) => {
            bail!("--opening {} leaves no game to play; give fewer moves", args.opening)
        }
        Some(Stop::Fault(error)) => {
            let player = &names[usize::from(!error.by_first)];
            fault::refuse_if_excused(player, &error.fault)?;
            if args.json {
                out.json(&json::fault(player.clone(), &error.fault))
            } else {
                fault::write(out, player, &error.fault)
            }
        }
    };
    recorder.map_or(Ok(()), Recorder::finish)?;
    Ok(exit.after_writing(written)?)
}

/// Plays a pair of games, or the odd one at the end of a match.
fn play_pair(
    seats: &mut [Seat; 2],
    count: u64,
    mut rng: Rng,
    rules: Variant,
    opening_moves: usize,
) -> ControlFlow<Pair, Pair> {
    let opening = match opening_moves {
        0 => Some(Game::new(rules.start())),
        moves => ttt_ai::opening(rules.start(), moves, &mut rng),
    };
    let mut games = Vec::new();
    let [first, second] = &mut *seats;
    let result = opening.ok_or(Stop::NoOpening).and_then(|opening| {
        let pair = Match::from_opening(opening, count).with_record(|game| games.push(game.clone()));
        pair.run(first, second, &mut rng).map_err(|error| Stop::Fault(Box::new(error)))
    });
    let thinking = seats.each_mut().map(|seat| mem::take(&mut seat.thinking));
    let pair = Pair { games, result, thinking };
    if pair.result.is_ok() { ControlFlow::Continue(pair) } else { ControlFlow::Break(pair) }
}
