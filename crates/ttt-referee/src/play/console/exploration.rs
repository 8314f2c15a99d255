//! Chooses the games against the computer. Each game tries a move that has not been tried, until
//! none is left.

use std::collections::{HashMap, VecDeque};

use ttt_ai::{Audit, Budget, Report, Score, Value};
use ttt_core::{Board, Game, Mark, MnkBoard, Outcome, Position, Rules, Square, SquareSet};

use super::ConsoleGame;
use crate::judge::{Picture, Record, Step, Stop};

/// If a program's replies vary, we can't play every game. We then play this many games for each
/// sample, or fewer once it has lost or broken a rule.
const GAMES: usize = 1500;
const GAMES_IF_FAILED: usize = 400;
const MOST_SAMPLES: u32 = 100;
/// If this many games in a row fail to reach an untried move, we give up on the rest.
const MOST_GAMES_WITHOUT_PROGRESS: usize = 200;

/// How many games are played again for each new seed of a program that reads the clock.
const GAMES_FOR_A_SEED: usize = 8;

/// A move to try, and the game that led to its position.
pub struct Target {
    path: Vec<Square>,
    position: Board,
    square: Square,
    /// Whether the position must be reached by that very path.
    is_exact: bool,
}

impl Target {
    fn is_at(&self, game: &Game) -> bool {
        if self.is_exact { self.path == game.moves() } else { self.position == game.position() }
    }

    fn is_ahead_of(&self, game: &Game) -> bool {
        let later_moves = self.path.strip_prefix(game.moves()).unwrap_or_default();
        !later_moves.is_empty() && later_moves.len().is_multiple_of(2)
    }
}

/// What the games have shown of the computer's play, and what is left to try.
#[derive(Default)]
pub struct Exploration {
    /// How often each move is to be tried.
    samples: u32,
    only: Option<Mark>,
    replies: HashMap<Picture, SquareSet>,
    /// For each position with us to move, how often each move has been tried.
    tries: HashMap<Board, HashMap<Square, u32>>,
    targets: VecDeque<Target>,
    /// Moves from positions that we have already reached by another order of moves. A program with
    /// scripted replies may answer these differently. We start games for them only after all other
    /// targets, and only if they could change the report.
    transposed: Vec<Target>,
    /// Each order of moves that has been played, and the position that it leads to.
    paths: HashMap<Vec<Square>, Board>,
    /// The length of the shortest game that it has lost.
    shortest_loss: Option<usize>,
    /// The sides that it has played.
    pub sides: Vec<Mark>,
    /// Whether the computer has given different replies in one position.
    pub has_varied: bool,
    has_a_fault: bool,
    games: usize,
    games_without_progress: usize,
    /// How many seeds the games have been repeated for.
    seeds: usize,
}

impl Exploration {
    pub fn new(game: ConsoleGame<'_>) -> Self {
        Self { samples: game.samples.unwrap_or(1), only: game.only, ..Self::default() }
    }

    /// The target of another game, if there is one to begin, and how many are planned after it.
    pub fn begin_game(&mut self, is_playing: bool) -> Option<(Option<Target>, usize)> {
        let games = if self.has_failed() { GAMES_IF_FAILED } else { GAMES };
        let sample = games.saturating_mul(self.samples as usize) + self.seeds * GAMES_FOR_A_SEED;
        let left =
            if self.has_varied { sample.saturating_sub(self.games) } else { self.targets.len() };
        let has_work = left > 0 && !self.targets.is_empty() || self.sides.is_empty() && !is_playing;
        (has_work && self.games_without_progress < MOST_GAMES_WITHOUT_PROGRESS).then(|| {
            self.games += 1;
            self.games_without_progress += 1;
            (self.targets.pop_front(), left)
        })
    }

    /// Our next move, or `None` to leave the game.
    pub fn choose(&mut self, target: &mut Option<Target>, record: &Record) -> Option<Step> {
        self.note_reply(record);
        self.add_targets(&record.game);
        self.next_move(&record.game, target).map(Step::Play)
    }

    pub fn end_game(&mut self, unreached: Option<Target>, record: &Record) {
        self.note_reply(record);
        self.has_a_fault |= matches!(record.stop, Stop::Fault(_))
            || record.ending().is_some_and(|ending| ending.is_early);
        self.targets.extend(unreached);
        if self.targets.is_empty() && !self.has_varied && !self.has_a_fault {
            // A target can lead to a new loss only after our move, a different reply and our
            // winning move. We keep the targets where that loss would be shorter than any that we
            // have.
            let shortest = self.shortest_loss.unwrap_or(usize::MAX);
            self.transposed.retain(|target| target.path.len() + 3 < shortest);
            self.targets.extend(self.transposed.drain(..));
        }
    }

    /// Plans to play some of the longer games again, because the program now has another seed.
    pub fn repeat_some_games(&mut self) {
        let paths = self.paths.iter().filter(|(path, _)| path.len() >= 4).cycle();
        for (path, &position) in paths.skip(self.seeds * GAMES_FOR_A_SEED).take(GAMES_FOR_A_SEED) {
            let (path, square) = (path.clone(), strongest_first(position)[0]);
            self.targets.push_front(Target { path, position, square, is_exact: false });
        }
        self.seeds += 1;
        self.games_without_progress = 0;
    }

    /// Records the computer's last move, and the game if it is lost.
    fn note_reply(&mut self, Record { game, computer, .. }: &Record) {
        let Some(mark) = computer.filter(|&mark| self.only.is_none_or(|only| only == mark)) else {
            return;
        };
        if !self.sides.contains(&mark) {
            self.sides.push(mark);
        }
        let replies = game.history().filter(|(before, _)| before.turn() == mark);
        if let Some((before, reply)) = replies.last() {
            let replies = self.replies.entry(Picture::of(before)).or_default();
            *replies |= reply.into();
            self.has_varied |= replies.len() > 1;
        }
        if game.position().outcome() == Some(Outcome::Won(mark.opponent())) {
            let length = game.moves().len();
            self.shortest_loss = Some(self.shortest_loss.unwrap_or(length).min(length));
        }
    }

    /// If no game has come this way before, makes a target of each move from here.
    fn add_targets(&mut self, game: &Game) {
        let position = game.position();
        let is_exact = self.tries.contains_key(&position);
        if is_exact && self.has_varied || self.paths.contains_key(game.moves()) {
            return;
        }
        self.paths.insert(game.moves().to_vec(), position);
        self.tries.entry(position).or_default();
        let squares = strongest_first(position);
        for _ in 0..self.samples.min(MOST_SAMPLES) {
            for &square in &squares {
                let target = Target { path: game.moves().to_vec(), position, square, is_exact };
                if is_exact { self.transposed.push(target) } else { self.targets.push_back(target) }
            }
        }
    }

    /// Chooses our next move toward the target. If the game has left the target's path, we pick
    /// another target. If none can be reached, we leave the game, unless the program's replies
    /// vary.
    fn next_move(&mut self, game: &Game, target: &mut Option<Target>) -> Option<Square> {
        if !target.as_ref().is_some_and(|target| target.is_at(game) || target.is_ahead_of(game)) {
            self.targets.extend(target.take());
            let here = self.targets.iter().position(|target| target.is_at(game));
            let index =
                here.or_else(|| self.targets.iter().position(|target| target.is_ahead_of(game)));
            *target = index.and_then(|index| self.targets.remove(index));
        }
        // Going on with this game costs less than starting a new one, so we try a postponed target
        // if there is one here.
        if target.is_none() && !self.has_varied && !self.has_failed() {
            let index = self.transposed.iter().rposition(|target| target.is_at(game));
            *target = index.map(|index| self.transposed.swap_remove(index));
        }
        let tries = self.tries.entry(game.position()).or_default();
        let square = if let Some(reached) = target.take_if(|target| target.is_at(game)) {
            self.games_without_progress = 0;
            reached.square
        } else if let Some(target) = target {
            target.path[game.moves().len()]
        } else if self.has_varied && self.shortest_loss.is_none() && is_won(game.position()) {
            // The slip that gave us this game may not come again.
            strongest_first(game.position())[0]
        } else if self.has_varied {
            game.position().legal_moves().iter().min_by_key(|square| tries.get(square))?
        } else {
            return None;
        };
        *tries.entry(square).or_default() += 1;
        Some(square)
    }

    /// Whether the computer has lost a game or broken a rule.
    pub const fn has_failed(&self) -> bool {
        self.has_a_fault || self.shortest_loss.is_some()
    }

    /// Whether every move that we meant to try has been tried.
    pub fn is_complete(&self) -> bool {
        self.targets.is_empty()
    }

    /// Audits the replies that were seen on one side.
    pub fn audit(&self, side: Mark) -> Report<MnkBoard> {
        let audit = Audit::new(MnkBoard::new(Rules::CLASSIC)).expect("3x3 is solved");
        audit.only_as(side).run_recorded(|position| {
            // It may call a draw once no line can be made, and then any move would do.
            let any = || position.legal_moves().first().filter(|_| ttt_ai::is_dead_draw(position));
            self.replies.get(&Picture::of(position)).copied().unwrap_or_else(|| any().into())
        })
    }
}

/// Our moves, with the best first, so that no loss of the computer's is left unplayed.
fn strongest_first(position: Board) -> Vec<Square> {
    let best = ttt_ai::analyze(position, &mut Budget::unlimited()).best();
    best.iter().chain(position.legal_moves() - best).collect()
}

/// Whether the player to move can force a win.
pub fn is_won(position: impl Position) -> bool {
    ttt_ai::analyze(position, &mut Budget::unlimited()).score().map(Score::value)
        == Some(Value::Win)
}
