//! Everything that the screen shows.

use std::{path::Path, time::Duration};

use anyhow::Result;
use ttt_ai::{Fault, Level, Rng, Value};
use ttt_coach::{
    Annotation, Controller, Objection, Opponent, Practice, ProgressFile, Review, Values, Wording,
    phrases,
};
use ttt_core::{
    Game, Mark, Outcome, Rules, Square,
    variant::{Playable, VariantPosition},
};
use ttt_render::Grid;

use super::{memory::Memory, menu::Menu, preferences::Preferences};

/// What only the program around the screen can put into words.
pub struct Host {
    /// Says what a bot did wrong.
    pub describe_fault: fn(&Fault<VariantPosition>) -> String,
    /// The command that goes on with a game that is saved in this file.
    pub reopen_command: Box<ReopenCommand>,
}

type ReopenCommand = dyn Fn(&Controller, &Path) -> String;

/// All that the screen shows.
#[expect(clippy::struct_excessive_bools, reason = "they are independent")]
pub struct Screen {
    pub(crate) host: Host,
    pub(crate) controller: Controller,
    /// The course or the puzzles, while they take the game's place.
    pub(crate) practice: Option<Practice>,
    pub(crate) memory: Memory,
    pub(crate) rng: Rng,
    pub(crate) mode: Mode,
    pub(crate) cursor: Square,
    /// An exercise hides the cursor until it is moved, since its frame would look like a hint.
    pub(crate) is_cursor_hidden: bool,
    /// What has been typed so far of a square's name.
    pub(crate) typed: String,
    /// When a digit last played a square.
    pub(crate) digit_played_at: Option<Duration>,
    pub(crate) shows_values: bool,
    /// A message about the last action. The next action clears it.
    pub(crate) notice: Option<String>,
    /// Why the last change to this game could not be saved.
    pub(crate) save_error: Option<anyhow::Error>,
    /// Why an earlier game, which has been left, could not be saved.
    pub(crate) lost_save: Option<anyhow::Error>,
    /// The bot's latest fault, which is reported when the screen closes.
    pub(crate) bot_fault: Option<LatestFault>,
    pub(crate) thoughts: Thoughts,
    /// The level for the next game, if one was chosen after this game had ended.
    pub(crate) next_level: Option<Level>,
    /// Counts the changes to the game, so that the worker can tell when a job is out of date.
    pub(crate) revision: u64,
    pub(crate) has_quit: bool,
    /// Whether this game is a replay from a review, or was over when it was opened. It then does not
    /// count in the score.
    pub(crate) is_replay: bool,
    /// The choices that have just been made in the menu, until they are kept.
    pub(crate) preferences: Option<Preferences>,
    /// How often more of a forced win has been asked for.
    pub(crate) more_steps: usize,
    pub(crate) previous_game: Option<Game<VariantPosition>>,
    pub(crate) now: Duration,
    /// When the wait for the computer's move, or the animation, began. It is `None` once that has
    /// been skipped.
    pub(crate) changed_at: Option<Duration>,
}

#[derive(Clone)]
pub enum Mode {
    Play,
    /// Showing the board after this many moves.
    Review(usize),
    Menu(Menu),
    /// Asking whether to leave the current game and start the one that is held here.
    Question(Box<NextGame>),
    /// The same, when the current game is one that an earlier run left unfinished.
    Offer(Box<NextGame>),
    Help,
}

#[derive(Clone)]
pub struct NextGame {
    pub game: Game<VariantPosition>,
    pub opponent: Opponent,
    pub is_replay: bool,
}

pub struct LatestFault {
    pub bot: String,
    pub fault: Box<Fault<VariantPosition>>,
    /// The [`Screen::revision`] at which it happened.
    pub revision: u64,
}

/// The searches that have been asked for, and their results. All are dropped when the game changes.
#[derive(Default)]
pub struct Thoughts {
    pub wants_coach: bool,
    pub wants_hint: bool,
    /// Where the review should go when it is done.
    pub wanted_move: Option<KeyMove>,
    /// Whether a hint was asked for while the coach waits. It shows the coach's own move.
    pub shows_better_move: bool,
    /// What was wrong with the last move, if the coach found anything.
    pub objection: Option<Objection>,
    pub hint: Option<Annotation>,
    pub values: Option<Values>,
    pub review: Option<Review>,
    /// The computer's move, until it is time to show it.
    pub reply: Option<Square>,
}

/// A move that a review can go straight to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KeyMove {
    /// The person's worst move against the computer, or else the turning point.
    Worst,
    TurningPoint,
    /// The next bad move. After the last comes the first again.
    NextMistake,
}

pub fn centre(rules: Rules) -> Square {
    Square::new((rules.width() - 1) / 2, (rules.height() - 1) / 2).expect("it is on the board")
}

impl Screen {
    /// The screen for this game.
    pub fn new(controller: Controller, host: Host, progress: ProgressFile, rng: Rng) -> Self {
        let mut screen = Self {
            host,
            practice: None,
            memory: Memory::new(progress),
            rng,
            mode: Mode::Play,
            cursor: centre(controller.rules().grid()),
            is_cursor_hidden: false,
            typed: String::new(),
            digit_played_at: None,
            shows_values: false,
            notice: phrases::caveat(&controller).map(str::to_owned),
            save_error: None,
            bot_fault: None,
            lost_save: None,
            thoughts: Thoughts::default(),
            next_level: None,
            revision: 0,
            has_quit: false,
            is_replay: false,
            preferences: None,
            more_steps: 0,
            previous_game: None,
            now: Duration::ZERO,
            changed_at: Some(Duration::ZERO),
            controller,
        };
        screen.is_replay = screen.is_decided();
        screen.follow_the_play();
        screen
    }

    /// The game on the board, which is the exercise during practice.
    pub(crate) fn game(&self) -> &Game<VariantPosition> {
        self.practice.as_ref().map_or(self.controller.game(), Practice::game)
    }

    /// How that game is drawn.
    pub(crate) fn style(&self) -> Grid {
        if self.practice.is_some() { Grid::new() } else { self.controller.style(Grid::new()) }
    }

    /// The game that is being played.
    pub fn controller(&self) -> &Controller {
        &self.controller
    }

    /// The moves to go on from, if there is a game to finish. One that the coach stopped is left out.
    pub fn unfinished_moves(&self) -> Option<&[Square]> {
        let moves = self.controller.game().moves();
        let is_unfinished = self.controller.has_human_moved() && !self.is_decided();
        is_unfinished.then(|| &moves[..moves.len() - usize::from(self.waits_for_coach())])
    }

    /// The file that holds this game as it now stands.
    pub fn saved_file(&self) -> Option<&Path> {
        self.controller.file().filter(|_| self.save_error.is_none())
    }

    /// The name of the bot and its latest fault, if it had one.
    pub fn latest_fault(&self) -> Option<(&str, &Fault<VariantPosition>)> {
        self.bot_fault.as_ref().map(|latest| (&*latest.bot, &*latest.fault))
    }

    /// Why this game or an earlier one could not be saved.
    pub fn into_save_error(self) -> Option<anyhow::Error> {
        self.save_error.or(self.lost_save)
    }

    /// Brings the memory up to date with the game. A game against a bot is not kept, because its
    /// command is not.
    pub(crate) fn remember(&mut self) {
        let controller = &self.controller;
        let moves = self
            .unfinished_moves()
            .filter(|_| !matches!(controller.opponent(), Opponent::Bot { .. }));
        let unfinished = moves.map(|moves| controller.saved_after(moves));
        let rival = controller.opponent().mark().unwrap_or(Mark::O);
        let result = match controller.position().outcome() {
            _ if self.is_replay => None,
            Some(Outcome::Won(mark)) => Some(if mark == rival { Value::Loss } else { Value::Win }),
            _ => self.is_decided().then_some(Value::Draw),
        };
        self.memory.count(controller, result);
        self.memory.keep(unfinished);
    }

    /// Whether the game is over, or can only be drawn.
    pub(crate) fn is_decided(&self) -> bool {
        let position = self.controller.position();
        position.is_over() || ttt_ai::is_dead_draw(position)
    }

    /// This game, or the one before if this has no moves yet.
    pub fn last_game(&self) -> &Game<VariantPosition> {
        let game = self.controller.game();
        self.previous_game.as_ref().filter(|_| game.moves().is_empty()).unwrap_or(game)
    }

    /// Whether the computer is waiting for the person to take a move back or to go on.
    pub(crate) fn waits_for_coach(&self) -> bool {
        self.thoughts.objection.is_some() && self.controller.computer_to_move().is_some()
    }

    /// The coach's objection, while its better move is shown on the board from before the bad one.
    pub(crate) fn hinted_objection(&self) -> Option<&Objection> {
        self.thoughts.objection.as_ref().filter(|_| self.thoughts.shows_better_move)
    }

    /// The explanation that is being shown, if any is.
    pub(crate) fn annotation(&self) -> Option<&Annotation> {
        let thoughts = &self.thoughts;
        if let Mode::Review(shown) = self.mode {
            let review = thoughts.review.as_ref().filter(|_| !self.shows_values)?;
            return review.slip(shown).map(|(_, annotation)| annotation);
        }
        let hint =
            thoughts.hint.as_ref().or(self.hinted_objection().map(|objection| &objection.hint));
        hint.or(thoughts.objection.as_ref().map(|objection| &objection.annotation))
    }

    /// Words that match the drawing.
    pub(crate) fn wording(&self) -> Wording {
        Wording::new(self.style()).with_star()
    }

    /// The review, once it is done.
    pub(crate) fn finished_review(&self) -> Option<&Review> {
        self.thoughts.review.as_ref().filter(|review| review.progress.is_none())
    }

    /// The number of the person's worst move, in a game against the computer.
    pub(crate) fn worst_move(&self) -> Option<usize> {
        self.finished_review()?.worst_move(!self.controller.opponent().mark()?)
    }

    /// The bot's fault, unless the game has changed since then.
    pub(crate) fn current_fault(&self) -> Option<&Fault<VariantPosition>> {
        self.bot_fault
            .as_ref()
            .filter(|latest| latest.revision == self.revision)
            .map(|latest| &*latest.fault)
    }

    /// Call this after each change to the game, with the result of saving it. It drops the results
    /// of all searches. A failed save is shown but does not stop the game, and the next change
    /// tries again.
    pub(crate) fn game_changed(&mut self, saved: Result<()>) {
        self.revision += 1;
        self.changed_at = Some(self.now);
        self.thoughts = Thoughts::default();
        self.more_steps = 0;
        self.save_error = saved.err();
        self.follow_the_play();
    }

    /// In Ultimate, moves the cursor to the board that is in turn.
    pub(crate) fn follow_the_play(&mut self) {
        let legal = match self.game().position() {
            VariantPosition::Mnk(_) => return,
            VariantPosition::Ultimate(position) => position.legal_moves(),
        };
        if !legal.contains(self.cursor) {
            self.cursor = legal.iter().nth(legal.len() / 2).unwrap_or(self.cursor);
        }
    }
}
