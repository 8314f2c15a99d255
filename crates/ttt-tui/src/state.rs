//! Everything that the screen shows.

use std::{path::Path, time::Duration};

use anyhow::Result;
use ttt_ai::{Fault, Level, Rng, Value};
use ttt_coach::{
    Annotation, Controller, Objection, Opponent, Practice, ProgressFile, Review, SavedGame, Values,
    Wording, phrases,
};
use ttt_core::{
    Game, Mark, Outcome, Rules, Square,
    variant::{Playable, Variant, VariantPosition},
};
use ttt_render::Grid;

use super::memory::{Memory, Preferences};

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
    /// The bot's name and its latest fault, which is reported when the screen closes.
    pub(crate) bot_fault: Option<(String, Box<Fault<VariantPosition>>)>,
    /// A person's moves, each with its position, until they are checked for a missed win.
    pub(crate) unchecked: Vec<(VariantPosition, Square)>,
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

/// What is chosen in the menu.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Menu {
    pub rules: Variant,
    pub opponent: Opponent,
    /// This is kept while the opponent is a person, who has none.
    pub computers_mark: Mark,
    pub is_coached: bool,
    /// Whether the rules are proved to give a draw with best play.
    pub is_drawn: bool,
    pub has_bot: bool,
    /// The index of the row that the keys act on.
    pub current_row: usize,
}

/// The searches that have been asked for, and their results. All are dropped when the game changes.
#[derive(Default)]
pub struct Thoughts {
    pub wants_coach: bool,
    pub wants_hint: bool,
    /// Where the review should go when it is done.
    pub wanted_move: Option<KeyMove>,
    /// What was wrong with the last move, if the coach found anything.
    pub objection: Option<Objection>,
    pub hint: Option<Annotation>,
    pub values: Option<Values>,
    pub review: Option<Review>,
    /// The computer's move, until it is time to show it.
    pub reply: Option<Square>,
    /// Whether the bot's latest fault was in this position.
    pub is_bot_broken: bool,
    /// How often more of a forced win has been asked for.
    pub more_steps: usize,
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
            unchecked: Vec::new(),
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

    /// The game, if there is one to finish. A move that the coach stopped is left out.
    pub fn unfinished_game(&self) -> Option<SavedGame> {
        let mut saved = self.controller.saved().clone();
        if self.waits_for_coach() {
            saved.game.undo();
        }
        (self.controller.has_human_moved() && !self.is_decided()).then_some(saved)
    }

    /// The file that holds this game as it now stands.
    pub fn saved_file(&self) -> Option<&Path> {
        self.controller.file().filter(|_| self.save_error.is_none())
    }

    /// The name of the bot and its latest fault, if it had one.
    pub fn latest_fault(&self) -> Option<(&str, &Fault<VariantPosition>)> {
        self.bot_fault.as_ref().map(|(bot, fault)| (&**bot, &**fault))
    }

    /// Why this game or an earlier one could not be saved.
    pub fn into_save_error(self) -> Option<anyhow::Error> {
        self.save_error.or(self.lost_save)
    }

    /// Brings the memory up to date with the game. A game against a bot is not kept, because its
    /// command is not.
    pub(crate) fn remember(&mut self) {
        let opponent = self.controller.opponent();
        let result = self.outcome().filter(|_| !self.is_replay).map(|outcome| match outcome {
            Outcome::Won(mark) if mark == opponent.mark().unwrap_or(Mark::O) => Value::Loss,
            Outcome::Won(_) => Value::Win,
            Outcome::Draw => Value::Draw,
        });
        self.memory.count(&self.controller, result);
        let is_kept = !matches!(opponent, Opponent::Bot { .. });
        self.memory.keep(self.unfinished_game().filter(|_| is_kept));
    }

    /// The result of the game, if it is over or can only be drawn.
    pub(crate) fn outcome(&self) -> Option<Outcome> {
        let position = self.controller.position();
        position.outcome().or_else(|| ttt_ai::is_dead_draw(position).then_some(Outcome::Draw))
    }

    pub(crate) fn is_decided(&self) -> bool {
        self.outcome().is_some()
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

    /// The explanation that is being shown, if any is.
    pub(crate) fn annotation(&self) -> Option<&Annotation> {
        let thoughts = &self.thoughts;
        if let Mode::Review(shown) = self.mode {
            let review = thoughts.review.as_ref().filter(|_| !self.shows_values)?;
            return review.slip(shown).map(|(_, annotation)| annotation);
        }
        thoughts.hint.as_ref().or(thoughts.objection.as_ref().map(|it| &it.annotation))
    }

    /// How many moves of a forced win are drawn. All at once would be too hard to follow.
    pub(crate) fn steps_shown(&self) -> usize {
        const STEPS_AT_A_TIME: usize = 6;
        STEPS_AT_A_TIME * (self.thoughts.more_steps + 1)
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

    /// Call this after each change to the game, with the result of saving it. It drops the results
    /// of all searches. A failed save is shown but does not stop the game, and the next change
    /// tries again.
    pub(crate) fn game_changed(&mut self, saved: Result<()>) {
        self.revision += 1;
        self.changed_at = Some(self.now);
        self.thoughts = Thoughts::default();
        self.save_error = saved.err();
        self.follow_the_play();
    }

    /// In Ultimate, moves the cursor to the board that is in turn.
    pub(crate) fn follow_the_play(&mut self) {
        let Some(position) = self.game().position().ultimate() else { return };
        let legal = position.legal_moves();
        if !legal.contains(self.cursor) {
            self.cursor = legal.iter().nth(legal.len() / 2).unwrap_or(self.cursor);
        }
    }
}
