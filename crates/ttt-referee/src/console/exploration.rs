//! Chooses the games against the computer. Each game tries a move that has not been tried, until
//! none is left.

use std::collections::{HashMap, HashSet, VecDeque};

use ttt_ai::{Audit, Report};
use ttt_core::{Game, Mark, MnkBoard, Outcome, Position, Rules, Square, SquareSet};

use super::{
    judge::{Judgement, State},
    pool::Schedule,
};
use crate::{console_game::ConsoleGame, dialect::Dialect};

/// If a program's replies vary, we can't play every game. We then play this many games for each
/// sample, or fewer once it has lost or broken a rule.
const GAMES: usize = 1500;
const GAMES_IF_FAILED: usize = 400;
const MOST_SAMPLES: u32 = 100;
/// If this many games in a row fail to reach an untried move, we give up on the rest.
const MOST_GAMES_WITHOUT_PROGRESS: usize = 200;

/// A move to try, and the game that led to its position.
pub struct Target {
    path: Vec<Square>,
    position: MnkBoard,
    square: Square,
    /// Whether the position must be reached by that very path.
    is_exact: bool,
}

impl Target {
    fn is_at(&self, game: &Game<MnkBoard>) -> bool {
        if self.is_exact { self.path == game.moves() } else { self.position == game.position() }
    }

    fn is_ahead_of(&self, game: &Game<MnkBoard>) -> bool {
        let later_moves = self.path.strip_prefix(game.moves()).unwrap_or_default();
        !later_moves.is_empty() && later_moves.len().is_multiple_of(2)
    }
}

/// What the games have shown of the computer's play, and what is left to try.
#[derive(Default)]
pub struct Exploration {
    /// How often each move is to be tried, if the user has said.
    samples: Option<u32>,
    only: Option<Mark>,
    replies: HashMap<MnkBoard, SquareSet>,
    /// For each position with us to move, how often each move has been tried.
    tries: HashMap<MnkBoard, HashMap<Square, u32>>,
    targets: VecDeque<Target>,
    /// Moves from positions that we have already reached by another order of moves. A program with
    /// scripted replies may answer these differently. We start games for them only after all other
    /// targets, and only if they could change the report.
    transposed: Vec<Target>,
    paths: HashSet<Vec<Square>>,
    /// The games that it lost, by their last position.
    losses: HashMap<MnkBoard, Game<MnkBoard>>,
    /// The sides that it has played.
    pub sides: Vec<Mark>,
    has_varied: bool,
    has_a_flaw: bool,
    games: usize,
    games_without_progress: usize,
}

impl Schedule for Exploration {
    type Plan = Option<Target>;

    fn has_game(&self, playing: usize) -> bool {
        let is_sample_taken = self.has_varied && self.games >= self.sample_size();
        let has_work = !self.targets.is_empty() || self.sides.is_empty() && playing == 0;
        has_work && !is_sample_taken && self.games_without_progress < MOST_GAMES_WITHOUT_PROGRESS
    }

    fn games_left(&self) -> usize {
        if self.has_varied {
            self.sample_size().saturating_sub(self.games)
        } else {
            self.targets.len()
        }
    }

    fn begin_game(&mut self) -> Option<Target> {
        self.games += 1;
        self.games_without_progress += 1;
        self.targets.pop_front()
    }

    fn choose(
        &mut self,
        target: &mut Option<Target>,
        so_far: &Judgement,
        dialect: Dialect,
    ) -> Option<String> {
        self.note_reply(so_far);
        self.add_targets(&so_far.game);
        self.next_move(&so_far.game, target).map(|square| dialect.spell(square))
    }

    fn end_game(&mut self, unreached: Option<Target>, judgement: &Judgement) {
        self.note_reply(judgement);
        self.has_a_flaw |= matches!(judgement.state, State::Flawed(_));
        self.targets.extend(unreached);
        if self.targets.is_empty() && !self.has_varied && !self.has_a_flaw {
            // A target can lead to a new loss only after our move, a different reply and our
            // winning move. We keep the targets where that loss would be shorter than any that we
            // have.
            let shortest = self.losses.values().map(|game| game.moves().len()).min();
            self.transposed.retain(|it| shortest.is_none_or(|length| it.path.len() + 3 < length));
            self.targets.extend(self.transposed.drain(..));
        }
    }
}

impl Exploration {
    pub fn new(program: &ConsoleGame<'_>) -> Self {
        Self { samples: program.samples, only: program.only, ..Self::default() }
    }

    fn sample_size(&self) -> usize {
        let has_failed = self.has_a_flaw || !self.losses.is_empty();
        let games = if has_failed { GAMES_IF_FAILED } else { GAMES };
        games.saturating_mul(self.samples.unwrap_or(1) as usize)
    }

    /// Records the computer's last move, and the game if it is lost.
    fn note_reply(&mut self, Judgement { game, computer, .. }: &Judgement) {
        let Some(mark) = computer.filter(|&mark| self.only.is_none_or(|only| only == mark)) else {
            return;
        };
        if !self.sides.contains(&mark) {
            self.sides.push(mark);
        }
        let replies = game.history().filter(|(before, _)| before.turn() == mark);
        if let Some((before, reply)) = replies.last() {
            let replies = self.replies.entry(before).or_default();
            *replies |= reply.into();
            self.has_varied |= replies.len() > 1;
        }
        if game.position().outcome() == Some(Outcome::Won(mark.opponent())) {
            self.losses.entry(game.position()).or_insert_with(|| game.clone());
        }
    }

    /// If no game has come this way before, makes a target of each move from here.
    fn add_targets(&mut self, game: &Game<MnkBoard>) {
        let position = game.position();
        let is_exact = self.tries.contains_key(&position);
        if is_exact && self.has_varied || !self.paths.insert(game.moves().to_vec()) {
            return;
        }
        self.tries.entry(position).or_default();
        // A win comes first, so that no loss is left unplayed.
        let wins = position.winning_squares(position.turn());
        for _ in 0..self.samples.unwrap_or(1).min(MOST_SAMPLES) {
            for square in wins.iter().chain(position.legal_moves() - wins) {
                let target = Target { path: game.moves().to_vec(), position, square, is_exact };
                if is_exact { self.transposed.push(target) } else { self.targets.push_back(target) }
            }
        }
    }

    /// Chooses our next move toward the target. If the game has left the target's path, we pick
    /// another target. If none can be reached, we leave the game, unless the program's replies
    /// vary.
    fn next_move(&mut self, game: &Game<MnkBoard>, target: &mut Option<Target>) -> Option<Square> {
        if !target.as_ref().is_some_and(|it| it.is_at(game) || it.is_ahead_of(game)) {
            self.targets.extend(target.take());
            let here = self.targets.iter().position(|it| it.is_at(game));
            let index = here.or_else(|| self.targets.iter().position(|it| it.is_ahead_of(game)));
            *target = index.and_then(|index| self.targets.remove(index));
        }
        // Going on with this game costs less than starting a new one, so we try a postponed target
        // if there is one here.
        if target.is_none() && !self.has_varied && !self.has_a_flaw && self.losses.is_empty() {
            let index = self.transposed.iter().rposition(|it| it.is_at(game));
            *target = index.map(|index| self.transposed.swap_remove(index));
        }
        let tries = self.tries.entry(game.position()).or_default();
        let square = if let Some(reached) = target.take_if(|it| it.is_at(game)) {
            self.games_without_progress = 0;
            reached.square
        } else if let Some(target) = target {
            target.path[game.moves().len()]
        } else if self.has_varied {
            game.position().legal_moves().iter().min_by_key(|square| tries.get(square))?
        } else {
            return None;
        };
        *tries.entry(square).or_default() += 1;
        Some(square)
    }

    pub fn has_lost(&self) -> bool {
        !self.losses.is_empty()
    }

    /// Whether the replies are only a sample of those that the computer can make.
    pub fn is_sample(&self) -> bool {
        self.has_varied || !self.targets.is_empty() && !self.has_a_flaw
    }

    /// Audits the replies that were seen.
    pub fn audit(&self) -> Report<MnkBoard> {
        let mut audit = Audit::new(MnkBoard::new(Rules::CLASSIC)).expect("3x3 is solved");
        if let [only] = self.sides[..] {
            audit = audit.only_as(only);
        }
        audit.run_recorded(|position| match self.replies.get(&position) {
            Some(&replies) => replies,
            // It may call a draw once no line can be made, and then any move would do.
            None => {
                position.legal_moves().first().filter(|_| ttt_ai::is_dead_draw(position)).into()
            }
        })
    }

    /// A game that the computer really lost. This is the one that ends in `position` if there is
    /// one, and otherwise the shortest.
    pub fn played_loss(&self, position: MnkBoard) -> Option<&Game<MnkBoard>> {
        self.losses
            .get(&position)
            .or_else(|| self.losses.values().min_by_key(|it| it.moves().len()))
    }
}
