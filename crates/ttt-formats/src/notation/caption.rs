//! The lines around a pasted board: captions, and the fences of a block of code.

use ttt_core::{Mark, Outcome};

/// Words that stand in the cells of a board.
const CELL_WORDS: [&str; 6] = ["none", "null", "nan", "win", "draw", "loss"];

/// Splits a text into its board, with LF at the ends of its lines, and the captions above and below
/// it, in lower case. If one stands between the rows, the whole text is taken for the board.
pub fn split(text: &str) -> (String, String) {
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
    let lines: Vec<_> = text.split_inclusive('\n').collect();
    if lines.len() < 2 {
        return (text, String::new());
    }
    let is_outside = |line: &&str| is_caption(line) || line.trim().is_empty();
    let above = lines.iter().copied().take_while(is_outside).count();
    let start = lines[..above].iter().rposition(|line| is_caption(line)).map_or(0, |last| last + 1);
    let end = (start..lines.len()).find(|&index| is_caption(lines[index])).unwrap_or(lines.len());
    if above == lines.len() || !lines[end..].iter().all(is_outside) {
        return (text, String::new());
    }
    (lines[start..end].concat(), [&lines[..start], &lines[end..]].concat().concat().to_lowercase())
}

/// Whether a line is a caption or a code fence. A row with a typo must not pass for one, so a
/// caption needs a real word, and must either say `move` or have more than one character in at
/// least half of its words.
pub fn is_caption(line: &str) -> bool {
    let line = line.trim().to_lowercase();
    let tokens: Vec<_> = line.split_whitespace().collect();
    let has_word = line.split(|c: char| !c.is_alphabetic()).any(|word| {
        word.chars().filter(|letter| !"xob".contains(*letter)).count() > 1
            && !CELL_WORDS.contains(&word)
    });
    let long_tokens = tokens.iter().filter(|token| token.chars().count() > 1).count();
    let is_sentence = tokens.contains(&"move") || 2 * long_tokens >= tokens.len();
    line.starts_with("```") || has_word && is_sentence && line.matches(['|', '[']).count() < 2
}

/// Whose move a caption says that it is, as in `O to move`, `O's turn` or `Last move: X`.
pub fn turn(caption: &str) -> Option<Mark> {
    let words = words_of(caption);
    (0..words.len()).find_map(|index| match words[index..] {
        ["last" | "previous", "turn" | "move", mark, ..] | ["after", mark, "s", ..] => {
            mark.parse().ok().map(Mark::opponent)
        }
        [mark, "to", "move" | "play", ..]
        | [mark, "s", "turn", ..]
        | [mark, "your" | "enter" | "choose" | "make" | "please", ..]
        | ["turn", "of" | "for", mark, ..]
        | ["to" | "next", "move" | "play", mark, ..]
        | ["turn" | "next" | "current", mark, ..] => mark.parse().ok(),
        _ => None,
    })
}

/// Whether a caption gives another result than the board has. `X wins` may be a puzzle's answer, so
/// that is wrong only if the game is over.
pub fn contradicts(caption: &str, outcome: Option<Outcome>) -> bool {
    words_of(caption).windows(2).any(|pair| match (pair[0].parse(), pair[1]) {
        (Ok(mark), "won") => outcome != Some(Outcome::Won(mark)),
        (Ok(mark), "wins") => outcome.is_some_and(|outcome| outcome != Outcome::Won(mark)),
        _ => false,
    })
}

fn words_of(caption: &str) -> Vec<&str> {
    let words = caption.split(|character: char| !character.is_alphabetic());
    words.filter(|word| !matches!(*word, "" | "player" | "is" | "has")).collect()
}
