//! An explanation: its words, and what to draw on the board.

use ttt_ai::{Budget, Commentary, Explanation, Judged, Score, Setback, Slip, Tactic, Value};
use ttt_core::{
    Mark, Square, SquareSet,
    variant::{Playable, VariantPosition},
};
use ttt_text::words;

use super::{
    compare,
    reason::{Kind, Reason, Topic},
};
use crate::{Wording, rule::Rule};

/// A line of play is written out up to this many moves. More would be too hard to follow.
const LONGEST_EXAMPLE: usize = 9;

/// The explanation of a move, in the words that every interface uses.
#[derive(Clone, Debug, Default)]
pub struct Annotation {
    /// What there is to read.
    pub text: String,
    /// The move to play.
    pub star: Option<Square>,
    /// The squares that the text is about, each set in one player's colour.
    pub lit: Vec<(Mark, SquareSet)>,
    /// The moves of a forced win, or the reply that is to be feared.
    pub steps: Vec<(Mark, Square)>,
    /// The lines that the last of those moves completes.
    pub finish: Vec<(Mark, SquareSet)>,
}

impl Annotation {
    /// Keeps only this many steps. If they are all, the lines that they end in are lit.
    #[must_use]
    pub fn up_to(mut self, steps: usize) -> Self {
        if self.steps.len() <= steps {
            self.lit.append(&mut self.finish);
        }
        self.steps.truncate(steps);
        self
    }

    /// Recommends a move, unless the game is over. On 3x3 it names the rule to follow, and keeps to
    /// that unless another move does better.
    pub fn of_hint(
        position: VariantPosition,
        wording: &Wording,
        budget: &mut Budget<'_>,
    ) -> Option<Self> {
        let rule = Rule::first_to_fit(position);
        let allowed = rule.map(|(_, moves)| moves).unwrap_or_default();
        let hint = ttt_ai::hint_preferring(position, allowed, budget)?;
        let mut annotation = Self::of_commentary(&hint, wording).with_rule(position, None);
        if let Some((rule, _)) = rule.filter(|_| allowed.is_disjoint(hint.best())) {
            annotation.say(&format!("Here it does better than rule {}.", rule.number()));
        }
        Some(annotation)
    }

    /// On 3x3, adds the rule that the recommended move follows, if it follows one that the move which
    /// was `played` breaks.
    pub(crate) fn with_rule(mut self, position: VariantPosition, played: Option<Square>) -> Self {
        if let Some((rule, moves)) = Rule::first_to_fit(position)
            && self.star.is_some_and(|star| moves.contains(star))
            && played.is_none_or(|played| !moves.contains(played))
        {
            self.say(&format!("{rule}."));
        }
        self
    }

    /// Recommends a move, and warns of those that lose.
    pub fn of_commentary(hint: &Commentary<impl Judged>, wording: &Wording) -> Self {
        let mut annotation = Self::of_move(hint.recommended(), wording);
        if hint.sets_trap() {
            annotation.say("Of the moves that do, it is the likeliest to lead to a win.");
        } else if let Some(pitfall) = hint.pitfall() {
            let others = pitfall.position().legal_moves().len() - 1;
            let how_many = match hint.losing().len() {
                1 => "One move loses",
                losing if losing == others => "Every other move loses",
                losing => &format!("{losing} moves lose"),
            };
            let square = wording.square(pitfall.square());
            let refutation = refutation(pitfall, "can", wording);
            annotation.say(&format!("{how_many}. After {square}, {refutation}."));
        }
        annotation
    }

    /// Says what sets a good move apart from the other legal ones.
    pub fn of_move(best: &Explanation<impl Judged>, wording: &Wording) -> Self {
        let position: VariantPosition = best.position().into();
        let mut reasons = compare::against_all(position, best.square(), wording);
        // A line of play says more than a quiet reason does, and shows where each player is sent.
        if best.continuation().is_some() || position.grid().is_3x3() {
            reasons.retain(|reason| !reason.is_quiet && reason.topic != Topic::Destination);
        }
        let (mut annotation, mut effects) = Self::praising(best.square(), reasons);
        let square = wording.recommended(best.square());
        if position.legal_moves().len() == 1 {
            effects.push("is the only move".to_owned());
        }
        let text = match (value(best), winning_line(best)) {
            (Some(Value::Win), Some(line)) => {
                let line = wording.line(line, position.rules());
                format!("{square} wins: it completes the {line}.")
            }
            (Some(Value::Win), None) => {
                annotation.draw(position, &line_from(best));
                let example = example(position, &line_from(best), wording);
                let how =
                    if effects.is_empty() { "" } else { &format!(" It {}.", joined(&effects)) };
                format!("{square} wins by force{example}.{how}")
            }
            (Some(Value::Draw), _) => {
                let is_last = position.play(best.square()).is_ok_and(Playable::is_over);
                let draw = if is_last { "ends the game in a draw" } else { "keeps the draw" };
                effects.push(draw.to_owned());
                format!("{square} {}.", joined(&effects))
            }
            (Some(Value::Loss), _) => {
                annotation.draw(position, &line_from(best));
                let is_exact = best.score().and_then(Score::plies).is_some();
                let effort = if is_exact { "holds out longest" } else { "is the best try" };
                let (because, refutation) = (because(&effects), refutation(best, "can", wording));
                format!("{square} {effort}{because}. But the game is lost: {refutation}.")
            }
            (None, _) => format!("{square} looks best{}.", because(&effects)),
        };
        Self { text, ..annotation }
    }

    /// Says what was wrong with a move, and how another one differs. It is drawn on the board after
    /// the bad move.
    pub fn of_slip(slip: &Slip<impl Judged>, wording: &Wording) -> Self {
        let played = slip.played();
        let square = wording.square(played.square());
        let after = played.position().into().play(played.square()).expect("it was played");
        let better = Self::of_better(slip, wording);
        // The classic board has no room for both the line of play and the better move's lines.
        let lit = if after.grid().is_3x3() { Vec::new() } else { better.lit };
        let mut annotation = Self { star: better.star, lit, ..Self::default() };
        let harm = match (value(played), slip) {
            (Some(Value::Loss), _) => {
                annotation.draw(after, played.continuation().unwrap_or_default());
                let verb = match slip {
                    Slip::Mistake(mistake) if mistake.lost_the_game() => "lost the game",
                    Slip::Blunder(blunder) if blunder.was_lost() => "loses at once",
                    _ => "loses",
                };
                format!("{square} {verb}: {}.", refutation(played, "can then", wording))
            }
            (Some(Value::Win), _) => format!("{square} still wins, but more slowly."),
            (None, Slip::Setback(setback)) => {
                format!("{square} {}.", annotation.damage(setback, wording))
            }
            _ => format!("After {square}, {} can hold a draw.", after.turn()),
        };
        let is_a_missed_win = value(slip.better()) == Some(Value::Win);
        let parts = if is_a_missed_win { [better.text, harm] } else { [harm, better.text] };
        Self { text: parts.join(" "), ..annotation }
    }

    /// Says how the better move differs from the one that was played. It is drawn on the board
    /// before that move.
    pub fn of_better(slip: &Slip<impl Judged>, wording: &Wording) -> Self {
        let (better, played) = (slip.better(), slip.played());
        let position: VariantPosition = better.position().into();
        let mover = position.turn();
        let mut reasons = compare::against(position, better.square(), played.square(), wording);
        let is_losing = value(played) == Some(Value::Loss);
        // If nothing sharper differs, the better move may be where the opponent's win would begin.
        let takes_the_reply = is_losing
            && !position.grid().is_misere()
            && played.continuation().is_some_and(|line| line.first() == Some(&better.square()))
            && reasons.iter().all(|reason| reason.is_quiet);
        reasons.retain(|_| !takes_the_reply);
        let (mut annotation, mut effects) = Self::praising(better.square(), reasons);
        let square = wording.recommended(better.square());
        if takes_the_reply {
            effects.push(format!("takes the square that {}'s win starts from", !mover));
        }
        let text = match (value(better), slip) {
            (Some(Value::Win), _) if winning_line(better).is_some() => {
                format!("{mover} could have won at once with {square}.")
            }
            (Some(Value::Win), _) => {
                annotation.draw(position, &line_from(better));
                let example = example(position, &line_from(better), wording);
                let how = if effects.is_empty() { example } else { because(&effects) };
                format!("{mover} could have won by force with {square}{how}.")
            }
            (_, Slip::Blunder(blunder)) if blunder.was_lost() => {
                let because = because(&effects);
                format!("The game was already lost, but {square} holds out longer{because}.")
            }
            (value, _) => {
                if is_losing && value == Some(Value::Draw) {
                    effects.push("keeps the draw".to_owned());
                } else if is_losing && effects.is_empty() {
                    effects.push("is not proved to lose".to_owned());
                }
                format!("{square} is better{}.", because(&effects))
            }
        };
        Self { text, ..annotation }
    }

    /// Stars a move and lights its reasons. It gives their words too.
    fn praising(square: Square, reasons: Vec<Reason>) -> (Self, Vec<String>) {
        let (words, lit): (_, Vec<_>) = reasons.into_iter().map(|it| (it.words, it.lit)).unzip();
        (Self { star: Some(square), lit: lit.concat(), ..Self::default() }, words)
    }

    fn say(&mut self, sentence: &str) {
        self.text = format!("{} {sentence}", self.text);
    }

    /// Numbers these moves, and notes the lines that they end in.
    fn draw(&mut self, mut position: VariantPosition, moves: &[Square]) {
        for &square in moves {
            self.steps.push((position.turn(), square));
            position = position.play(square).expect("a line of play is legal");
        }
        self.finish.extend(position.completed_lines().map(|line| (!position.turn(), line)));
    }

    /// Says how much of its player's chance a move cost, and which attack it allows that the better
    /// move does not.
    fn damage(&mut self, setback: &Setback<impl Judged>, wording: &Wording) -> String {
        let position: VariantPosition = setback.played().position().into();
        let mover = position.turn();
        let chances = setback.chances().map(|[before, after]| format!(" from {before} to {after}"));
        let fall = format!("cut {mover}'s chance{}", chances.unwrap_or_default());
        let Some(reply) = setback.reply().map(Explanation::square) else { return fall };
        let [allowed, allowed_anyway] = [setback.played(), setback.better()].map(|first| {
            let next = position.play(first.square()).ok().filter(|next| next.play(reply).is_ok());
            next.map_or(Vec::new(), |next| compare::lister(next, wording)(reply))
        });
        let attack = allowed.into_iter().find(|it| it.topic == Topic::Attack && !it.is_quiet);
        let Some(attack) = attack.filter(|it| !it.holds_for(&allowed_anyway)) else { return fall };
        self.steps.push((!mover, reply));
        self.lit.extend(attack.lit);
        let reply = wording.square(reply);
        format!("{fall}: {} can then play {reply}, which {}", !mover, attack.words)
    }
}

fn value(explanation: &Explanation<impl Judged>) -> Option<Value> {
    explanation.score().map(Score::value)
}

/// Joins what a move does. Commas keep apart the parts that have commas of their own.
fn joined(effects: &[String]) -> String {
    match effects {
        [first @ .., last] if first.iter().any(|effect| effect.contains(',')) => {
            format!("{}, and {last}", first.join(", "))
        }
        _ => words::series(effects, "and"),
    }
}

/// Gives `: it threatens B3`, or nothing if there is nothing to say.
fn because(effects: &[String]) -> String {
    if effects.is_empty() { String::new() } else { format!(": it {}", joined(effects)) }
}

fn winning_line(explanation: &Explanation<impl Judged>) -> Option<SquareSet> {
    if let [Tactic::Win(line)] = explanation.tactics() { Some(*line) } else { None }
}

/// A move and the line of play that follows it, or nothing if that was too hard to find.
fn line_from(explanation: &Explanation<impl Judged>) -> Vec<Square> {
    explanation.continuation().map_or(Vec::new(), |rest| [&[explanation.square()], rest].concat())
}

/// Says how the opponent wins after a losing move. `can` is either "can" or "can then".
fn refutation(losing: &Explanation<impl Judged>, can: &str, wording: &Wording) -> String {
    let position: VariantPosition = losing.position().into();
    let (mover, other) = (position.turn(), !position.turn());
    let next = position.play(losing.square()).expect("an explained move is legal");
    if let Some(line) = next.completed_lines().next() {
        return format!("{mover} has completed the {}", wording.line(line, next.rules()));
    } else if next.is_over() {
        return format!("{other} has won more boards");
    }
    let moves = losing.continuation().unwrap_or_default();
    // A reply is enough if the win that follows it is plain to see.
    let is_plain =
        |reason: &Reason| matches!(reason.kind, Kind::Win | Kind::Fork | Kind::FourThree);
    if let Some(&reply) = moves.first()
        && let Some(reason) = compare::lister(next, wording)(reply).into_iter().find(is_plain)
    {
        return format!("{other} {can} win with {}, which {}", wording.square(reply), reason.words);
    }
    format!("{other} {can} win by force{}", example(next, moves, wording))
}

/// Gives `, as in X B2, O A1` or the start of that, or nothing if there are no moves. In misère the
/// loser moves last, which needs saying.
fn example(position: VariantPosition, moves: &[Square], wording: &Wording) -> String {
    let (moves, ending) = match moves.len() {
        0 => return String::new(),
        count if count > LONGEST_EXAMPLE => (&moves[..LONGEST_EXAMPLE - 2], " and so on"),
        _ if position.grid().is_misere() => (moves, ", where every move makes a line"),
        _ => (moves, ""),
    };
    format!(", as in {}{ending}", wording.sequence(position, moves))
}
