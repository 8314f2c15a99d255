//! The typed game, against the computer or between two people. It prompts for one line at a time.

mod request;

use std::{
    io::{self, IsTerminal, Stdin, Write},
    ops::ControlFlow::{self, Break, Continue},
    path::Path,
};

use anyhow::{Context, Result};
use ttt_ai::Budget;
use ttt_coach::{Annotation, Computer, Controller, Objection, Wording, phrases, ultimate};
use ttt_core::{
    Outcome, Square,
    variant::{Playable, Variant, VariantPosition},
};
use ttt_render::{Grid, Tone};
use ttt_text::{Limit, Line, Lines, echo, words};

use self::request::Request;
use crate::{
    io::{Console, Exit, console},
    report::{check::fault, commands},
};

#[expect(clippy::struct_excessive_bools, reason = "they are independent")]
struct Dialogue<'a> {
    controller: Controller,
    grid: Grid,
    input: Lines<Stdin>,
    /// Whether the input is a terminal, which echoes what is typed.
    is_terminal: bool,
    out: &'a mut Console,
    /// Whether an unreadable line has already brought up the help. Only the first one does.
    has_shown_help_unasked: bool,
    /// Whether the coach has offered to take back the last move that a person made.
    has_offered_undo: bool,
    /// Whether we have offered to end a game that can only be drawn.
    has_offered_draw: bool,
}

pub fn run(controller: Controller, out: &mut Console) -> Result<Exit> {
    let mut dialogue = Dialogue {
        grid: controller.style(out.grid()),
        controller,
        input: Lines::new(io::stdin(), Limit::TYPED_LINE),
        is_terminal: io::stdin().is_terminal(),
        out,
        has_shown_help_unasked: false,
        has_offered_undo: false,
        has_offered_draw: false,
    };
    dialogue.greet()?;
    loop {
        if let Break(exit) = dialogue.step()? {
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
                request::range(start, &self.wording()),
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

    fn step(&mut self) -> Result<ControlFlow<Exit>> {
        if let Some(outcome) = self.controller.position().outcome() {
            return self.finish(outcome);
        }
        match self.controller.computer_to_move().cloned() {
            Some(computer) => self.computer_moves(&computer),
            None => self.person_answers(),
        }
    }

    fn computer_moves(&mut self, computer: &Computer) -> Result<ControlFlow<Exit>> {
        self.out.flush()?;
        match computer.choose(self.controller.game(), || true) {
            Ok(square) => {
                self.controller.play(square)?;
                writeln!(self.out, "I will play at {square}:")?;
                self.draw()?;
                Ok(Continue(()))
            }
            Err(error) => {
                let name = self.controller.opponents_name().unwrap_or_default();
                fault::refuse_if_excused(&name, &error)?;
                fault::write(self.out, &name, &error)?;
                Ok(Break(Exit::Negative))
            }
        }
    }

    fn person_answers(&mut self) -> Result<ControlFlow<Exit>> {
        // On 3x3 only a move or two are left by then, and the classic dialogue plays them.
        let position = self.controller.position();
        let can_only_be_drawn = !position.grid().is_3x3() && ttt_ai::is_dead_draw(position);
        if can_only_be_drawn && !self.has_offered_draw {
            self.paragraph(
                "No line can be made any more. Press Enter to call it a draw, or play on.",
            )?;
        }
        self.has_offered_draw = can_only_be_drawn;
        self.prompt()?;
        let Some(request) = self.read()? else {
            writeln!(self.out)?;
            self.out.flush()?;
            console::note("The input ended before the game did.");
            return Ok(Break(Exit::Negative));
        };
        match request {
            Request::Play(square) => self.play(square)?,
            Request::Unreadable(why) if !self.has_shown_help_unasked => {
                self.has_shown_help_unasked = true;
                writeln!(self.out, "{why}")?;
                self.help()?;
            }
            Request::Unreadable(why) | Request::Refused(why) => writeln!(self.out, "{why}")?,
            Request::Nothing if can_only_be_drawn => {
                self.has_offered_undo = false;
                return self.finish(Outcome::Draw);
            }
            Request::Help | Request::Nothing => {
                self.help()?;
                writeln!(self.out, "Type board to draw it again, or save FILE to start saving.")?;
            }
            Request::Board => self.draw()?,
            Request::Save(path) => self.save(&path)?,
            Request::Hint => self.hint()?,
            Request::Undo => self.undo()?,
            Request::Quit => return Ok(Break(Exit::Done)),
        }
        Ok(Continue(()))
    }

    fn prompt(&mut self) -> io::Result<()> {
        if let VariantPosition::Ultimate(position) = self.controller.position() {
            writeln!(
                self.out,
                "{} plays on {}.",
                position.turn(),
                ultimate::destination(&position)
            )?;
        }
        if self.controller.is_two_players() {
            write!(self.out, "input for {}: ", self.controller.position().turn())?;
        } else if self.controller.has_human_moved() {
            write!(self.out, "Please enter your next move: ")?;
        } else {
            write!(self.out, "Please enter your first move: ")?;
        }
        self.out.flush()
    }

    /// The next line's request, or `None` at the end of the input.
    fn read(&mut self) -> Result<Option<Request>> {
        let wording = self.wording();
        let Some(line) = self.input.read_line().context("cannot read a move")? else {
            return Ok(None);
        };
        match &line {
            _ if self.is_terminal => {}
            Line::Text(text) if request::has_arrow_key(text) => writeln!(self.out, "(arrow key)")?,
            Line::Text(text) => {
                writeln!(self.out, "{}", echo::short(text.trim_start_matches('\u{feff}')))?;
            }
            Line::TooLong => writeln!(self.out, "...")?,
        }
        Ok(Some(Request::read(&line, self.controller.position(), self.grid, &wording)))
    }

    fn play(&mut self, square: Square) -> Result<()> {
        self.controller.play(square)?;
        self.draw()?;
        if self.controller.is_coached {
            self.coach()?;
        }
        Ok(())
    }

    fn coach(&mut self) -> io::Result<()> {
        self.out.flush()?;
        let objection =
            Objection::find(self.controller.game(), &self.wording(), &mut Budget::unlimited());
        self.has_offered_undo = objection.is_some();
        let Some(harm) = objection.map(|objection| objection.annotation.text) else {
            return Ok(());
        };
        self.paragraph(&format!("Coach: {harm} Type undo to take it back."))
    }

    /// Starts saving. If that fails, the game goes on, and so does any saving to an earlier file.
    fn save(&mut self, path: &Path) -> io::Result<()> {
        match self.controller.save_to(path) {
            Ok(()) => writeln!(self.out, "Saving to {} after every move.", echo::path(path)),
            Err(error) => writeln!(self.out, "Sorry, I {error:#}."),
        }
    }

    fn help(&mut self) -> io::Result<()> {
        let start = self.controller.game().start();
        let range = request::range(start, &self.wording());
        writeln!(self.out, "Squares are {range} in reading order{}.", self.naming())?;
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
        let wording = self.wording();
        let hint =
            Annotation::of_hint(self.controller.position(), &wording, &mut Budget::unlimited());
        let Some(Annotation { text: reason, star: Some(square), .. }) = hint else { return Ok(()) };
        self.paragraph(&match wording.number(square) {
            Some(number) => format!(
                "Hint: play {number} ({square}). {}",
                reason.replacen(&wording.square(square), "It", 1)
            ),
            None => format!("Hint: {reason}"),
        })
    }

    /// The grid for two players shows numbers, so there the squares are called by those.
    fn wording(&self) -> Wording {
        let wording = Wording::new(self.grid);
        match self.controller.rules() {
            Variant::Mnk(rules) if self.controller.is_two_players() => wording.with_numbers(rules),
            Variant::Mnk(_) | Variant::Ultimate(_) => wording,
        }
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

    fn finish(&mut self, outcome: Outcome) -> Result<ControlFlow<Exit>> {
        if self.has_offered_undo && self.asks_for_last_undo()? {
            self.undo()?;
            return Ok(Continue(()));
        }
        let needs_explaining = match self.controller.rules() {
            Variant::Mnk(rules) => rules.is_misere(),
            Variant::Ultimate(_) => true,
        };
        if needs_explaining {
            writeln!(self.out, "{}", phrases::ending(&self.controller))?;
        }
        writeln!(self.out, "{}", phrases::result(&self.controller, outcome))?;
        if self.is_terminal {
            self.out.flush()?;
            console::aside(commands::review(self.controller.game()));
        }
        Ok(Break(Exit::Done))
    }

    /// The coach offered an undo, but the game ended before there was a prompt to type it at. This
    /// gives one more prompt, and says whether the answer was `undo`.
    fn asks_for_last_undo(&mut self) -> Result<bool> {
        write!(self.out, "Type undo, or press Enter to end the game: ")?;
        self.out.flush()?;
        let request = self.read()?;
        if request.is_none() {
            writeln!(self.out)?;
        }
        Ok(matches!(request, Some(Request::Undo)))
    }

    fn naming(&self) -> &'static str {
        if self.wording().has_only_numbers() {
            ""
        } else if self.grid.is_flipped() {
            "; the letter is the row"
        } else {
            "; the letter is the column"
        }
    }
}
