//! The typed game, against the computer or between two people. It prompts for one line at a time.

mod squares;

use std::{
    io::{self, IsTerminal, Stdin, Write},
    path::PathBuf,
};

use anyhow::{Context, Result};
use ttt_ai::Budget;
use ttt_coach::{Annotation, Controller, Objection, phrases, ultimate};
use ttt_core::{
    Outcome, Square,
    variant::{Playable, Variant},
};
use ttt_formats::to_half_width;
use ttt_render::{Grid, Tone};
use ttt_text::{Limit, Line, Lines, echo, words};

use self::squares::Refusal;
use crate::{
    io::{Console, Exit, console},
    report::{check::fault, commands},
};

#[expect(clippy::struct_excessive_bools, reason = "they are independent")]
struct Dialogue<'a> {
    controller: Controller,
    grid: Grid,
    /// Whether the input is a terminal, which echoes what is typed.
    is_terminal: bool,
    out: &'a mut Console,
    /// Whether an unreadable line has already brought up the help. Only the first one does.
    has_shown_help_unasked: bool,
    /// Whether the coach has offered to take back the last move that a person made.
    has_offered_undo: bool,
    /// Whether the game can only be drawn, and we have offered to end it.
    has_offered_draw: bool,
}

pub fn run(controller: Controller, out: &mut Console) -> Result<Exit> {
    let mut dialogue = Dialogue {
        grid: controller.style(out.grid()),
        controller,
        is_terminal: io::stdin().is_terminal(),
        out,
        has_shown_help_unasked: false,
        has_offered_undo: false,
        has_offered_draw: false,
    };
    dialogue.greet()?;
    let mut input = Lines::new(io::stdin(), Limit::TYPED_LINE);
    loop {
        if let Some(exit) = dialogue.step(&mut input)? {
            return Ok(exit);
        }
    }
}

impl Dialogue<'_> {
    fn greet(&mut self) -> io::Result<()> {
        let start = self.controller.game().start();
        if self.is_terminal {
            console::aside(format_args!(
                "Type {}{}, or ? for help.\nThere is also a full screen, where you can click the squares: ttt --tui",
                self.range(),
                self.naming()
            ));
        }
        write!(self.out, "{}", phrases::rules(start.rules()))?;
        if let Some(rules) = phrases::how_to_play(start.rules()) {
            self.paragraph(rules)?;
        }
        if let Some(caveat) = phrases::caveat(&self.controller) {
            writeln!(self.out, "{caveat}")?;
        }
        if self.controller.is_two_players() || !self.controller.game().moves().is_empty() {
            return self.draw();
        }
        if !start.grid().is_3x3() {
            writeln!(self.out, "Welcome to Tic-Tac-Toe.")?;
            return self.draw();
        }
        let gap = if self.controller.is_computer(start.turn()) { "\n" } else { " " };
        write!(self.out, "Welcome to Tic-Tac-Toe.{gap}")
    }

    /// Plays the computer's move, or answers one line. It gives an exit code once the dialogue is over.
    fn step(&mut self, input: &mut Lines<Stdin>) -> Result<Option<Exit>> {
        if let Some(outcome) = self.controller.position().outcome() {
            if self.has_offered_undo && self.asks_for_last_undo(input)? {
                return self.undo().map(|()| None);
            }
            return self.finish(outcome).map(Some);
        }
        let Some(computer) = self.controller.computer_to_move() else { return self.ask(input) };
        self.out.flush()?;
        match computer.choose(self.controller.game(), || true) {
            Ok(square) => {
                self.controller.play(square)?;
                writeln!(self.out, "I will play at {square}:")?;
                self.draw()?;
                Ok(None)
            }
            Err(error) => {
                let name = self.controller.opponents_name().unwrap_or_default();
                fault::refuse_if_excused(&name, &error)?;
                fault::write(self.out, &name, &error)?;
                Ok(Some(Exit::Negative))
            }
        }
    }

    fn ask(&mut self, input: &mut Lines<Stdin>) -> Result<Option<Exit>> {
        self.prompt()?;
        let Some(line) = self.read(input)? else {
            self.out.flush()?;
            console::note("The input ended before the game did.");
            return Ok(Some(Exit::Negative));
        };
        let Line::Text(text) = &line else {
            writeln!(self.out, "That line is longer than the limit of {}.", Limit::TYPED_LINE)?;
            return Ok(None);
        };
        let text = trim(text);
        let file =
            text.split_once(char::is_whitespace).filter(|it| it.0.eq_ignore_ascii_case("save"));
        match (&*as_command(text), file) {
            ("", _) if self.has_offered_draw => return self.finish(Outcome::Draw).map(Some),
            ("" | "?" | "help", _) => {
                self.help()?;
                writeln!(self.out, "Type board to draw it again, or save FILE to start saving.")?;
            }
            ("hint", _) => self.hint()?,
            ("undo", _) => self.undo()?,
            ("quit" | "exit" | "q", _) => return Ok(Some(Exit::Done)),
            ("board", _) => self.draw()?,
            ("save", _) => writeln!(self.out, "Name a file too, as in: save game.json")?,
            _ if has_arrow_key(text) => {
                writeln!(self.out, "Arrow keys work in the full-screen game: ttt --tui")?
            }
            (_, Some((_, file))) => self.save(file.trim().trim_matches(['"', '\'']))?,
            (_, None) => match self.read_move(text) {
                Ok(square) => self.play(square)?,
                Err(Refusal::Unreadable(why)) if !self.has_shown_help_unasked => {
                    self.has_shown_help_unasked = true;
                    writeln!(self.out, "{why}")?;
                    self.help()?;
                }
                Err(Refusal::Unreadable(why) | Refusal::Illegal(why)) => {
                    writeln!(self.out, "{why}")?
                }
            },
        }
        Ok(None)
    }

    fn prompt(&mut self) -> io::Result<()> {
        let (position, turn) = (self.controller.position(), self.controller.position().turn());
        // On 3x3 only a move or two are left by then, and the classic dialogue plays them.
        let can_only_be_drawn = !position.grid().is_3x3() && ttt_ai::is_dead_draw(position);
        if can_only_be_drawn && !self.has_offered_draw {
            self.paragraph(
                "No line can be made any more. Press Enter to call it a draw, or play on.",
            )?;
        }
        self.has_offered_draw = can_only_be_drawn;
        if let Some(position) = position.ultimate() {
            writeln!(self.out, "{turn} plays on {}.", ultimate::destination(&position))?;
        }
        if self.controller.is_two_players() {
            return write!(self.out, "input for {turn}: ");
        }
        let which = if self.controller.has_human_moved() { "next" } else { "first" };
        write!(self.out, "Please enter your {which} move: ")
    }

    /// Reads a line, unless the input has ended, and finishes the prompt's line as a terminal would.
    fn read<'a>(&mut self, input: &'a mut Lines<Stdin>) -> Result<Option<Line<'a>>> {
        self.out.flush()?;
        let line = input.read_line().context("cannot read a move")?;
        match &line {
            None => writeln!(self.out)?,
            Some(_) if self.is_terminal => {}
            Some(Line::Text(text)) if has_arrow_key(text) => writeln!(self.out, "(arrow key)")?,
            Some(Line::Text(text)) => {
                writeln!(self.out, "{}", echo::short(text.trim_start_matches('\u{feff}')))?;
            }
            Some(Line::TooLong) => writeln!(self.out, "...")?,
        }
        Ok(line)
    }

    fn play(&mut self, square: Square) -> Result<()> {
        self.controller.play(square)?;
        self.draw()?;
        if !self.controller.is_coached {
            return Ok(());
        }
        self.out.flush()?;
        let budget = &mut Budget::unlimited();
        let objection = Objection::find(self.controller.game(), &self.wording(), budget);
        self.has_offered_undo = objection.is_some();
        if let Some(Objection { annotation, .. }) = objection {
            self.paragraph(&format!("Coach: {} Type undo to take it back.", annotation.text))?;
        }
        Ok(())
    }

    /// Starts saving. If that fails, the game goes on, and so does any saving to an earlier file.
    fn save(&mut self, name: &str) -> io::Result<()> {
        // No shell has read `~/` as the home folder.
        let path = match name.strip_prefix("~/").zip(std::env::home_dir()) {
            Some((rest, home)) => home.join(rest),
            None => PathBuf::from(name),
        };
        match self.controller.save_to(&path) {
            Ok(()) => writeln!(self.out, "Saving to {} after every move.", echo::path(&path)),
            Err(error) => writeln!(self.out, "Sorry, I {error:#}."),
        }
    }

    fn help(&mut self) -> io::Result<()> {
        let start = self.controller.game().start();
        writeln!(self.out, "Squares are {} in reading order{}.", self.range(), self.naming())?;
        if start.grid().is_3x3() {
            let mut key = self.grid.draw(start);
            for square in start.grid().squares() {
                key = key.with_note(square, self.wording().square(square), Tone::Neutral);
            }
            write!(self.out, "{key}")?;
        }
        writeln!(self.out, "You can also type hint, undo, help or quit.")
    }

    fn hint(&mut self) -> io::Result<()> {
        self.out.flush()?;
        let (position, wording) = (self.controller.position(), self.wording());
        let hint = Annotation::of_hint(position, &wording, &mut Budget::unlimited());
        let Some(Annotation { text, star: Some(square), .. }) = hint else { return Ok(()) };
        let Some(number) = self.number(square) else {
            return self.paragraph(&format!("Hint: {text}"));
        };
        let reason = text.replacen(&wording.square(square), "It", 1);
        self.paragraph(&format!("Hint: play {number} ({square}). {reason}"))
    }

    fn paragraph(&mut self, text: &str) -> io::Result<()> {
        writeln!(self.out, "{}", words::wrap(text))
    }

    fn undo(&mut self) -> Result<()> {
        self.has_offered_undo = false;
        if self.controller.undo()? {
            Ok(self.draw()?)
        } else {
            Ok(writeln!(self.out, "{}", phrases::cannot_undo(&self.controller))?)
        }
    }

    fn draw(&mut self) -> io::Result<()> {
        let last_move = self.controller.game().moves().last().copied();
        write!(self.out, "{}", self.grid.draw(self.controller.position()).with_last_move(last_move))
    }

    fn finish(&mut self, outcome: Outcome) -> Result<Exit> {
        let rules = self.controller.rules();
        if rules.is_misere() || matches!(rules, Variant::Ultimate(_)) {
            writeln!(self.out, "{}", phrases::ending(&self.controller))?;
        }
        writeln!(self.out, "{}", phrases::result(&self.controller, outcome))?;
        if self.is_terminal {
            self.out.flush()?;
            console::aside(commands::review(self.controller.game()));
        }
        Ok(Exit::Done)
    }

    /// The coach offered an undo, but the game ended before there was a prompt to type it at. This
    /// gives one more prompt, and says whether the answer was `undo`.
    fn asks_for_last_undo(&mut self, input: &mut Lines<Stdin>) -> Result<bool> {
        write!(self.out, "Type undo, or press Enter to end the game: ")?;
        Ok(matches!(self.read(input)?, Some(Line::Text(text)) if as_command(trim(&text)) == "undo"))
    }
}

fn trim(line: &str) -> &str {
    line.trim_start_matches('\u{feff}').trim()
}

fn as_command(text: &str) -> String {
    to_half_width(text).to_lowercase()
}

/// Whether a line has what a terminal sends for an arrow key, in either of its modes.
fn has_arrow_key(text: &str) -> bool {
    text.split('\x1b').skip(1).any(|code| matches!(code.as_bytes(), [b'[' | b'O', b'A'..=b'D', ..]))
}
