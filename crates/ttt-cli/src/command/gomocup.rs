//! `ttt gomocup`: the engine's end of the Gomocup protocol, which is described at
//! <https://plastovicka.github.io/protocl2en.htm>.

use std::{
    io::{self, Write},
    time::Duration,
};

use anyhow::{Context, Result, bail, ensure};
use ttt_ai::{Budget, Level, Rng, next_move};
use ttt_coach::{BoxedPlayer, budget_for_a_move, level_player};
use ttt_core::{Game, Mark, MnkBoard, Position, Rules, Square, SquareSet};
use ttt_formats::PartialRules;
use ttt_text::{Limit, Line, Lines};

use crate::io::{Console, Exit};

/// The time for a move, unless the manager gives one.
const USUAL_TIME: Duration = Duration::from_millis(500);
/// A move takes at most this fraction of the time that is left for the game.
const SHARE_OF_TIME_LEFT: u32 = 16;
/// A tenth of a move's time and this much more are left for the answer to reach the manager, but
/// never more than half of it.
const MARGIN: Duration = Duration::from_millis(10);

struct Engine {
    player: BoxedPlayer,
    rng: Rng,
    /// The board's rules, once a game has been started.
    rules: Option<Rules>,
    /// Our own marks and the opponent's.
    marks: [SquareSet; 2],
    /// The marks that have been listed since `BOARD`, or the first error among them.
    listed: Option<Result<[SquareSet; 2]>>,
    time_for_a_move: Duration,
    time_left: Duration,
    is_freestyle: bool,
}

pub fn run(flags: PartialRules, rng: Rng, out: &mut Console) -> Result<Exit> {
    ensure!(
        flags == PartialRules::default(),
        "the manager chooses the board, so `ttt gomocup` takes no flags for rules"
    );
    let mut engine = Engine {
        player: level_player(Level::Perfect, true),
        rng,
        rules: None,
        marks: Default::default(),
        listed: None,
        time_for_a_move: USUAL_TIME,
        time_left: Duration::MAX,
        is_freestyle: true,
    };
    let mut input = Lines::new(io::stdin(), Limit::TYPED_LINE);
    while let Some(line) = input.read_line().context("cannot read a command")? {
        let line = match line {
            Line::Text(text) => text.trim_start_matches('\u{feff}').trim().to_ascii_uppercase(),
            Line::TooLong => "?".to_owned(),
        };
        match line.as_str() {
            "END" => break,
            "" => {}
            _ => match engine.obey(&line) {
                Ok(Some(answer)) => writeln!(out, "{answer}")?,
                Ok(None) => {}
                Err(error) => writeln!(out, "ERROR {error}")?,
            },
        }
        out.flush()?;
    }
    Ok(Exit::Done)
}

impl Engine {
    /// Gives the answer to a line, if it has one. After an error, the board is as it was.
    fn obey(&mut self, line: &str) -> Result<Option<String>> {
        if let Some(listed) = self.listed.take() {
            if line == "DONE" {
                return self.answer(listed?).map(Some);
            }
            self.listed = Some(listed.and_then(|marks| self.with_listed_mark(marks, line)));
            return Ok(None);
        }
        let (command, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let [own, other] = self.marks;
        Ok(Some(match (command, rest.trim()) {
            ("START", side) => self.start(side, side)?,
            ("RECTSTART", sides) => {
                let (width, height) =
                    sides.split_once(',').context("give a width and a height, as in 15,12")?;
                self.start(width, height)?
            }
            ("RESTART", "") => self.rules().map(|_| self.set(Default::default()))?,
            ("BEGIN", "") => {
                ensure!((own | other).is_empty(), "the game has already begun");
                self.answer(self.marks)?
            }
            ("TURN", place) => {
                self.answer([own, other.with(self.empty_square(self.marks, place)?)])?
            }
            ("TAKEBACK", place) => {
                let square = self.square(place)?;
                ensure!((own | other).contains(square), "that square is empty");
                self.set([own.without(square), other.without(square)])
            }
            ("BOARD", "") => {
                self.listed = Some(Ok(Default::default()));
                return Ok(None);
            }
            ("INFO", setting) => return self.note(setting).map(|()| None),
            ("ABOUT", "") => format!("name=\"ttt\", version=\"{}\"", env!("CARGO_PKG_VERSION")),
            _ => "UNKNOWN command".to_owned(),
        }))
    }

    fn start(&mut self, width: &str, height: &str) -> Result<String> {
        let rules = numbers(width, height)
            .and_then(|(width, height)| Rules::new(width, height).ok()?.with_line(5).ok());
        let rules = rules.context("ttt plays five in a row on boards from 5x5 to 15x15")?;
        self.rules = Some(rules);
        // The clock does not run yet, so this is the time to build the engine's tables.
        ttt_ai::advise_within(MnkBoard::new(rules), &mut Budget::work(200_000));
        Ok(self.set(Default::default()))
    }

    fn set(&mut self, marks: [SquareSet; 2]) -> String {
        self.marks = marks;
        "OK".to_owned()
    }

    /// Takes note of a setting. The protocol says to ignore those that are not known.
    fn note(&mut self, setting: &str) -> Result<()> {
        let (key, value) = setting.split_once(char::is_whitespace).unwrap_or((setting, ""));
        let number = || value.trim().parse::<i64>().context("that setting takes a whole number");
        let time = || number().map(|time| Duration::from_millis(time.try_into().unwrap_or(0)));
        match key {
            "" => bail!("give a setting, as in INFO timeout_turn 1000"),
            "TIMEOUT_TURN" => self.time_for_a_move = time()?,
            "TIME_LEFT" => self.time_left = time()?,
            "RULE" => self.is_freestyle = number()? == 0,
            _ => {}
        }
        Ok(())
    }

    fn rules(&self) -> Result<Rules> {
        self.rules.context("no game has been started")
    }

    fn square(&self, place: &str) -> Result<Square> {
        let rules = self.rules()?;
        let (column, row) = place.split_once(',').context("give a column and a row, as in 7,7")?;
        let square = numbers(column, row).and_then(|(column, row)| Square::new(column, row));
        let square = square.filter(|&square| rules.squares().contains(square));
        square.context("that is no square of this board")
    }

    fn empty_square(&self, [own, other]: [SquareSet; 2], place: &str) -> Result<Square> {
        let square = self.square(place)?;
        ensure!(!(own | other).contains(square), "that square is taken");
        Ok(square)
    }

    fn with_listed_mark(&self, mut marks: [SquareSet; 2], line: &str) -> Result<[SquareSet; 2]> {
        let (place, owner) = line.rsplit_once(',').unwrap_or_default();
        let owner = ["1", "2"].iter().position(|&code| code == owner.trim());
        let owner = owner.context("each mark needs a column, a row, and 1 or 2 for its owner")?;
        marks[owner] = marks[owner].with(self.empty_square(marks, place)?);
        Ok(marks)
    }

    /// Chooses and plays our move on a board with these marks. We are always X.
    fn answer(&mut self, [own, other]: [SquareSet; 2]) -> Result<String> {
        ensure!(self.is_freestyle, "ttt plays only rule 0, where five or more in a row win");
        let first = if own.len() < other.len() { Mark::O } else { Mark::X };
        let position = MnkBoard::from_marks(self.rules()?.with_first(first), own, other).ok();
        let position = position
            .filter(|position| position.turn() == Mark::X)
            .context("no game reaches that board on this turn")?;
        ensure!(!position.is_over(), "the game is over");
        let allowed = self.time_for_a_move.min(self.time_left / SHARE_OF_TIME_LEFT);
        let time = allowed.saturating_sub(allowed / 10 + MARGIN).max(allowed / 2);
        let budget = &mut budget_for_a_move(Some(time), || true);
        let square =
            next_move(&mut *self.player, &Game::new(position.into()), budget, &mut self.rng)?;
        self.marks = [own.with(square), other];
        Ok(format!("{},{}", square.column(), square.row()))
    }
}

fn numbers(first: &str, second: &str) -> Option<(u8, u8)> {
    first.trim().parse().ok().zip(second.trim().parse().ok())
}
