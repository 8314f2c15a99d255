//! Reads the move of each row, and notices if another reading would make more of them legal.

use ttt_core::{MnkBoard, Position, Square};
use ttt_text::echo;

use super::{Style, square::Written};

/// Why the moves of a file make no sense as they were read.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Mismatch {
    /// If no move could be read, this is one of them, safe to print.
    pub unreadable: Option<String>,
    /// Other styles in which they would fit their positions.
    pub styles: Vec<Style>,
    /// Whether each position seems to be the one after its move.
    pub seems_after: bool,
}

/// Reads the move of each row, and keeps count of how each style would have read it.
#[derive(Debug)]
pub struct PlayedMoves {
    style: Style,
    /// Whether each position is the one after its move.
    is_after: bool,
    /// How many moves were written as squares, whether or not they were on the board.
    written: u64,
    /// In each style, how many were on an empty square, and how many on a taken one.
    empty: [u64; Style::ALL.len()],
    taken: [u64; Style::ALL.len()],
    /// The first value that was no square in our style, safe to print.
    unreadable: Option<String>,
}

impl PlayedMoves {
    /// Whether each position is the one after its move.
    pub const fn is_after(&self) -> bool {
        self.is_after
    }

    /// `is_after` says whether each position is logged after its move.
    pub fn new(style: Style, is_after: bool) -> Self {
        let counts = [0; Style::ALL.len()];
        Self { style, is_after, written: 0, empty: counts, taken: counts, unreadable: None }
    }

    /// The square that this text names. `position` is the one in the row, as it is written.
    pub fn read(&mut self, text: &str, position: MnkBoard) -> Option<Square> {
        let square = self.style.read(text, position.rules()).ok();
        if square.is_none() && self.unreadable.is_none() {
            self.unreadable = Some(echo::short(text));
        }
        let written = Written::parse(text).ok()?;
        self.written += 1;
        for style in Style::ALL {
            if let Ok(square) = style.square(written, position.rules()) {
                let counts =
                    if position.get(square).is_some() { &mut self.taken } else { &mut self.empty };
                counts[style as usize] += 1;
            }
        }
        square
    }

    /// Why the moves so far make no sense. If they do, this is the default. We name a style only if
    /// nine moves in ten fit it, because about half of them would fit even a wrong one.
    pub fn mismatch(&self) -> Mismatch {
        let own = self.style as usize;
        let fitting = if self.is_after { self.taken } else { self.empty };
        let most = fitting.into_iter().max().unwrap_or(0);
        let are_most = |count: u64| 10 * count >= 9 * self.written;
        let styles_with = |counts: [u64; Style::ALL.len()], count| -> Vec<Style> {
            Style::ALL.into_iter().filter(|&style| counts[style as usize] == count).collect()
        };
        let (styles, seems_after) =
            if self.written == 0 || are_most(fitting[own]) && most == fitting[own] {
                (Vec::new(), false)
            } else if !self.is_after && self.taken[own] == self.written {
                (Vec::new(), true)
            } else if are_most(most) {
                (styles_with(fitting, most), false)
            } else {
                let styles =
                    if self.is_after { Vec::new() } else { styles_with(self.taken, self.written) };
                let seems_after = !styles.is_empty();
                (styles, seems_after)
            };
        let unreadable = self.unreadable.clone().filter(|_| self.empty[own] + self.taken[own] == 0);
        Mismatch { unreadable, styles, seems_after }
    }
}
