//! A game to a row: the whole line, one column with a list of moves, or a column for each move.

use anyhow::{Result, bail, ensure};
use ttt_core::{Game, MnkBoard};

use super::{
    Fit, Place, Row, Subject,
    columns::find_heading,
    fields::{Fields, Format},
};
use crate::notation::{PartialRules, Style, cell::bare, moves, square};

pub struct Games {
    pub flags: PartialRules,
    pub style: Style,
}

impl Games {
    pub fn read(&self, Row { schema, fields, .. }: Row<'_>) -> Result<Game<MnkBoard>> {
        // Rows with a column for each move may stop where their game does.
        let is_short = fields.len() < schema.first.len() || fields.len() <= schema.end_of_place();
        ensure!(
            schema.place.len() > 1 && is_short || schema.has_width_of(fields),
            schema.wrong_width(fields)
        );
        self.game(&fields.at(&schema.place))
    }

    fn game(&self, texts: &[&str]) -> Result<Game<MnkBoard>> {
        let is_padding = |text: &&str| matches!(bare(text), "" | "?");
        let played = texts.iter().position(is_padding).unwrap_or(texts.len());
        if !texts[played..].iter().all(is_padding) {
            bail!("move {} is missing", played + 1);
        }
        let game = moves::read_game(&texts[..played], self.flags, self.style)?;
        ensure!(
            texts.len() == 1 || game.moves().len() == played,
            "a column does not hold exactly one move"
        );
        Ok(game)
    }
}

impl Subject for Games {
    const NOUN: &str = "game";
    const ADVICE: &str =
        "give one to a line, as in A1 B2 C3, or say where the moves are with --columns";
    const IS_WHOLE_LINE_RISKY: bool = true;

    fn named(&self, headings: &[String]) -> Vec<Place> {
        let stems = ["move", "move_"].into_iter().flat_map(|stem| [(stem, 0), (stem, 1)]);
        let numbered = |(stem, first): (&str, usize)| {
            (first..)
                .map_while(|number| find_heading(headings, &format!("{stem}{number}")))
                .collect()
        };
        let family = || stems.map(numbered).find(|place: &Place| place.len() > 2);
        find_heading(headings, "moves").map(|at| vec![at]).or_else(family).into_iter().collect()
    }

    fn candidates(&self, format: Format, fields: Fields<'_>, _: &[String]) -> Vec<Place> {
        // `1,B2 A3` is a number and a game.
        let has_id = fields.get(0).split_once([',', ';', '\t']).is_some_and(|(id, rest)| {
            square::is_digits(id)
                && rest.split([',', ';', '\t']).any(|field| field.trim().contains(' '))
        });
        if format == Format::Line && !has_id { vec![vec![0]] } else { Vec::new() }
    }

    fn fit(&self, texts: &[&str]) -> Fit {
        if self.game(texts).is_ok() && !is_numbering(texts) { Fit::Yes } else { Fit::No }
    }

    fn resembles(&self, texts: &[&str]) -> bool {
        !is_numbering(texts) && texts.iter().any(|text| moves::begins_with_a_move(text))
    }

    fn fault(&self, texts: &[&str]) -> Option<String> {
        self.game(texts).err().map(|error| format!("{error:#}"))
    }

    fn guess_fault(&self, fields: &[&str]) -> Option<String> {
        let fault = self.fault(fields).filter(|_| fields.len() == 1 && self.resembles(fields))?;
        Some(format!(
            "{fault}; if the line has other columns, say where the moves are with --columns"
        ))
    }
}

/// Whether these are headings that count the columns, though they could pass for a game.
fn is_numbering(texts: &[&str]) -> bool {
    const SHORTEST_GAME: usize = 5;
    let numbers = texts.iter().take_while(|text| !text.contains(char::is_alphabetic));
    let counts_from = |first| {
        numbers.clone().zip(first..).all(|(text, number): (_, usize)| text.parse() == Ok(number))
    };
    numbers.clone().count() >= SHORTEST_GAME && (counts_from(0) || counts_from(1))
}
