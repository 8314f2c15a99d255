//! The position that `analyze` and `solve` take as their argument.

use std::{io, path::Path};

use anyhow::{Context, Result, anyhow, bail, ensure};
use ttt_core::{Mark, variant::VariantPosition};
use ttt_formats::{Codes, FileError, PartialRules, PositionError, PositionReader, is_sgf};
use ttt_text::{decode_to_string, echo, read_document};

use super::whole;
use crate::report::unread;

/// Reads the argument itself, or stdin if it is `-`. With no argument, the board is empty.
pub fn read(
    flags: PartialRules,
    codes: Option<Codes>,
    argument: Option<&str>,
    turn: Option<Mark>,
) -> Result<VariantPosition> {
    let text = match argument {
        None => whole(flags)?.start().to_string(),
        Some("-") => {
            decode_to_string(&read_document(io::stdin()).context("cannot read the position")?)?
        }
        Some(text) => text.to_owned(),
    };
    ensure!(!is_sgf(&text), FileError::Sgf);
    match PositionReader::new(flags, codes.filter(|_| argument.is_some())).read_any(&text, turn) {
        // A position may begin with dashes, so clap passes a mistyped flag to us as one.
        Err(PositionError::Shape(..) | PositionError::CellCount(..) | PositionError::Cell(_))
            if looks_like_a_flag(&text) =>
        {
            bail!("there is no option `{}`; see --help", echo::short(&text))
        }
        Err(_) if Path::new(&text).is_file() => {
            let name = echo::long(&text);
            bail!("`{name}` is a file; label its positions with `ttt analyze --file`")
        }
        result => result.map_err(|error| anyhow!(unread::position(&error))),
    }
}

/// Whether a text begins with a dash, and has a letter that no cell is written with.
fn looks_like_a_flag(text: &str) -> bool {
    text.starts_with('-')
        && text.contains(|c: char| c.is_ascii_alphabetic() && !"xobXOB".contains(c))
}
