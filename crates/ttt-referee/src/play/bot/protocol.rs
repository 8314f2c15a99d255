//! The bot protocol: we send a line with a position and a mark, and get a line with a square.

use std::{
    ffi::OsStr,
    fmt,
    time::{Duration, Instant},
};

use ttt_core::{
    Game, Rules, Square,
    variant::{Playable, VariantPosition},
};
use ttt_formats::{Form, Spelling, SquareError, Style, Written};
use ttt_sandbox::{
    BuildError, BuildSettings, Given, Piped, Program, Reply, RunError, Stopwatch, split_first,
};

use crate::findings::{CheckError, ProtocolKind};

/// How many of the questions that one run of a bot has answered are kept as evidence.
const MOST_QUESTIONS_KEPT: usize = 20_000;
/// How long a bot may be silent before the user is told what we are waiting for.
const LONG_WAIT: Duration = Duration::from_secs(3);

/// How long a bot may take, and how its answers are read.
#[derive(Clone, Copy, Debug)]
pub struct Protocol {
    /// The time allowed for one move.
    pub timeout: Duration,
    /// How its numbers stand for squares.
    pub style: Style,
    /// Whether it is a function behind the adapter. A function may answer with a single number or
    /// with a pair, whichever of them `style` is.
    pub is_function: bool,
    /// How it is told of the game.
    pub kind: ProtocolKind,
    /// The time for a move that a Gomocup engine is told to keep to.
    pub think: Duration,
}

impl Default for Protocol {
    fn default() -> Self {
        Self {
            timeout: Duration::from_secs(30),
            style: Style::default(),
            is_function: false,
            kind: ProtocolKind::default(),
            think: Duration::from_millis(500),
        }
    }
}

impl Protocol {
    /// A compiler gets ten seconds, or as long as a move if that is longer.
    pub(crate) fn for_building(self, is_confined: bool, has_terminal: bool) -> BuildSettings {
        let limit = self.timeout.max(Duration::from_secs(10));
        BuildSettings { is_confined, has_terminal, limit }
    }

    pub(crate) fn read(self, answer: &str, rules: Rules) -> Result<Square, SquareError> {
        let (pair, style): (Vec<_>, _) = match self.kind {
            ProtocolKind::Ttt => {
                let written = Written::parse(answer)?;
                let spelling = self.spelling_of(written, rules)?;
                return spelling.read(written, rules).ok_or(SquareError::OffBoard);
            }
            // A remark may follow the row and the column.
            ProtocolKind::Codingame => {
                (answer.split_whitespace().take(2).collect(), Style::RowCol0)
            }
            ProtocolKind::Gomocup => (answer.split(',').map(str::trim).collect(), Style::ColRow0),
        };
        let is_pair = pair.len() == 2 && pair.iter().all(|number| number.parse::<i32>().is_ok());
        if is_pair { style.read(&pair.join(" "), rules) } else { Err(SquareError::Unreadable) }
    }

    /// The spelling that this answer is read by.
    pub(super) fn spelling_of(self, answer: Written, grid: Rules) -> Result<Spelling, SquareError> {
        let base = self.style.spelling().base();
        match self.style.spelling_of(answer, grid) {
            Err(SquareError::Single) if self.is_function => Ok(Spelling::new(Form::Number, base)),
            Err(SquareError::Pair) if self.is_function => Ok(Spelling::new(Form::Pair, base)),
            spelling => spelling,
        }
    }
}

/// A question that a bot has been slow to answer.
#[derive(Debug)]
pub struct LongWait {
    /// The bot's name, safe to print.
    pub player: String,
    /// The line that it was sent.
    pub question: String,
    /// How long we will wait in all.
    pub timeout: Duration,
    /// Whether its answer could be stuck in an output buffer. That of a function can't.
    pub may_be_unflushed: bool,
}

/// A running bot.
#[expect(missing_debug_implementations, reason = "a running process has nothing to show")]
pub struct Bot {
    pub(crate) program: Program,
    pub(super) protocol: Protocol,
    pub(super) process: Piped,
    pub(super) state: RunState,
    /// The positions that the process which is now running has been asked about.
    pub(super) asked: Vec<VariantPosition>,
    /// The game as a Gomocup engine has it, with its own last move, and when it gave that.
    pub(super) engines_game: Option<(Game<VariantPosition>, Instant)>,
    /// Whether any run of the bot has given a legal move.
    pub(super) has_played: bool,
    /// When the whole check must end, if it has a limit.
    pub(crate) deadline: Option<Instant>,
    on_long_wait: Option<Box<dyn FnOnce(LongWait) + Send>>,
}

/// What the process that is now running has done so far.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum RunState {
    /// It has not been asked a question, or it did not answer the last one.
    NoAnswer,
    /// It answered the last question, so it is free to end and be started again.
    Answered,
    /// It has had a fault. Its next line could be a late answer, so it must be started again.
    Faulted,
}

impl Bot {
    /// Builds the source file or the folder that `command` names, or else takes it as the shell would.
    pub fn build(
        command: &OsStr,
        protocol: Protocol,
        uses_sandbox: bool,
    ) -> Result<Program, CheckError> {
        let words = split_first(&[command.to_owned()])?;
        let settings = protocol.for_building(uses_sandbox, false);
        let mut candidates = ttt_sandbox::candidates(Given::Typed(&words), settings)?;
        if let [first, second, ..] = &candidates[..] {
            let files = [first.main.clone(), second.main.clone()];
            return Err(BuildError::SeveralPrograms(files).into());
        }
        Ok(candidates.remove(0).built?)
    }

    /// Starts a program as a bot.
    pub fn start(program: Program, protocol: Protocol) -> Result<Self, CheckError> {
        Ok(Self {
            process: Piped::start(&program)?,
            program,
            asked: Vec::new(),
            engines_game: None,
            protocol,
            state: RunState::NoAnswer,
            has_played: false,
            deadline: None,
            on_long_wait: None,
        })
    }

    /// Sets a function to call the first time that the bot is slow to answer.
    pub fn on_long_wait(&mut self, tell: impl FnOnce(LongWait) + Send + 'static) {
        self.on_long_wait = Some(Box::new(tell));
    }

    /// Asks a `CodinGame` bot for a move. It gets a new process for each game.
    pub(super) fn ask_codingame(
        &mut self,
        game: &Game<VariantPosition>,
    ) -> Result<Reply, CheckError> {
        if game.moves().len() < 2 && !self.asked.is_empty() {
            self.restart()?;
        }
        // It would lose its game if it were started again, so it may not end after an answer.
        self.state = RunState::NoAnswer;
        self.put(game.position(), &codingame_question(game))
    }

    /// Asks for a move. A bot that has ended without error since its last answer is started again.
    pub(super) fn ask(&mut self, position: VariantPosition) -> Result<Reply, CheckError> {
        self.put(position, &(question(position) + "\n"))
    }

    pub(super) fn put(
        &mut self,
        position: VariantPosition,
        question: &str,
    ) -> Result<Reply, CheckError> {
        let left = self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()));
        let timeout = self.protocol.timeout.min(left.unwrap_or(Duration::MAX));
        let mut stopwatch = Stopwatch::start();
        if self.state == RunState::Faulted {
            self.restart()?;
        }
        let mut reply = self.exchange(question, &mut stopwatch, timeout);
        let has_ended_well = matches!(reply, Reply::Ended(status) if status.success());
        if self.state == RunState::Answered && has_ended_well {
            self.restart()?;
            reply = self.exchange(question, &mut stopwatch, timeout);
        }
        // A bot is not to blame for its silence if the deadline left it less than its usual time.
        let was_cut_short = reply == Reply::Silence && timeout < self.protocol.timeout;
        if was_cut_short || self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            return Err(RunError::OutOfTime.into());
        }
        if self.asked.len() < MOST_QUESTIONS_KEPT {
            self.asked.push(position);
        }
        self.state =
            if matches!(reply, Reply::Line(_)) { RunState::Answered } else { RunState::NoAnswer };
        Ok(reply)
    }

    pub(crate) fn restart(&mut self) -> Result<(), CheckError> {
        self.process = Piped::start(&self.program)?;
        self.asked.clear();
        self.engines_game = None;
        self.state = RunState::NoAnswer;
        Ok(())
    }

    /// Sends the question and waits for the reply, until the stopwatch shows the timeout.
    fn exchange(&mut self, question: &str, stopwatch: &mut Stopwatch, timeout: Duration) -> Reply {
        if !self.process.send(question) {
            return Reply::Unread;
        }
        let reply = self.receive(stopwatch, timeout.min(LONG_WAIT));
        if reply != Reply::Silence || timeout <= LONG_WAIT {
            return reply;
        }
        if let Some(tell) = self.on_long_wait.take() {
            tell(LongWait {
                player: self.to_string(),
                question: question.lines().next().unwrap_or_default().to_owned(),
                timeout,
                may_be_unflushed: !self.protocol.is_function,
            });
        }
        self.receive(stopwatch, timeout)
    }

    /// Waits for a line, and passes over the remarks that a Gomocup engine may make.
    fn receive(&mut self, stopwatch: &mut Stopwatch, limit: Duration) -> Reply {
        let started = Instant::now();
        loop {
            let reply = self.process.receive(stopwatch, limit);
            if self.protocol.kind != ProtocolKind::Gomocup || !is_a_remark(&reply) {
                return reply;
            } else if started.elapsed() > limit {
                return Reply::Silence;
            }
        }
    }
}

/// The line that a bot is sent. In Ultimate it ends with the legal moves.
pub fn question(position: VariantPosition) -> String {
    let turn = position.turn();
    match position {
        VariantPosition::Mnk(_) => format!("{position} {turn}"),
        VariantPosition::Ultimate(_) => {
            format!("{position} {turn} {}", ttt_text::words::spaced(position.legal_moves()))
        }
    }
}

/// Whether a Gomocup engine's line needs no attention. Only a remark can be too long.
fn is_a_remark(reply: &Reply) -> bool {
    let Reply::Line(line) = reply else { return *reply == Reply::TooLong };
    let word = line.split_whitespace().next().map(str::to_ascii_uppercase);
    matches!(word.as_deref(), None | Some("MESSAGE" | "DEBUG"))
}

fn codingame_question(game: &Game<VariantPosition>) -> String {
    let pair = |square: Square| format!("{} {}\n", square.row(), square.column());
    let last = game.moves().last().map_or("-1 -1\n".to_owned(), |&square| pair(square));
    let legal = game.position().legal_moves();
    format!("{last}{}\n{}", legal.len(), legal.iter().map(pair).collect::<String>())
}

impl Drop for Bot {
    fn drop(&mut self) {
        if self.protocol.kind == ProtocolKind::Gomocup {
            self.process.send("END\r\n");
        }
        self.process.finish();
    }
}

impl fmt::Display for Bot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.program.name.fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_function_may_answer_with_a_number_or_a_pair_but_a_bot_keeps_to_its_style() {
        let bot = Protocol { style: Style::From0, ..Protocol::default() };
        let function = Protocol { is_function: true, ..bot };
        for answer in ["2", "(0, 2)", "C1"] {
            assert_eq!(function.read(answer, Rules::CLASSIC), Ok(Square::C1), "{answer}");
        }
        assert_eq!(bot.read("(0, 2)", Rules::CLASSIC), Err(SquareError::Pair));
    }
}
