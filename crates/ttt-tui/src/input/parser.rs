//! Turns the bytes from a terminal into keys and clicks. The sequences are those of xterm.

use std::time::Duration;

use ratatui::crossterm::event::{
    Event, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};

const ESCAPE: u8 = 0x1b;
const CTRL_C: u8 = 0x03;
const CTRL_Z: u8 = 0x1a;
const PASTE_END: &[u8] = b"\x1b[201~";
/// No sequence that we know has this many bytes of parameters. Any more are dropped.
const MOST_PARAMETER_BYTES: usize = 32;

#[derive(Default)]
pub enum Parser {
    #[default]
    Idle,
    /// An escape has come, which may be the key or the start of a sequence.
    Escape,
    /// The escape was taken for the key, but the rest of a sequence may still come late.
    AfterEscapeKey,
    /// Inside a sequence, with the parameters that have been read so far.
    Sequence(String),
    /// Inside a mouse report in the old three-byte form, with the bytes that have been read so far.
    OldMouse(Vec<u8>),
    /// In pasted text, with this much of [`PASTE_END`] seen.
    Paste(usize),
}

impl Parser {
    /// How long to wait for the next byte before calling [`Self::time_out`]. `None` means for ever.
    pub const fn time_limit(&self) -> Option<Duration> {
        match self {
            Self::Idle | Self::AfterEscapeKey => None,
            Self::Escape => Some(Duration::from_millis(30)),
            Self::Paste(_) => Some(Duration::from_millis(250)),
            Self::Sequence(_) | Self::OldMouse(_) => Some(Duration::from_secs(1)),
        }
    }

    pub fn time_out(&mut self) -> Option<Event> {
        let is_escape = matches!(self, Self::Escape);
        *self = if is_escape { Self::AfterEscapeKey } else { Self::Idle };
        is_escape.then(|| key(KeyCode::Esc))
    }

    pub fn read(&mut self, byte: u8) -> Option<Event> {
        match (std::mem::take(self), byte) {
            (_, CTRL_C) => return plain_key(byte),
            (Self::Paste(seen), _) => {
                let seen =
                    if byte == PASTE_END[seen] { seen + 1 } else { usize::from(byte == ESCAPE) };
                *self = if seen < PASTE_END.len() { Self::Paste(seen) } else { Self::Idle };
            }
            (_, ESCAPE) => *self = Self::Escape,
            (Self::Escape, b'[' | b'O') | (Self::AfterEscapeKey, b'[') => {
                *self = Self::Sequence(String::new())
            }
            (Self::Sequence(mut parameters), b'0'..=b'?') => {
                parameters
                    .extend((parameters.len() < MOST_PARAMETER_BYTES).then_some(char::from(byte)));
                *self = Self::Sequence(parameters);
            }
            (Self::Sequence(parameters), _) => match (&*parameters, byte) {
                ("200", b'~') => *self = Self::Paste(0),
                ("", b'M') => *self = Self::OldMouse(Vec::new()),
                (parameters, last) => return sequence(parameters, last),
            },
            (Self::OldMouse(mut bytes), _) => {
                bytes.push(byte.saturating_sub(b' '));
                match bytes[..] {
                    [button, x, y] => return mouse(button.into(), x.into(), y.into()),
                    _ => *self = Self::OldMouse(bytes),
                }
            }
            // This is Alt with a key, which does nothing here.
            (Self::Escape, _) if byte != b'q' => {}
            _ => return plain_key(byte),
        }
        None
    }
}

/// The event for a whole sequence, if we know it.
fn sequence(parameters: &str, last: u8) -> Option<Event> {
    Some(key(match (parameters, last) {
        (_, b'M') => {
            let mut numbers = parameters.strip_prefix('<')?.split(';').map(|it| it.parse().ok());
            return mouse(numbers.next()??, numbers.next()??, numbers.next()??);
        }
        (_, b'A') => KeyCode::Up,
        (_, b'B') => KeyCode::Down,
        (_, b'C') => KeyCode::Right,
        (_, b'D') => KeyCode::Left,
        (_, b'H') | ("1" | "7", b'~') => KeyCode::Home,
        (_, b'F') | ("4" | "8", b'~') => KeyCode::End,
        // No key ends like this, so the sequence was cut off, and this was typed after it.
        (_, b'q' | ..b' ') => return plain_key(last),
        _ => return None,
    }))
}

fn key(code: KeyCode) -> Event {
    Event::Key(code.into())
}

fn plain_key(byte: u8) -> Option<Event> {
    Some(match byte {
        CTRL_C | CTRL_Z => {
            let letter = KeyCode::Char(char::from(b'a' + byte - 1));
            Event::Key(KeyEvent::new(letter, KeyModifiers::CONTROL))
        }
        b'\r' | b'\n' => key(KeyCode::Enter),
        b'\t' => key(KeyCode::Tab),
        0x08 | 0x7f => key(KeyCode::Backspace),
        b' '..=b'~' => key(KeyCode::Char(byte.into())),
        _ => return None,
    })
}

/// Makes the event for a left click (button 0) or a move with no button held (35). The terminal
/// counts columns and rows from 1, and events count them from 0.
fn mouse(button: u16, x: u16, y: u16) -> Option<Event> {
    let kind = match button {
        0 => MouseEventKind::Down(MouseButton::Left),
        35 => MouseEventKind::Moved,
        _ => return None,
    };
    let (column, row) = (x.checked_sub(1)?, y.checked_sub(1)?);
    Some(Event::Mouse(MouseEvent { kind, column, row, modifiers: KeyModifiers::NONE }))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The events in some bytes, where `|` stands for a long silence.
    fn events(text: &str) -> Vec<Event> {
        let mut parser = Parser::default();
        text.bytes()
            .filter_map(|byte| if byte == b'|' { parser.time_out() } else { parser.read(byte) })
            .collect()
    }

    #[test]
    fn a_mouse_report_is_one_click_even_if_it_is_split_after_its_first_byte() {
        let click = mouse(0, 12, 5).unwrap();
        assert_eq!(events("\x1b[<0;12;5M\x1b[<0;12;5m"), std::slice::from_ref(&click));
        assert_eq!(events("\x1b[M ,%"), std::slice::from_ref(&click));
        assert_eq!(events("\x1b|[<0;12;5M"), [key(KeyCode::Esc), click]);
    }

    #[test]
    fn pasted_text_and_unknown_keys_are_dropped() {
        assert_eq!(
            events("\x1b[200~5q\x1b[A\x1b[201~\x1b[15~\x1bx\x1bOPé\x1bOA"),
            [key(KeyCode::Up)]
        );
    }

    #[test]
    fn there_is_a_way_out_after_anything_that_was_cut_off() {
        for start in ["\x1b[200~text", "\x1b", "\x1b[", "\x1b[<0;1", "\x1b[M "] {
            assert_eq!(events(&format!("{start}\x03")).pop(), plain_key(CTRL_C));
            assert_eq!(events(&format!("{start}|q")).pop(), plain_key(b'q'));
        }
    }
}
