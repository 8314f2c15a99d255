//! Everything that the screen shows, and how it changes as time passes and jobs finish.
//!
//! This module does not draw, wait or read the clock. [`Screen::tick`] tells it the time.

use std::{path::Path, time::Duration};

use anyhow::Result;
use ttt_ai::{Fault, Level};
use ttt_coach::{
    Annotation, Answer, Controller, Job, Objection, Opponent, Review, Values, Wording, phrases,
};
use ttt_core::{
    Game, Mark, Outcome, Rules, Square,
    variant::{Playable, VariantPosition},
};

use super::{menu::Menu, preferences::Preferences};

/// The computer's move appears no sooner than this after the last change to the board.
pub const REPLY_DELAY: Duration = Duration::from_millis(450);
/// How long the end of a game is animated, and how long each frame of that lasts.
pub const ANIMATION: Duration = Duration::from_millis(700);
const FRAME: Duration = Duration::from_millis(35);

/// What only the program around the screen can put into words.
pub struct Host {
    /// Says what a bot did wrong.
    pub describe_fault: fn(&Fault<VariantPosition>) -> String,
    /// The command that goes on with a game that is saved in this file.
    pub reopen_command: Box<ReopenCommand>,
}

type ReopenCommand = dyn Fn(&Controller, &Path) -> String;

/// All that the screen shows.
pub struct Screen {
    pub(crate) host: Host,
    pub(crate) controller: Controller,
    pub(crate) mode: Mode,
    pub(crate) cursor: Square,
    /// What has been typed so far of a square's name.
    pub(crate) typed: String,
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
    /// Whether this game began as a replay from a review, and so does not count in the score.
    pub(crate) is_replay: bool,
    /// The choices that have just been made in the menu, until they are kept.
    pub(crate) preferences: Option<Preferences>,
    /// How often more of a forced win has been asked for.
    pub(crate) more_steps: usize,
    pub(crate) earlier_games: Scoreboard,
    pub(crate) previous_game: Option<Game<VariantPosition>>,
    now: Duration,
    /// When the wait for the computer's move, or the animation, began. It is `None` once that has
    /// been skipped.
    changed_at: Option<Duration>,
}

#[derive(Clone)]
pub enum Mode {
    Play,
    /// Showing the board after this many moves.
    Review(usize),
    Menu(Menu),
    /// Asking whether to leave the current game and start the one that is held here.
    Question(Box<NextGame>),
    Help,
}

#[derive(Clone)]
pub struct NextGame {
    pub game: Game<VariantPosition>,
    pub opponent: Opponent,
    pub is_replay: bool,
}

pub struct LatestFault {
    bot: String,
    fault: Box<Fault<VariantPosition>>,
    /// The [`Screen::revision`] at which it happened.
    revision: u64,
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
    reply: Option<Square>,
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

/// The results of games, from the person's side against the computer, or from X's between two
/// people.
#[derive(Clone, Copy, Default)]
pub struct Scoreboard {
    pub wins: u32,
    pub losses: u32,
    pub draws: u32,
}

pub fn centre(rules: Rules) -> Square {
    Square::new((rules.width() - 1) / 2, (rules.height() - 1) / 2).expect("it is on the board")
}

impl Screen {
    /// The screen for this game.
    pub fn new(controller: Controller, host: Host) -> Self {
        let mut screen = Self {
            host,
            mode: Mode::Play,
            cursor: centre(controller.rules().grid()),
            typed: String::new(),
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
            earlier_games: Scoreboard::default(),
            previous_game: None,
            now: Duration::ZERO,
            changed_at: Some(Duration::ZERO),
            controller,
        };
        screen.follow_the_play();
        screen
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

    /// The score of the earlier games, plus the current one if it is decided. It is worked out each
    /// time, so undoing the last move of a game takes its result back.
    pub(crate) fn score(&self) -> Scoreboard {
        let mut score = self.earlier_games;
        let rival = if self.controller.is_computer(Mark::X) { Mark::X } else { Mark::O };
        match self.controller.position().outcome() {
            _ if self.is_replay => {}
            Some(Outcome::Won(mark)) if mark == rival => score.losses += 1,
            Some(Outcome::Won(_)) => score.wins += 1,
            _ if self.is_decided() => score.draws += 1,
            _ => {}
        }
        score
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
        phrases::wording(&self.controller).with_star()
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

    /// The job that should be running now, if any.
    pub(crate) fn job(&self) -> Option<Job> {
        let thoughts = &self.thoughts;
        if let Mode::Review(_) = self.mode {
            self.finished_review().is_none().then_some(Job::Review)
        } else if thoughts.wants_coach {
            Some(Job::Coach)
        } else if self.controller.computer_to_move().is_some() {
            let is_broken = self.current_fault().is_some();
            (!is_broken && !self.waits_for_coach() && thoughts.reply.is_none()).then_some(Job::Move)
        } else if thoughts.wants_hint {
            Some(Job::Hint)
        } else {
            (self.shows_values && thoughts.values.is_none()).then_some(Job::Values)
        }
    }

    pub(crate) fn receive(&mut self, answer: Answer) {
        let thoughts = &mut self.thoughts;
        match answer {
            Answer::Coach(objection) => {
                thoughts.objection = objection;
                thoughts.wants_coach = false;
            }
            Answer::Hint(hint) => {
                thoughts.hint = hint;
                thoughts.wants_hint = false;
            }
            Answer::Move(Ok(square)) => thoughts.reply = Some(square),
            Answer::Move(Err(fault)) => {
                let bot = self.controller.opponents_name().unwrap_or_default().to_owned();
                self.bot_fault = Some(LatestFault { bot, fault, revision: self.revision });
            }
            Answer::Values(values) => thoughts.values = Some(values),
            Answer::Review(review) => {
                thoughts.review = Some(review);
                if let Some(wanted) = thoughts.wanted_move {
                    self.go_to(wanted);
                }
            }
        }
        self.tick(self.now);
    }

    /// Moves the review to a move, now or as soon as the review is done.
    pub(crate) fn go_to(&mut self, wanted: KeyMove) {
        self.thoughts.wanted_move = self.finished_review().is_none().then_some(wanted);
        let (&Mode::Review(shown), Some(review)) = (&self.mode, self.finished_review()) else {
            return;
        };
        let mut slips = review.slips.iter().map(|(slip, _)| slip.number());
        let found = match wanted {
            KeyMove::Worst => self.worst_move().or(review.turning_point()),
            KeyMove::TurningPoint => review.turning_point(),
            KeyMove::NextMistake => slips.clone().find(|&number| number > shown).or(slips.next()),
        };
        let notice = if review.is_estimated() {
            "No single move stands out. The chart shows how the game went."
        } else {
            "No move gave anything away."
        };
        match found {
            Some(number) => self.mode = Mode::Review(number),
            None => self.notice = (wanted == KeyMove::NextMistake).then(|| notice.to_owned()),
        }
    }

    /// Sets the clock, and plays the computer's move if that is due.
    pub(crate) fn tick(&mut self, now: Duration) {
        self.now = now;
        if self.since_change() >= REPLY_DELAY
            && let Some(square) = self.thoughts.reply
        {
            let saved = self.controller.play(square);
            self.game_changed(saved);
        }
    }

    /// How long it is until the screen changes by itself, if it will.
    pub(crate) fn time_to_next_tick(&self) -> Option<Duration> {
        if self.thoughts.reply.is_some() {
            Some(REPLY_DELAY.saturating_sub(self.since_change()))
        } else {
            self.animation().map(|_| FRAME)
        }
    }

    /// How far the animation at the end of a game has got, from 0 to 1, while it runs.
    pub(crate) fn animation(&self) -> Option<f32> {
        let is_running = self.controller.position().is_over() && self.since_change() < ANIMATION;
        is_running.then(|| self.since_change().div_duration_f32(ANIMATION))
    }

    /// Ends any wait or animation. Says whether that made the computer's move appear.
    pub(crate) fn skip_wait(&mut self) -> bool {
        let has_reply = self.thoughts.reply.is_some();
        self.changed_at = None;
        self.tick(self.now);
        has_reply
    }

    fn since_change(&self) -> Duration {
        self.changed_at.map_or(Duration::MAX, |then| self.now.saturating_sub(then))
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
    fn follow_the_play(&mut self) {
        let legal = match self.controller.position() {
            VariantPosition::Mnk(_) => return,
            VariantPosition::Ultimate(position) => position.legal_moves(),
        };
        if !legal.contains(self.cursor) {
            self.cursor = legal.iter().nth(legal.len() / 2).unwrap_or(self.cursor);
        }
    }
}
