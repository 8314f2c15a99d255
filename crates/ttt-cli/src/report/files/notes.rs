//! The notes that say what was skipped or assumed in a file.

use itertools::Itertools;
use ttt_formats::{PlayedMoves, Record, TurnEvidence};
use ttt_text::echo;

pub fn titles(titles: &[Record]) -> Option<String> {
    let (first, last) = (titles.first()?.line, titles.last()?.line);
    let lines =
        if first == last { format!("line {first}") } else { format!("lines {first} to {last}") };
    Some(format!("skipped {lines} as a title or header (`{}`)", echo::short(&titles[0].text)))
}

pub fn commented_out((Record { line, text, .. }, count): &(Record, u64)) -> String {
    let lines = if *count == 1 {
        "line that begins with # but has"
    } else {
        "lines that begin with # but have"
    };
    let text = echo::short(text);
    format!("skipped {count} {lines} the shape of a row, from line {line} (`{text}`)")
}

/// Says what was assumed about whose move it is, and which flag would settle it.
pub fn turn(evidence: &TurnEvidence) -> Option<String> {
    let finding = match (evidence.o_began, evidence.has_assumed) {
        (None, false) => return None,
        (None, true) => "X was taken to move in the rows with as many X's as O's".to_owned(),
        (Some(line), false) => format!("O began the game in line {line}"),
        (Some(line), true) => format!(
            "O began the game in line {line}, and the earlier rows with as many X's as O's were read as X's turn"
        ),
    };
    Some(format!("{finding}; --turn says whose move it is, with x, o or a column"))
}

/// Suggests the flags under which the played moves would fit their positions.
pub fn mismatch(moves: &PlayedMoves) -> Option<String> {
    const AFTER: &str = "every played square is already taken; if each board is the one after its move, give --after";
    let mut parts = Vec::new();
    if let Some(example) = moves.unreadable() {
        parts.push(format!("no move in the --played column can be read; one is `{example}`"));
    }
    parts.extend(moves.better_reading().map(|(styles, seems_after)| {
        let names = styles.iter().join(" or ");
        match seems_after {
            true if styles.is_empty() => AFTER.to_owned(),
            true => format!("with --squares {names}, {AFTER}"),
            false => format!("more of the moves would be legal with --squares {names}"),
        }
    }));
    (!parts.is_empty()).then(|| parts.join("; "))
}
