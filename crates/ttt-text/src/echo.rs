//! Makes text from outside safe to print, by shortening it and escaping its control characters.

use std::path::Path;

/// How many characters are kept by [`short`], by [`long`] and by [`path`].
const SHORT_LENGTH: usize = 40;
const LONG_LENGTH: usize = 200;
const PATH_LENGTH: usize = 181;

/// Makes a typed line, an answer or a cell safe to print.
pub fn short(text: &str) -> String {
    escape_and_shorten(text, SHORT_LENGTH)
}

/// Makes a command, or a message from a library or a program, safe to print.
pub fn long(text: &str) -> String {
    escape_and_shorten(text, LONG_LENGTH)
}

/// Makes a text safe to print, however long it is.
pub fn whole(text: &str) -> String {
    escape_and_shorten(text, text.len())
}

/// Makes a file's name safe to print. A long one keeps its end, which tells more than its start.
pub fn path(path: &Path) -> String {
    let name = path.to_string_lossy();
    match name.char_indices().nth_back(PATH_LENGTH - 1) {
        Some((start, _)) => format!("...{}", long(&name[start..])),
        None => long(&name),
    }
}

/// Gives the last `count` lines of what a program printed, each safe to print.
pub fn last_lines(text: &str, count: usize) -> Vec<String> {
    let lines: Vec<_> = text.trim_end().lines().collect();
    let kept = &lines[lines.len().saturating_sub(count)..];
    kept.iter().map(|line| long(&line.replace('\t', "    "))).collect()
}

fn escape_and_shorten(text: &str, length: usize) -> String {
    let mut safe = String::with_capacity(text.len().min(length));
    let mut characters = text.chars();
    for character in characters.by_ref().take(length) {
        if is_unsafe(character) {
            safe.extend(character.escape_default());
        } else {
            safe.push(character);
        }
    }
    if characters.next().is_some() {
        safe.push_str("...");
    }
    safe
}

/// Whether a character is a control character, or an invisible one that could hide or reorder text.
pub fn is_unsafe(character: char) -> bool {
    character.is_control()
        || matches!(
            character,
            '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{feff}'
        )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn control_characters_and_invisible_ones_are_escaped() {
        assert_eq!(short("a\x1b[2J\u{202e}é"), r"a\u{1b}[2J\u{202e}é");
    }

    #[test]
    fn a_long_path_keeps_its_end() {
        let shown = path(Path::new(&format!("{}/game.py", "a".repeat(500))));
        assert!(shown.starts_with("...") && shown.ends_with("/game.py") && shown.len() < 200);
    }
}
