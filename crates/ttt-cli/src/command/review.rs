//! `ttt review`.

use std::{
    ffi::OsString,
    fs::File,
    io::{self, Read, Write},
    path::Path,
};

use anyhow::{Context, Error, Result, anyhow, ensure};
use ttt_coach::{Review, Wording};
use ttt_core::{Game, variant::VariantPosition};
use ttt_formats::{ColumnOptions, FileError, GameReader, PartialRules, is_sgf};
use ttt_text::{decode_to_string, echo, read_document, words};

use super::{
    clock::{Allowance, Clock},
    file::{DataFile, note},
    setup,
};
use crate::{
    args::ReviewArgs,
    io::{Console, Exit},
    report::{self, json, unread},
};

/// The extensions of files that may hold many games.
const TABLES: [&str; 4] = ["csv", "tsv", "jsonl", "txt"];

pub fn run(args: &ReviewArgs, flags: PartialRules, out: &mut Console) -> Result<Exit> {
    let reader = GameReader { rules: flags, style: args.squares };
    if let Some(path) = &args.file {
        super::whole(flags)?;
        return file(path, args, reader, out);
    }
    let game = game(&args.game, reader)?;
    let moves = ttt_ai::review(&game, &mut Clock::start(args.time).budget());
    if args.json {
        out.json(&json::review(None, &game, &moves))?;
    } else {
        let review = Review::new(moves, &Wording::default(), &mut ttt_ai::Budget::unlimited());
        report::position::review::write(out, &game, &review)?;
    }
    Ok(Exit::Done)
}

/// Reads the file that the words name, or else the words themselves as moves.
fn game(words: &[OsString], reader: GameReader) -> Result<Game<VariantPosition>> {
    if words == ["-"] {
        return record(io::stdin(), reader).context("cannot read the game");
    }
    let texts: Vec<_> = words.iter().map(|word| word.to_string_lossy()).collect();
    let from_moves = moves(&texts.iter().map(AsRef::as_ref).collect::<Vec<_>>(), reader);
    let [word] = words else { return from_moves };
    let path = Path::new(word);
    if !(path.is_file() || from_moves.is_err() && looks_like_a_path(path)) {
        return from_moves;
    }
    let is_table =
        path.is_file() && TABLES.iter().any(|kind| path.extension() == Some(kind.as_ref()));
    let advice = if is_table { "; for a file of many games, use `ttt review --file`" } else { "" };
    let game = File::open(path).map_err(Error::from).and_then(|file| record(file, reader));
    game.map_err(|error| anyhow!("cannot open {}: {error:#}{advice}", echo::path(path)))
}

/// Reads a game that `ttt` saved, which is a JSON object, or else a record of moves.
fn record(input: impl Read, reader: GameReader) -> Result<Game<VariantPosition>> {
    let text = decode_to_string(&read_document(input)?)?;
    let unfenced = text.trim().trim_start_matches("```json").trim_matches('`').trim_start();
    if text.contains("\"version\"") || unfenced.starts_with('{') && text.contains("\":") {
        return Ok(setup::parse(unfenced, reader.rules)?.game);
    }
    moves(&[&text], reader)
}

fn moves(parts: &[&str], reader: GameReader) -> Result<Game<VariantPosition>> {
    ensure!(!is_sgf(&parts.concat()), FileError::Sgf);
    reader.read(parts).map_err(|error| anyhow!(unread::game(&error, &reader.remedies(parts))))
}

fn looks_like_a_path(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default().as_encoded_bytes();
    let has_extension = extension.len() > 2 && extension.iter().all(u8::is_ascii_alphabetic);
    has_extension || path.exists() || path.to_string_lossy().contains('/')
}

fn file(path: &Path, args: &ReviewArgs, mut reader: GameReader, out: &mut Console) -> Result<Exit> {
    let options = ColumnOptions { columns: args.columns.clone(), ..ColumnOptions::default() };
    let mut file = DataFile::open(path, &reader, &options)?;
    let mut time = Allowance::new(args.time);
    let mut unknown = 0;
    if !args.json {
        writeln!(out, "line,moves,status,mistakes")?;
    }
    while let Some((line, game)) = file.next(out, &mut reader, |games, row| games.read_row(row))? {
        let moves = time.spend(|budget| ttt_ai::review(&game, budget));
        unknown += u64::from(moves.iter().any(|played| played.is_mistake().is_none()));
        if args.json {
            out.json(&json::review(Some(line), &game, &moves))?;
        } else {
            report::position::review::write_row(out, line, &game, &moves)?;
        }
    }
    let exit = file.finish(out)?;
    let games = words::count(unknown, "game");
    let advice = format!("{games} left with moves unknown; --time allows more");
    note(path, (unknown > 0).then_some(advice));
    Ok(exit)
}
