//! The options of the commands that run other people's programs.

use std::{ffi::OsString, path::PathBuf, time::Duration};

use clap::{ArgGroup, Args, ValueEnum, value_parser};
use ttt_ai::Verdict;
use ttt_core::{Mark, Rules};
use ttt_formats::Style;
use ttt_referee::{Interface, Options, Players, Protocol, ProtocolKind};

use super::values::{cell_values, mark, seconds, style, verdict};
use crate::report::check::checklist::Points;

/// The heading of the flags for programs that need no change to be checked.
const UNCHANGED: &str = "Console games and functions";

#[derive(Args, Clone, Copy, Debug, Default, PartialEq)]
pub struct ProtocolArgs {
    /// How long a bot may take over a move [default: 30]
    #[arg(long, value_name = "SECONDS", value_parser = seconds, help_heading = "Bots")]
    timeout: Option<Duration>,

    /// How a bot numbers the squares [default: from-1]
    #[arg(long, value_name = "STYLE", value_parser = style(), help_heading = "Bots")]
    squares: Option<Style>,

    /// The same as --squares from-0
    #[arg(long, conflicts_with = "squares", help_heading = "Bots")]
    zero_based: bool,
}

/// How a bot is told of the game.
#[derive(ValueEnum, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ProtocolName {
    /// A line with the position, for each move
    #[default]
    Ttt,
    /// As in the contest for Ultimate; it implies --ultimate --most-boards
    Codingame,
    /// As in the tournament for gomoku; it implies --gomoku unless --board is given
    Gomocup,
}

impl ProtocolArgs {
    pub fn named(self, name: ProtocolName, think: Option<Duration>) -> Protocol {
        let usual = Protocol::default();
        let kind = match name {
            ProtocolName::Ttt => ProtocolKind::Ttt,
            ProtocolName::Codingame => ProtocolKind::Codingame,
            ProtocolName::Gomocup => ProtocolKind::Gomocup,
        };
        // An engine is not late while it keeps to the time that it was given.
        let given = think.filter(|_| kind == ProtocolKind::Gomocup);
        let timeout = self.timeout.unwrap_or(usual.timeout + given.unwrap_or_default());
        let style = self.style().unwrap_or_default();
        Protocol { kind, timeout, style, think: think.unwrap_or(usual.think), ..usual }
    }

    fn style(self) -> Option<Style> {
        self.squares.or(self.zero_based.then_some(Style::From0))
    }
}

#[derive(Args)]
pub struct CheckArgs {
    /// A source file, a folder, a level, or a command with its arguments
    #[arg(required = true, trailing_var_arg = true)]
    pub player: Vec<OsString>,

    /// Print JSON
    #[arg(long)]
    pub json: bool,

    #[command(flatten)]
    pub options: CheckOptions,

    /// One of our own options that was written after the bot's command, and so is passed to the
    /// bot. The user probably meant it for us.
    #[arg(skip)]
    pub misplaced_option: Option<String>,
}

#[derive(Args)]
pub struct GradeArgs {
    /// The source files, folders or executables
    #[arg(required_unless_present = "class", value_name = "FILE")]
    pub files: Vec<PathBuf>,

    /// A whole class, as a zip or a folder from Canvas, Moodle or elsewhere
    #[arg(long, value_name = "PATH", conflicts_with = "files")]
    pub class: Option<PathBuf>,

    /// How to start each, with {} for its file, as in "python3 {}"
    #[arg(long, value_name = "COMMAND")]
    pub run: Option<OsString>,

    /// How many to check at once [default: the number of cores]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=256))]
    pub jobs: Option<u16>,

    /// Write each full report to a new file in this folder
    #[arg(long, value_name = "FOLDER")]
    pub reports: Option<PathBuf>,

    /// Print CSV
    #[arg(long, conflicts_with = "json")]
    pub csv: bool,

    /// Print JSON, one object to a line
    #[arg(long)]
    pub json: bool,

    #[command(flatten)]
    pub options: CheckOptions,
}

#[derive(Args)]
#[command(group = ArgGroup::new("game").multiple(true).conflicts_with_all(["call", "all_positions", "squares", "zero_based"]))]
#[expect(clippy::struct_excessive_bools, reason = "each is a flag")]
pub struct CheckOptions {
    /// Check one side only
    #[arg(long = "as", value_name = "MARK", value_parser = mark(), ignore_case = true)]
    pub mark: Option<Mark>,

    /// Also ask about the positions that the player's own moves avoid
    #[arg(long)]
    pub all_positions: bool,

    /// Exit with 1 if the verdict is worse than this
    #[arg(long, value_name = "VERDICT", value_parser = verdict(), default_value = "unbeatable")]
    pub require: Verdict,

    /// Add up the criteria that pass, as in wins=4,draws=2,taken=1
    #[arg(long, value_name = "LIST")]
    pub points: Option<Points>,

    /// Ask a bot about each position N times, or play a console game N times as often
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    pub samples: Option<u32>,

    /// How long the whole check of one program may take
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub time: Option<Duration>,

    /// Run programs where they are, with all your rights; only for those that you trust
    #[arg(long)]
    pub no_sandbox: bool,

    /// List every move that gave away a win or a draw
    #[arg(long)]
    pub verbose: bool,

    #[command(flatten)]
    pub protocol: ProtocolArgs,

    /// Insist that it is a console game against the computer (Linux)
    #[arg(long, group = "game", help_heading = UNCHANGED)]
    pub console: bool,

    /// Insist that it is a console game for two people (Linux)
    #[arg(long, group = "game", conflicts_with_all = ["mark", "samples"], help_heading = UNCHANGED)]
    pub two_players: bool,

    /// The reply to one of its opening questions; give one for each, in order [default: found by
    /// experiment]
    #[arg(
        long = "answer",
        value_name = "TEXT",
        group = "game", allow_hyphen_values = true,
        help_heading = UNCHANGED
    )]
    pub answers: Vec<String>,

    /// It is a Python file or its folder: call this, such as minimax or "best(cells, mark)"
    #[arg(long, value_name = "EXPRESSION", help_heading = UNCHANGED)]
    pub call: Option<String>,

    /// The values for the cells that --call passes [default: X,O,None]
    #[arg(long, value_name = "X,O,EMPTY", requires = "call", value_parser = cell_values, allow_hyphen_values = true, help_heading = UNCHANGED)]
    pub cells: Option<String>,
}

impl CheckOptions {
    /// Converts these flags to the referee's options.
    pub fn for_referee(&self, rules: Rules) -> Options {
        let mut protocol = self.protocol.named(ProtocolName::Ttt, None);
        let interface = if let Some(expression) = &self.call {
            // Python counts from 0, so a function is taken to do so unless a flag says otherwise.
            protocol.style = self.protocol.squares.unwrap_or(Style::From0);
            protocol.is_function = true;
            let cells = self.cells.clone().unwrap_or_else(|| "X,O,None".to_owned());
            Interface::Function { expression: expression.clone(), cells }
        } else if self.console || self.two_players || !self.answers.is_empty() {
            let one = self.console.then_some(Players::One);
            let players = self.two_players.then_some(Players::Two).or(one);
            Interface::Console { players, answers: self.answers.clone() }
        } else if self.all_positions || self.protocol.style().is_some() {
            Interface::Bot
        } else {
            Interface::Unknown
        };
        Options {
            rules,
            interface,
            protocol,
            only: self.mark,
            all_positions: self.all_positions,
            samples: self.samples,
            time: self.time,
            uses_sandbox: !self.no_sandbox,
        }
    }
}

#[derive(Args)]
pub struct MatchArgs {
    /// A level, a source file or a quoted command, which is X in the odd games
    #[arg(value_name = "PLAYER")]
    pub player: OsString,

    /// Its opponent
    #[arg(value_name = "PLAYER")]
    pub opponent: OsString,

    /// How many games to play
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..), default_value = "100")]
    pub games: u64,

    /// Begin each pair of games with the same N random moves, which leave neither side far ahead
    #[arg(long, value_name = "N", default_value = "0", hide_default_value = true)]
    pub opening: usize,

    /// How long `perfect` or a Gomocup engine thinks about each move [default: about 0.5]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub think: Option<Duration>,

    /// How many games to play at once
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=256), default_value = "1")]
    pub jobs: u16,

    /// Write the games to a new file, for `ttt review --file`
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,

    /// Run a source file where it is, with all your rights; only for one that you trust
    #[arg(long, help_heading = "Bots")]
    pub no_sandbox: bool,

    #[command(flatten)]
    protocol: ProtocolArgs,

    /// How a bot is told of the game
    #[arg(long = "protocol", value_name = "NAME", default_value = "ttt", help_heading = "Bots")]
    pub(super) protocol_name: ProtocolName,

    /// Print JSON
    #[arg(long)]
    pub json: bool,
}

impl MatchArgs {
    pub fn protocol(&self) -> Protocol {
        self.protocol.named(self.protocol_name, self.think)
    }
}
