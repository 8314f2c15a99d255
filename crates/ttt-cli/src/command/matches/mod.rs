//! `ttt match`.
//!
//! Games are played in pairs, with each player as X once. A pair has its own seed and opening, and
//! pairs are counted in order, so the number of jobs does not change a match between levels.

mod record;
mod seat;

use std::{
    collections::BTreeMap,
    io::Write,
    mem,
    sync::{Mutex, PoisonError},
    thread,
};

use anyhow::{Result, bail, ensure};
use ttt_ai::{Match, MatchError, MatchResult, Rng};
use ttt_core::{
    Game,
    variant::{Variant, VariantPosition},
};
use ttt_sandbox::shutdown;

use self::{record::Recorder, seat::Seat};
use crate::{
    args::MatchArgs,
    io::{Console, Exit, progress},
    report::{
        fault, json,
        standing::{Standing, Thinking},
        words,
    },
};

/// What all the jobs share.
struct Tournament<'a> {
    games: u64,
    rng: Rng,
    /// How many pairs have been begun, and how many have been counted.
    begun: u64,
    counted: u64,
    /// The pairs that have ended before an earlier one.
    waiting: BTreeMap<u64, Pair>,
    standing: Standing,
    recorder: Option<Recorder<'a>>,
    stop: Option<Stop>,
}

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

pub fn run(args: &MatchArgs, rules: Variant, rng: Rng, out: &mut Console) -> Result<Exit> {
    ensure!(
        args.opening == 0 || !args.protocol().is_codingame,
        "a CodinGame bot must play a game from its start, so it takes no --opening"
    );
    let jobs = u64::from(args.jobs).min(args.games.div_ceil(2));
    let players = Seat::several(&args.player, jobs, args)?;
    let opponents = Seat::several(&args.opponent, jobs, args)?;
    let tables: Vec<[Seat; 2]> = players.into_iter().zip(opponents).map(Into::into).collect();
    let names = tables[0].each_ref().map(|seat| seat.name.clone());
    let recorder =
        args.record.as_deref().map(|path| Recorder::create(path, names.clone())).transpose()?;
    let tournament = Mutex::new(Tournament {
        games: args.games,
        rng,
        begun: 0,
        counted: 0,
        waiting: BTreeMap::new(),
        standing: Standing::default(),
        recorder,
        stop: None,
    });
    thread::scope(|scope| -> Result<()> {
        for seats in tables {
            thread::Builder::new()
                .spawn_scoped(scope, || play_pairs(seats, &tournament, rules, args.opening))?;
        }
        Ok(())
    })?;
    shutdown::yield_to_signal();

    let Tournament { standing, recorder, stop, .. } =
        tournament.into_inner().unwrap_or_else(PoisonError::into_inner);
    let exit = if stop.is_none() { Exit::Done } else { Exit::Negative };
    let written = match stop {
        None if args.json => out.json(&json::match_result(rules, &standing)),
        None => {
            let games = words::count(args.games, "game");
            write!(out, "{} against {}, {games}\n{}", names[0], names[1], words::rules(rules))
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

/// Plays one pair after another, until there is none left to begin.
fn play_pairs(
    mut seats: [Seat; 2],
    tournament: &Mutex<Tournament<'_>>,
    rules: Variant,
    opening_moves: usize,
) {
    let lock = || tournament.lock().unwrap_or_else(PoisonError::into_inner);
    loop {
        let Some((index, count, mut rng)) = lock().begin_pair() else { return };
        let opening = match opening_moves {
            0 => Some(Game::new(rules.start())),
            moves => ttt_ai::opening(rules.start(), moves, &mut rng),
        };
        let mut games = Vec::new();
        let [first, second] = &mut seats;
        let result = opening.ok_or(Stop::NoOpening).and_then(|opening| {
            let pair =
                Match::from_opening(opening, count).with_record(|game| games.push(game.clone()));
            pair.run(first, second, &mut rng).map_err(|error| Stop::Fault(Box::new(error)))
        });
        let thinking = seats.each_mut().map(|seat| mem::take(&mut seat.thinking));
        lock().end_pair(index, Pair { games, result, thinking });
    }
}

impl Tournament<'_> {
    /// The next pair's index, its number of games and its generator.
    fn begin_pair(&mut self) -> Option<(u64, u64, Rng)> {
        let left = self.games.saturating_sub(2 * self.begun);
        if left == 0
            || self.stop.is_some()
            || self.waiting.values().any(|pair| pair.result.is_err())
        {
            return None;
        }
        self.begun += 1;
        Some((self.begun - 1, left.min(2), Rng::new(self.rng.fraction().to_bits() ^ self.begun)))
    }

    fn end_pair(&mut self, index: u64, pair: Pair) {
        self.waiting.insert(index, pair);
        while self.stop.is_none()
            && let Some(pair) = self.waiting.remove(&self.counted)
        {
            self.counted += 1;
            if let Some(recorder) = &mut self.recorder {
                pair.games.iter().for_each(|game| recorder.add(game));
            }
            match pair.result {
                Ok(result) => self.standing.add_pair(result, pair.thinking),
                Err(stop) => self.stop = Some(stop),
            }
        }
        progress::count(self.standing.games(), self.games, "games");
    }
}
