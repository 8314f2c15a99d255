//! Reads the moves of `--played`, and suggests other flags if those would make more of them legal.

use ttt_core::{MnkBoard, Position, Square};

use super::{Style, square::Written};
use crate::text::echo;

/// Reads the move of each row, and keeps count of how each style would have read it.
#[derive(Debug)]
pub struct Moves {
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

impl Moves {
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

    /// Says why the moves make no sense, if they don't.
    pub fn advice(&self) -> Option<String> {
        let ours = self.style as usize;
        let suggestion = self.suggestion();
        if self.empty[ours] + self.taken[ours] > 0 {
            return suggestion;
        }
        let example = self.unreadable.as_ref()?;
        let finding = format!("no move in the --played column can be read; one is `{example}`");
        Some([Some(finding), suggestion].into_iter().flatten().collect::<Vec<_>>().join("; "))
    }

    /// Suggests the flags under which the moves would fit their positions. We name a style only if
    /// nine moves in ten fit it, because about half of them would fit even a wrong one.
    fn suggestion(&self) -> Option<String> {
        const AFTER: &str = "every played square is already taken; if each board is the one after its move, give --after";
        let fitting = if self.is_after { self.taken } else { self.empty };
        let ours = fitting[self.style as usize];
        let most = fitting.into_iter().max()?;
        let styles = Style::ALL.into_iter();
        if self.written == 0 {
            None
        } else if !self.is_after && self.taken[self.style as usize] == self.written {
            Some(AFTER.to_owned())
        } else if most > ours && 10 * most >= 9 * self.written {
            let better = styles.filter(|&style| fitting[style as usize] == most);
            Some(format!("more of the moves would be legal with {}", Style::flag(better)?))
        } else if !self.is_after && 10 * ours < 9 * self.written {
            let all_taken = styles.filter(|&style| self.taken[style as usize] == self.written);
            Some(format!("with {}, {AFTER}", Style::flag(all_taken)?))
        } else {
            None
        }
    }
}
