//! The options for playing, and for puzzles.

use std::{ffi::OsString, path::PathBuf, time::Duration};

use anyhow::{Result, ensure};
use clap::{Args, value_parser};
use ttt_ai::Level;
use ttt_coach::{LONGEST_WIN, Letters, Opponent};
use ttt_core::Mark;
use ttt_referee::{Protocol, ProtocolKind};

use super::{
    bots::{ProtocolArgs, ProtocolName},
    values::{letters, level, mark, seconds},
};

#[derive(Args, Default, PartialEq)]
#[expect(clippy::struct_excessive_bools, reason = "each is a flag")]
pub struct PlayArgs {
    /// Play full screen, with the arrow keys or the mouse
    #[arg(long, help_heading = "Playing")]
    tui: bool,

    /// The opponent [default: medium]
    #[arg(short, long, value_parser = level(), ignore_case = true, help_heading = "Playing")]
    level: Option<Level>,

    /// Your mark [default: x]
    #[arg(long = "as", value_name = "MARK", value_parser = mark(), ignore_case = true, help_heading = "Playing")]
    mark: Option<Mark>,

    /// Two people take turns on a numbered grid
    #[arg(short = '2', long, conflicts_with_all = ["level", "mark", "bot"], help_heading = "Playing")]
    two_players: bool,

    /// Say so when a move of yours gives much away
    #[arg(long, help_heading = "Playing")]
    coach: bool,

    /// How long `perfect` or a Gomocup engine thinks about each move [default: about 0.5]
    #[arg(long, value_name = "SECONDS", value_parser = seconds, help_heading = "Playing")]
    think: Option<Duration>,

    /// Begin with these moves, such as "B2 A1"
    #[arg(long, value_name = "MOVES", conflicts_with = "resume", help_heading = "Playing")]
    moves: Option<String>,

    /// Draw letters and numbers along the edges
    #[arg(long, help_heading = "Drawing")]
    labels: bool,

    /// Whether the letters run along the top (columns) or down the side (rows) [default: columns]
    #[arg(long, value_parser = letters(), help_heading = "Drawing")]
    letters: Option<Letters>,

    /// Save the game to a new file after every move
    #[arg(long, value_name = "FILE", help_heading = "Saving")]
    save: Option<PathBuf>,

    /// Go on with a saved game, and keep saving it
    #[arg(long, value_name = "FILE", conflicts_with_all = ["level", "mark", "two_players", "save"], help_heading = "Saving")]
    pub(super) resume: Option<PathBuf>,

    /// Play against a program; see `ttt help check`
    #[arg(long, value_name = "COMMAND", conflicts_with = "level", help_heading = "Bots")]
    bot: Option<OsString>,

    /// Run its source file where it is, with all your rights
    #[arg(long, requires = "bot", help_heading = "Bots")]
    no_sandbox: bool,

    #[command(flatten)]
    protocol: ProtocolArgs,

    /// How a bot is told of the game [default: ttt]
    #[arg(long = "protocol", value_name = "NAME", requires = "bot", help_heading = "Bots")]
    pub(super) protocol_name: Option<ProtocolName>,
}

/// The settings of a game.
#[derive(Clone)]
#[expect(clippy::struct_excessive_bools, reason = "they are independent")]
pub struct Setup {
    pub start: Start,
    /// The command that starts the bot, if the opponent is one.
    pub bot: Option<OsString>,
    pub protocol: Protocol,
    pub uses_sandbox: bool,
    pub labels: bool,
    pub letters: Option<Letters>,
    pub is_coached: bool,
    pub is_full_screen: bool,
    /// Whether no flag chose the game, so that the last choices in the menu may.
    pub is_unchosen: bool,
    pub think: Option<Duration>,
    /// The moves that a new game begins with.
    pub moves: Option<String>,
}

#[derive(Clone)]
pub enum Start {
    New { opponent: Opponent, save: Option<PathBuf> },
    Resume(PathBuf),
}

impl Setup {
    /// The settings of `ttt --tui`.
    pub fn full_screen() -> Result<Self> {
        PlayArgs { tui: true, ..PlayArgs::default() }.setup()
    }
}

#[derive(Args)]
pub struct PuzzleArgs {
    /// Only wins in exactly this many moves of your own, from 1 to 4
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=i64::from(LONGEST_WIN)))]
    pub win_in: Option<u8>,

    /// Print puzzles and their solutions as JSON, in place of setting them on the screen
    #[arg(long)]
    pub json: bool,

    /// How many different puzzles to print, up to 100000
    #[arg(long, value_name = "N", default_value = "1", requires = "json", value_parser = value_parser!(u32).range(1..=100_000))]
    pub count: u32,
}

impl PlayArgs {
    pub fn setup(self) -> Result<Setup> {
        ensure!(
            self.bot.is_some() || self.protocol == ProtocolArgs::default(),
            "--timeout, --squares and --zero-based need --bot"
        );
        let protocol = self.protocol.named(self.protocol_name.unwrap_or_default(), self.think);
        ensure!(
            protocol.kind != ProtocolKind::Codingame
                || self.resume.is_none() && self.moves.is_none(),
            "a CodinGame bot must play a game from its start, so it takes no --resume or --moves"
        );
        let mark = self.mark.unwrap_or(Mark::X).opponent();
        let opponent = match &self.bot {
            Some(_) => Opponent::Bot { mark },
            None if self.two_players => Opponent::Person,
            None => Opponent::Level { mark, level: self.level.unwrap_or_default() },
        };
        let only_drawing_and_saving = Self {
            tui: true,
            labels: self.labels,
            letters: self.letters,
            save: self.save.clone(),
            ..Self::default()
        };
        let is_unchosen = self == only_drawing_and_saving;
        Ok(Setup {
            start: self.resume.map_or(Start::New { opponent, save: self.save }, Start::Resume),
            bot: self.bot,
            protocol,
            uses_sandbox: !self.no_sandbox,
            labels: self.labels,
            letters: self.letters,
            is_coached: self.coach,
            is_full_screen: self.tui,
            is_unchosen,
            think: self.think,
            moves: self.moves,
        })
    }
}
