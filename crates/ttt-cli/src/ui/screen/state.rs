//! All that the screen shows, and what each action does to it. It neither draws nor waits.

use anyhow::Result;
use ttt_ai::{Analysis, Commentary, Fault, Level, Mistake};
use ttt_core::{Game, Mark, MnkBoard, Outcome, Position, Square};
use ttt_formats::echo;

use super::job::{Answer, Job, Review};
use crate::{controller::Controller, ui::phrases};

pub struct Screen {
    pub controller: Controller,
    pub cursor: Square,
    pub mode: Mode,
    pub shows_values: bool,
    /// A reply to the last key, which the next move wipes.
    pub notice: Option<String>,
    /// What the coach said of a person's last move.
    pub coaching: Option<Mistake<MnkBoard>>,
    pub trouble: Option<Trouble>,
    pub findings: Findings,
    /// Counts the changes to the game, so that an answer about an earlier one is known as stale.
    pub revision: u64,
    pub has_quit: bool,
    earlier_games: Score,
    previous_game: Option<Game<MnkBoard>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    Play,
    /// Showing the board after so many moves.
    Review(usize),
    Help,
}

pub enum Trouble {
    Save(anyhow::Error),
    Bot(Box<Fault<MnkBoard>>),
}

/// What has been asked and found about the game as it stands.
#[derive(Default)]
pub struct Findings {
    wants_coach: bool,
    wants_hint: bool,
    pub hint: Option<Commentary<MnkBoard>>,
    pub values: Option<Analysis<MnkBoard>>,
    pub review: Option<Review>,
}

/// Games counted for the person against the computer, or for X against O.
#[derive(Clone, Copy, Default)]
pub struct Score {
    pub wins: u32,
    pub losses: u32,
    pub draws: u32,
}

impl Screen {
    pub fn new(controller: Controller) -> Self {
        let rules = controller.rules();
        let centre = Square::new((rules.width() - 1) / 2, (rules.height() - 1) / 2);
        Self {
            cursor: centre.expect("the centre is on the board"),
            mode: Mode::Play,
            shows_values: false,
            notice: phrases::caveat(&controller).map(str::to_owned),
            coaching: None,
            trouble: None,
            findings: Findings::default(),
            revision: 0,
            has_quit: false,
            earlier_games: Score::default(),
            previous_game: None,
            controller,
        }
    }

    /// The score with this game in it, once it has ended and for as long as that is not undone.
    pub fn score(&self) -> Score {
        let mut score = self.earlier_games;
        let rival = if self.controller.is_computer(Mark::X) { Mark::X } else { Mark::O };
        match self.controller.position().outcome() {
            Some(Outcome::Won(mark)) if mark == rival => score.losses += 1,
            Some(Outcome::Won(_)) => score.wins += 1,
            Some(Outcome::Draw) => score.draws += 1,
            None => {}
        }
        score
    }

    /// This game, or the one before if this has no moves yet.
    pub fn last_game(&self) -> &Game<MnkBoard> {
        let game = self.controller.game();
        self.previous_game.as_ref().filter(|_| game.moves().is_empty()).unwrap_or(game)
    }

    /// The most pressing thing that is yet to be worked out.
    pub fn job(&self) -> Option<Job> {
        let findings = &self.findings;
        if let Mode::Review(_) = self.mode {
            findings.review.is_none().then_some(Job::Review)
        } else if findings.wants_coach {
            Some(Job::Coach)
        } else if self.controller.computer_to_move().is_some() {
            (!matches!(self.trouble, Some(Trouble::Bot(_)))).then_some(Job::Move)
        } else if findings.wants_hint {
            Some(Job::Hint)
        } else {
            (self.shows_values && findings.values.is_none()).then_some(Job::Values)
        }
    }

    pub fn receive(&mut self, answer: Answer) {
        match answer {
            Answer::Coach(mistake) => (self.coaching, self.findings.wants_coach) = (mistake, false),
            Answer::Move(Ok(square)) => {
                let saved = self.controller.play(square);
                self.changed(saved);
            }
            Answer::Move(Err(fault)) => self.trouble = Some(Trouble::Bot(fault)),
            Answer::Hint(hint) => (self.findings.hint, self.findings.wants_hint) = (hint, false),
            Answer::Values(analysis) => self.findings.values = Some(analysis),
            Answer::Review(review) => self.findings.review = Some(review),
        }
    }

    pub fn play(&mut self, square: Square) {
        self.cursor = square;
        if !self.is_a_persons_turn() {
            return;
        }
        if let Some(mark) = self.controller.position().get(square) {
            self.notice = Some(format!("{square} is taken by {mark}."));
            return;
        }
        let saved = self.controller.play(square);
        self.changed_by_a_person(saved);
        self.findings.wants_coach = self.controller.is_coached();
    }

    pub fn hint(&mut self) {
        if self.is_a_persons_turn() {
            self.notice = None;
            self.findings.wants_hint = self.findings.hint.is_none();
        }
    }

    pub fn undo(&mut self) {
        match self.controller.undo() {
            Ok(false) => self.notice = Some(phrases::NOTHING_TO_UNDO.to_owned()),
            saved => self.changed_by_a_person(saved.map(drop)),
        }
    }

    pub fn new_game(&mut self) {
        let kept = self.controller.file().map(echo::path);
        self.earlier_games = self.score();
        self.previous_game = Some(self.last_game().clone());
        self.controller.rematch();
        self.changed_by_a_person(Ok(()));
        self.notice =
            kept.map(|file| format!("{file} keeps the last game. This one is not saved."));
    }

    pub fn next_level(&mut self) {
        let Some(level) = self.controller.level() else {
            self.notice = Some("Levels are for games against ttt itself.".to_owned());
            return;
        };
        let mut levels = Level::ALL.iter().cycle().skip_while(|&&other| other != level);
        let saved = self.controller.set_level(*levels.nth(1).expect("a cycle has no end"));
        self.changed(saved);
        self.notice = phrases::caveat(&self.controller).map(str::to_owned);
    }

    pub fn review(&mut self) {
        if self.controller.game().moves().is_empty() {
            self.notice = Some("There is no move to review yet.".to_owned());
        } else {
            self.mode = Mode::Review(1);
        }
    }

    fn is_a_persons_turn(&self) -> bool {
        self.controller.position().outcome().is_none()
            && self.controller.computer_to_move().is_none()
    }

    fn changed_by_a_person(&mut self, saved: Result<()>) {
        (self.mode, self.notice, self.coaching) = (Mode::Play, None, None);
        self.changed(saved);
    }

    /// A failed save does not stop the game: the next change tries again.
    fn changed(&mut self, saved: Result<()>) {
        self.revision += 1;
        self.findings = Findings::default();
        self.trouble = saved.err().map(Trouble::Save);
    }
}
