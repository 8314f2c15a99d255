//! All that can be good about a move in an m,n,k game.

use ttt_core::{Mark, MnkBoard, Position, Square, SquareSet};
use ttt_text::words;

use super::{
    reason::{
        Kind, Reason,
        Topic::{Attack, Defence},
    },
    threats::{Lines, Threats},
};
use crate::Wording;

/// Lists the reasons for the moves of one position.
pub struct Explainer<'a> {
    position: MnkBoard,
    wording: &'a Wording,
    lines: Lines,
    /// The threats that the opponent could make, if it were their turn.
    dangers: Vec<(Square, Threats)>,
    /// Whether the words of five in a row apply.
    is_five: bool,
}

impl<'a> Explainer<'a> {
    pub fn new(position: MnkBoard, wording: &'a Wording) -> Self {
        let lines = Lines::new(position.rules());
        let dangers = lines.attacks(position, !position.turn());
        Self { position, wording, lines, dangers, is_five: position.rules().line() == 5 }
    }

    /// The reasons for a legal move, strongest first.
    pub fn reasons(&self, square: Square) -> Vec<Reason> {
        let next = self.position.play(square).expect("the move is legal");
        if self.position.rules().is_misere() {
            return misere(next);
        }
        let mut reasons = Vec::new();
        if let Some(line) = next.completed_lines().next() {
            let words = format!("completes the {}", self.name(line));
            reasons.push(Reason::new(Attack, Kind::Win, words).lighting(!next.turn(), line));
        }
        self.defences(square, next, &mut reasons);
        self.attacks(square, next, &mut reasons);
        reasons.extend(self.few_threats(next));
        self.quiet(square, &mut reasons);
        reasons
    }

    fn name(&self, line: SquareSet) -> String {
        self.wording.line(line, self.position.rules())
    }

    /// What the opponent could still threaten on a square, after the move.
    fn danger_left(&self, next: MnkBoard, square: Square) -> Threats {
        let is_empty = next.get(square).is_none();
        if is_empty { self.lines.threats(next, next.turn(), square) } else { Threats::default() }
    }

    fn defences(&self, square: Square, next: MnkBoard, reasons: &mut Vec<Reason>) {
        let (other, marks) = (next.turn(), next.marks(next.turn()));
        let mut add =
            |kind, words, lit| reasons.push(Reason::new(Defence, kind, words).lighting(other, lit));
        let mut open = self.lines.open(self.position, other, square);
        if let Some((_, line)) = open.find(|&(_, line)| (line - marks).len() == 1) {
            let name = if self.is_five { "four".to_owned() } else { self.name(line) };
            add(Kind::Block, format!("blocks {other}'s {name}"), line);
        }
        // These forks count as stopped only if they all are.
        let is_plain_fork = if self.is_five { Threats::is_open_four } else { Threats::is_fork };
        let forks = self.dangers.iter().filter(|(_, threats)| is_plain_fork(*threats));
        let lit: SquareSet = forks.clone().flat_map(|(_, threats)| threats.squares).collect();
        let forks: SquareSet = forks.map(|&(at, _)| at).collect();
        if !forks.is_empty() && !forks.iter().any(|at| is_plain_fork(self.danger_left(next, at))) {
            if self.is_five {
                add(Kind::StopOpenThree, format!("stops {other}'s open three"), lit & marks);
            } else {
                let noun = if forks.len() == 1 { "fork" } else { "forks" };
                let places = self.wording.list(forks, "and");
                add(Kind::StopForks, format!("stops {other}'s {noun} at {places}"), lit);
            }
        }
        for &(at, threats) in &self.dangers {
            if let Some(name) =
                threats.combination().filter(|_| self.is_five && !forks.contains(at))
                && self.danger_left(next, at).combination() != Some(name)
            {
                let words = format!("stops {other}'s {name} at {}", self.wording.square(at));
                add(Kind::StopCombination(at), words, (threats.squares & marks).with(at));
            }
        }
    }

    fn attacks(&self, square: Square, next: MnkBoard, reasons: &mut Vec<Reason>) {
        let (mover, other) = (self.position.turn(), next.turn());
        let threats = self.lines.threats(self.position, mover, square);
        let (wins, lit) = (self.wording.list(threats.wins, "and"), threats.squares);
        let open_threes = if self.is_five { threats.open_threes } else { 0 };
        let mut add =
            |kind, words| reasons.push(Reason::new(Attack, kind, words).lighting(mover, lit));
        if threats.is_fork() {
            let how = if threats.is_open_four() { "an open four" } else { "a double four" };
            let how = if self.is_five { &format!(" with {how}") } else { "" };
            add(Kind::Fork, format!("forks{how}, threatening {wins}"));
        }
        if threats.fours > 0 && open_threes > 0 {
            add(Kind::FourThree, "makes a four-three".to_owned());
        }
        if open_threes > 1 {
            add(Kind::DoubleThree, "makes a double three".to_owned());
        }
        if let Some(block) = threats.wins.first() {
            let threat = if self.is_five { "makes a four" } else { &format!("threatens {wins}") };
            add(Kind::Threat, threat.to_owned());
            let had_fork = self.dangers.iter().any(|(_, threats)| threats.is_fork());
            if had_fork && !self.danger_left(next, block).is_fork() {
                add(Kind::SafeThreat, format!("{threat}, where {other}'s block makes no fork"));
            }
        }
        if open_threes > 0 {
            add(Kind::OpenThree, "makes an open three".to_owned());
        }
        // On 3x3 nearly every move threatens a fork.
        if !self.position.rules().is_3x3() {
            reasons.extend(self.next_combination(next));
        }
    }

    /// A fork or a four-three that the player can make with their next move.
    fn next_combination(&self, next: MnkBoard) -> Option<Reason> {
        let mover = self.position.turn();
        self.lines.attacks(next, mover).into_iter().find_map(|(at, threats)| {
            let name = if self.is_five {
                threats.combination().filter(|_| threats.fours > 0 && !threats.is_open_four())?
            } else {
                threats.is_fork().then_some("fork")?
            };
            let words = format!("threatens a {name} at {}", self.wording.square(at));
            let lit = (threats.squares & next.marks(mover)).with(at);
            Some(Reason::new(Attack, Kind::ThreatenFork, words).lighting(mover, lit))
        })
    }

    fn few_threats(&self, next: MnkBoard) -> Option<Reason> {
        let other = next.turn();
        let is_left =
            |&at: &Square| !next.is_over() && !self.danger_left(next, at).squares.is_empty();
        let left: SquareSet = self.dangers.iter().map(|&(at, _)| at).filter(is_left).collect();
        let only = format!("only {}", words::count(left.len(), "square"));
        let count = if left.is_empty() { "no square" } else { &only };
        let words = format!("leaves {other} {count} for a four or an open three");
        let reason = Reason::new(Defence, Kind::FewThreats, words).quiet().lighting(other, left);
        let is_fewer = self.is_five && left.len() < self.dangers.len();
        is_fewer.then(|| reason.of_degree(next.rules().area() - left.len()))
    }

    fn quiet(&self, square: Square, reasons: &mut Vec<Reason>) {
        let mover = self.position.turn();
        for (mark, topic, [several, one], verb) in [
            (mover, Attack, [Kind::BuildLines, Kind::BuildLine], "adds to"),
            (!mover, Defence, [Kind::SpoilLines, Kind::SpoilLine], "spoils"),
        ] {
            let mut add = |kind, words, degree, lit| {
                let reason = Reason::new(topic, kind, words).quiet();
                reasons.push(reason.of_degree(degree).lighting(mark, lit));
            };
            let (fullest, marks) = (self.fullest_lines(mark, square), self.position.marks(mark));
            if fullest.len() > 1 {
                let words = format!("{verb} {mark}'s lines in {} directions", fullest.len());
                let lit = fullest.iter().flat_map(|&line| line & marks).collect();
                add(several, words, fullest.len(), lit);
            }
            if let Some(&line) = fullest.iter().max_by_key(|&&line| (line & marks).len()) {
                let count = words::count((line & marks).len(), "mark");
                let words = format!("{verb} the {}, where {mark} has {count}", self.name(line));
                add(one, words, (line & marks).len(), line);
            }
        }
        let open: Vec<_> = self.lines.open(self.position, mover, square).collect();
        if !open.is_empty() {
            let lines = words::count(open.len(), "line");
            let words = format!("lies on {lines} that {mover} can still make");
            let reason = Reason::new(Attack, Kind::OpenLines, words).quiet().of_degree(open.len());
            reasons.push(reason.lighting(mover, open.iter().flat_map(|&(_, line)| line).collect()));
        }
    }

    /// In each direction, the open line through a square with the most of this mark, if it has any.
    fn fullest_lines(&self, mark: Mark, square: Square) -> Vec<SquareSet> {
        let count = |line: &SquareSet| (*line & self.position.marks(mark)).len();
        let open: Vec<_> = self.lines.open(self.position, mark, square).collect();
        let rows = open.chunk_by(|one, next| one.0 == next.0);
        let fullest = rows.filter_map(|row| row.iter().map(|&(_, line)| line).max_by_key(count));
        fullest.filter(|line| count(line) > 0).collect()
    }
}

/// In misère a line is no help to its owner, and what counts is who has safe squares left.
fn misere(next: MnkBoard) -> Vec<Reason> {
    let has_no_line = |position: MnkBoard| position.completed_lines().next().is_none();
    if !has_no_line(next) {
        return Vec::new();
    }
    let safe = next.successors().filter(|&(_, after)| has_no_line(after)).count();
    let words = format!("leaves {} {}", next.turn(), words::count(safe, "safe square"));
    let few =
        Reason::new(Attack, Kind::FewSafeSquares, words).of_degree(next.rules().area() - safe);
    vec![Reason::new(Defence, Kind::MakeNoLine, "makes no line"), few]
}
