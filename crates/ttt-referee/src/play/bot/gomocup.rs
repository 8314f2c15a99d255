//! The manager's end of the Gomocup protocol: <https://plastovicka.github.io/protocl2en.htm>.

use std::{
    thread,
    time::{Duration, Instant},
};

use ttt_core::{
    Game, Square,
    variant::{Playable, VariantPosition},
};
use ttt_sandbox::Reply;
use ttt_text::echo;

use super::protocol::{Bot, RunState};
use crate::findings::CheckError;

/// An engine may print its move a moment before it listens again, as Rapfi does. So the next command
/// comes no sooner than this.
const REST: Duration = Duration::from_millis(3);

impl Bot {
    /// Asks an engine for a move. It is told of only the last move if it has all the others.
    pub(super) fn ask_engine(&mut self, game: &Game<VariantPosition>) -> Result<Reply, CheckError> {
        if self.state == RunState::Faulted {
            self.restart()?;
        }
        let position = game.position();
        let (known, answered_at) = self.engines_game.take().unzip();
        thread::sleep(answered_at.map_or(Duration::ZERO, |at| REST.saturating_sub(at.elapsed())));
        let known =
            known.filter(|known| known.start().grid().squares() == position.grid().squares());
        let command = match (&known, game.moves().split_last()) {
            (Some(known), Some((&last, earlier)))
                if known.moves() == earlier && known.start() == game.start() =>
            {
                format!("TURN {}", coordinates(last))
            }
            _ => match self.begin_game(position, known.is_some())? {
                Some(reply) => return Ok(reply),
                None => whole_game(game, self.protocol.think.as_millis()),
            },
        };
        let mut reply = self.command(position, &command)?;
        if command.starts_with("TURN") && refusal(&command, &reply).is_some() {
            // It may have missed a part of the command, so a new run of it gets the whole game.
            return self.ask_engine(game);
        }
        if let Some(square) = after("SUGGEST", &reply) {
            reply = self.command(position, &format!("PLAY {square}"))?;
        }
        if let Reply::Line(text) = &reply {
            let mut game = game.clone();
            let square = self.protocol.read(text, position.grid()).ok();
            self.engines_game =
                square.and_then(|square| game.play(square).ok()).map(|()| (game, Instant::now()));
        }
        refusal(&command, &reply).map_or(Ok(reply), Err)
    }

    /// Gives the engine an empty board. Returns its reply if that is not `OK`.
    fn begin_game(
        &mut self,
        position: VariantPosition,
        has_a_board: bool,
    ) -> Result<Option<Reply>, CheckError> {
        if has_a_board && after("OK", &self.command(position, "RESTART")?).is_some() {
            return Ok(None);
        }
        // An engine need not know `RESTART`, nor how to change its board.
        if !self.asked.is_empty() {
            self.restart()?;
        }
        let command = match (position.grid().width(), position.grid().height()) {
            (width, height) if width == height => format!("START {width}"),
            (width, height) => format!("RECTSTART {width},{height}"),
        };
        let reply = self.command(position, &command)?;
        refusal(&command, &reply).map_or(Ok(after("OK", &reply).is_none().then_some(reply)), Err)
    }

    fn command(&mut self, position: VariantPosition, lines: &str) -> Result<Reply, CheckError> {
        // It would lose its game if it were started again, so it may not end after an answer.
        self.state = RunState::NoAnswer;
        self.put(position, &(lines.replace('\n', "\r\n") + "\r\n"))
    }
}

fn coordinates(square: Square) -> String {
    format!("{},{}", square.column(), square.row())
}

/// The limits, and the command that asks for a move in a game that the engine has not seen.
fn whole_game(game: &Game<VariantPosition>, milliseconds: u128) -> String {
    let no_others = format!("INFO timeout_match 0\nINFO time_left {}", i32::MAX);
    let limits = format!("INFO timeout_turn {milliseconds}\n{no_others}\nINFO rule 0\n");
    let marks = game.history().map(|(before, square)| {
        let owner = if before.turn() == game.position().turn() { 1 } else { 2 };
        format!("{},{owner}\n", coordinates(square))
    });
    match marks.collect::<String>() {
        marks if marks.is_empty() => limits + "BEGIN",
        marks => format!("{limits}BOARD\n{marks}DONE"),
    }
}

/// The rest of a reply that begins with this word, in either case.
fn after<'a>(word: &str, reply: &'a Reply) -> Option<&'a str> {
    let Reply::Line(line) = reply else { return None };
    let (first, rest) = line.trim().split_at_checked(word.len())?;
    first.eq_ignore_ascii_case(word).then(|| rest.trim())
}

/// An engine is not broken if it says that it can't do what it is asked, such as play on this board.
fn refusal(lines: &str, reply: &Reply) -> Option<CheckError> {
    let Reply::Line(line) = reply else { return None };
    after("ERROR", reply).or(after("UNKNOWN", reply))?;
    let command = lines.lines().find(|line| !line.starts_with("INFO"))?;
    Some(CheckError::EngineRefused { command: echo::short(command), reply: echo::long(line) })
}
