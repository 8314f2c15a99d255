//! `ttt match`.

use std::{
    ffi::OsStr,
    fs::File,
    io::{self, Write},
    path::Path,
};

use anyhow::{Context, Result};
use ttt_ai::{Match, Rng};
use ttt_core::{
    Game,
    variant::{Variant, VariantPosition},
};
use ttt_formats::echo;
use ttt_referee::{Bot, level_named, shutdown};

use super::note_long_wait;
use crate::{
    args::MatchArgs,
    controller::{BoxedPlayer, Hosted},
    io::{Console, Exit, progress},
    report::{fault, json, refusal::NoVerdict, spreadsheet, tallies, words},
};

pub fn run(args: &MatchArgs, rules: Variant, mut rng: Rng, out: &mut Console) -> Result<Exit> {
    let (first_name, mut first) = player(&args.player, args)?;
    let (second_name, mut second) = player(&args.opponent, args)?;
    let names = [first_name.clone(), second_name.clone()];
    let mut record =
        args.record.as_deref().map(|path| Recorder::create(path, names)).transpose()?;
    let result = Match::new(rules.start(), args.games)
        .with_progress(|played| progress::count(played, args.games, "games"))
        .with_record(|game| record.iter_mut().for_each(|record| record.add(game)))
        .run(&mut *first, &mut *second, &mut rng);
    shutdown::yield_to_signal();
    let exit = if result.is_ok() { Exit::Done } else { Exit::Negative };
    let written = match result {
        Ok(result) if args.json => out.json(&json::match_result(rules, result)),
        Ok(result) => {
            let games = words::count(args.games, "game");
            write!(out, "{first_name} against {second_name}, {games}\n{}", words::rules(rules))
                .and_then(|()| tallies::write(out, Some(result.as_x), Some(result.as_o)))
        }
        Err(error) => {
            let player = if error.by_first { first_name } else { second_name };
            if args.json {
                out.json(&json::fault(player, &error.fault))
            } else {
                fault::write(out, &player, &error.fault)
            }
        }
    };
    record.map_or(Ok(()), Recorder::finish)?;
    Ok(exit.after_writing(written)?)
}

/// The name and the player for a level, or else for a command.
fn player(word: &OsStr, args: &MatchArgs) -> Result<(String, BoxedPlayer<VariantPosition>)> {
    if let Some(level) = level_named(word) {
        return Ok((level.to_string(), VariantPosition::player(level)));
    }
    let bot =
        Bot::from_command(word, args.protocol.into(), note_long_wait).map_err(NoVerdict::from)?;
    Ok((bot.to_string(), Box::new(bot)))
}

/// `--record`: a file that gains a row as each game ends.
struct Recorder<'a> {
    path: &'a Path,
    /// The file, or the error from a failed write. After that, the match goes on unrecorded.
    file: io::Result<File>,
    /// The players of X and O in the next game.
    names: [String; 2],
}

impl<'a> Recorder<'a> {
    fn create(path: &'a Path, names: [String; 2]) -> Result<Self> {
        let file = File::create_new(path).with_context(|| cannot_record(path))?;
        let mut record = Self { path, file: Ok(file), names };
        record.write(["x", "o", "moves", "status"]);
        Ok(record)
    }

    fn add(&mut self, game: &Game<VariantPosition>) {
        let [x, o] = self.names.clone();
        self.write([&x, &o, &words::spaced(game.moves()), json::status(game.position())]);
        self.names = [o, x];
    }

    fn write(&mut self, fields: [&str; 4]) {
        if let Ok(file) = &mut self.file
            && let Err(error) = spreadsheet::write_row(file, fields)
        {
            self.file = Err(error);
        }
    }

    fn finish(self) -> Result<()> {
        self.file.map(drop).with_context(|| cannot_record(self.path))
    }
}

fn cannot_record(path: &Path) -> String {
    format!("cannot record the games in {}", echo::path(path))
}
