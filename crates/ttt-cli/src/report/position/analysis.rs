//! A position, with what each move leads to.

use std::io::{self, Write};

use ttt_ai::{Analysis, Commentary, Estimate, Judged, Score, Value};
use ttt_coach::{Annotation, Wording, phrases};
use ttt_core::{
    Outcome,
    variant::{Playable, VariantPosition},
};
use ttt_render::{Drawing, Grid, Tone};
use ttt_text::words;

use crate::io::Console;

/// On a wider board, cells such as "loss 4" would not fit in 80 columns.
const WIDEST_WITH_NUMBERS: u8 = 11;

pub fn write(
    out: &mut Console,
    analysis: &Analysis<VariantPosition>,
    commentary: Option<&Commentary<VariantPosition>>,
    estimate: Option<&Estimate<VariantPosition>>,
) -> io::Result<()> {
    let position = analysis.position();
    let mut picture = picture(out.grid().with_labels(true), analysis);
    for (&square, rank) in estimate.iter().flat_map(|estimate| estimate.candidates()).zip(1..) {
        picture = picture.with_note(square, format!("~{rank}"), Tone::Neutral);
    }
    writeln!(out, "{}{picture}{}", phrases::rules(position.rules()), legend(analysis))?;
    let wording = Wording::default();
    let paragraphs = [
        Some(match estimate {
            Some(estimate) => format!(
                "{0} to move. The value is unknown, but {0}'s chance is {1}.",
                position.turn(),
                estimate.chance()
            ),
            None => outlook(position, analysis.score()),
        }),
        commentary.map(|commentary| {
            let best = match commentary.best() {
                best if best.len() == 1 => String::new(),
                best if best == position.legal_moves() => "any move. ".to_owned(),
                best => wording.list(best, "or") + ". ",
            };
            format!("Best: {best}{}", Annotation::of_commentary(commentary, &wording).text)
        }),
        estimate.map(|estimate| {
            format!("Suggested: {}", Annotation::of_move(estimate.recommended(), &wording).text)
        }),
        estimate.map(|_| "~1, ~2 and ~3 are estimates of the best moves, in order.".to_owned()),
    ];
    for paragraph in paragraphs.iter().flatten() {
        writeln!(out, "{}", words::wrap(paragraph))?;
    }
    if analysis.moves().any(|(_, score)| score.is_none()) {
        writeln!(out, "A move with no value shown was not proved in time; --time allows more.")?;
    }
    Ok(())
}

/// Draws the board, with each move's value for the player to move in its square.
pub fn picture(grid: Grid, analysis: &Analysis<impl Judged>) -> Drawing {
    let drawing = grid.draw(analysis.position());
    analysis.moves().fold(drawing, |drawing, (square, score)| {
        let Some(score) = score else { return drawing.with_note(square, "", Tone::Neutral) };
        let plies = number(analysis, score).map(|plies| format!(" {plies}")).unwrap_or_default();
        let tone = match score.value() {
            Value::Win => Tone::Good,
            Value::Draw => Tone::Neutral,
            Value::Loss => Tone::Bad,
        };
        drawing.with_note(square, format!("{}{plies}", score.value()), tone)
    })
}

/// The number that a picture shows beside a move's value.
fn number(analysis: &Analysis<impl Judged>, score: Score) -> Option<u8> {
    score.plies().filter(|_| analysis.position().into().grid().width() <= WIDEST_WITH_NUMBERS)
}

/// A line that explains the numbers in a picture, if it has any.
pub fn legend(analysis: &Analysis<impl Judged>) -> &'static str {
    const LEGEND: &str = "(A number is how many moves the game then lasts, this one included.)\n";
    let mut numbers = analysis.moves().filter_map(|(_, score)| number(analysis, score?));
    if numbers.next().is_some() { LEGEND } else { "" }
}

/// Says whose turn it is, who wins and how soon.
pub fn outlook(position: VariantPosition, score: Option<Score>) -> String {
    if let Some(outcome) = position.outcome() {
        return game_over(position, outcome);
    }
    let mover = position.turn();
    let Some(score) = score else {
        return format!("{mover} to move. The value is unknown: time ran out.");
    };
    let soon = match score.plies() {
        Some(1) => " at once".to_owned(),
        Some(plies) => format!(" in {plies} moves, counting both players'"),
        None => String::new(),
    };
    match score.value() {
        Value::Win => format!("{mover} to move. With best play {mover} wins{soon}."),
        Value::Loss => format!("{mover} to move. With best play {} wins{soon}.", mover.opponent()),
        Value::Draw => format!("{mover} to move. With best play it is a draw."),
    }
}

pub fn game_over(position: VariantPosition, outcome: Outcome) -> String {
    let line = position.completed_lines().next();
    let line = line.map(|line| Wording::default().line(line, position.rules()));
    match (outcome, line) {
        (Outcome::Won(mark), Some(line)) if position.rules().is_misere() => {
            format!("{mark} won, because {} made the {line}.", mark.opponent())
        }
        (Outcome::Won(mark), Some(line)) => format!("{mark} won with the {line}."),
        _ => match position {
            VariantPosition::Mnk(_) => "The board is full, and it is a draw.".to_owned(),
            VariantPosition::Ultimate(end) => ttt_coach::ultimate::ending(&end),
        },
    }
}
