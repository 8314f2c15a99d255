//! The notes that say what was skipped or assumed in a file.

use ttt_formats::{Evidence, Skipped};

pub fn titles(Skipped { first, last, text, .. }: &Skipped) -> String {
    let lines =
        if first == last { format!("line {first}") } else { format!("lines {first} to {last}") };
    format!("skipped {lines} as a title or header (`{text}`)")
}

pub fn commented_out(Skipped { count, first, text, .. }: &Skipped) -> String {
    let lines = if *count == 1 {
        "line that begins with # but has"
    } else {
        "lines that begin with # but have"
    };
    format!("skipped {count} {lines} the shape of a row, from line {first} (`{text}`)")
}

/// Says what was assumed about whose move it is, and which flag would settle it.
pub fn turn(evidence: &Evidence) -> Option<String> {
    let mut findings = Vec::new();
    if evidence.has_assumed {
        findings.push("X was taken to move in the rows with as many X's as O's");
    }
    if evidence.x_began && evidence.o_began {
        findings.push("X began some of the games, and O began others");
    } else if evidence.o_began {
        findings.push("O began some of the games; if O began them all, give --first o");
    }
    let advice = "--turn says whose move it is, with x, o or a column";
    (!findings.is_empty()).then(|| format!("{}; {advice}", findings.join("; ")))
}
