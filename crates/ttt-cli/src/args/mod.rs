//! The command line, read once into settings. Doc comments on options are the `--help` text.

mod analysis;
mod bots;
mod columns;
mod parse;
mod play;
mod values;

use std::{env, ffi::OsString, path::Path};

use anstream::ColorChoice;
use anyhow::{Result, ensure};
use clap::{Arg, Args, CommandFactory, FromArgMatches, Parser, Subcommand};
use ttt_core::{Mark, Rules};
use ttt_formats::PartialRules;

use self::bots::ProtocolName;
use crate::report::unread::NOT_FOR_ULTIMATE;

pub use self::{
    analysis::{AnalyzeArgs, PositionsArgs, ReviewArgs, SolveArgs},
    bots::{CheckArgs, CheckOptions, GradeArgs, MatchArgs},
    play::{PlayArgs, PuzzleArgs, Setup, Start},
};

const HELP: &str = "\
{about}

Start with one of these:
  ttt --tui           Play on the full screen, with the mouse
  ttt learn           Learn five rules, and never lose again
  ttt puzzle          Find the move that wins
  ttt check game.py   Find out whether your own game keeps the rules

{usage-heading} {usage}

{all-args}{after-help}";

const EXAMPLES: &str = "\
Examples:
  ttt                         Play against the computer, by typing your moves
  ttt -l perfect --as o       Let the best level open
  ttt -2                      Play against a friend
  ttt --board 7 --line 4      Play on a larger board
  ttt --tui --gomoku          Play gomoku, which is five in a row on 15x15
  ttt --tui --ultimate        Play Ultimate tic-tac-toe
  ttt analyze X../.O./..X     See what each move leads to
  ttt review A1 B1 C3         Find the mistakes in a game
  ttt grade --class all.zip   Check every program of a class";

const PROTOCOL: &str = "\
To check a game that runs in a terminal, give its source file. To check a Python function that
chooses moves, give --call. A command is taken for a bot, unless --two-players or --console says
that it is a game. For each move, a bot reads a line such as `X../.O./..X O`, which is the
position and its own mark. It prints a square such as `B1`, and flushes.
A source file or a folder runs in a sandbox. A command runs as it would in your shell.

Examples:
  ttt check game.py
  ttt check --answer Ada Game.java
  ttt check --call minimax tictactoe.py
  ttt check python3 bot.py
  ttt check --require perfect --all-positions ./bot
  ttt check hard";

/// Tic-tac-toe: play it, learn never to lose, and check a program that plays it
#[derive(Parser)]
#[command(name = "ttt", bin_name = "ttt", version, help_template = HELP, after_long_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,

    #[command(flatten)]
    play: PlayArgs,

    /// When to use colour
    #[arg(long, global = true, value_name = "WHEN", default_value = "auto", display_order = 50)]
    color: clap::ColorChoice,

    /// Make the same random choices each time
    #[arg(long, global = true, value_name = "N", display_order = 51)]
    seed: Option<u64>,

    #[command(flatten)]
    rules: RuleArgs,
}

#[derive(Args)]
#[command(next_help_heading = "Rules", next_display_order = 100)]
#[expect(clippy::struct_excessive_bools, reason = "each is a flag")]
struct RuleArgs {
    /// The size of the board, each side 3 to 15; 4 means 4x4 [default: 3x3]
    #[arg(long, global = true, value_name = "WxH", value_parser = values::size)]
    board: Option<(u8, u8)>,

    /// Gomoku: five in a row on 15x15, the same as --board 15
    #[arg(long, global = true, conflicts_with = "board")]
    gomoku: bool,

    /// Marks in a row that end the game [default: the shorter side, at most 5]
    #[arg(long, global = true, value_name = "K")]
    line: Option<u8>,

    /// Whoever makes a line loses
    #[arg(long, global = true)]
    misere: bool,

    /// Ultimate tic-tac-toe: nine small boards, where each move picks the board for the next
    #[arg(long, global = true)]
    ultimate: bool,

    /// Ultimate, where a game without a line goes to whoever won more boards
    #[arg(long, global = true)]
    most_boards: bool,

    /// Who moves first [default: x]
    #[arg(long, global = true, value_name = "MARK", value_parser = values::mark(), ignore_case = true)]
    first: Option<Mark>,
}

#[derive(Subcommand)]
pub enum Command {
    /// Play a game, as `ttt` alone does
    Play(PlayArgs),
    /// Take a short course, after which you never lose on 3x3
    Learn,
    /// Solve positions in which you can force a win
    Puzzle(PuzzleArgs),
    /// Show what each move in a position leads to, and why
    Analyze(AnalyzeArgs),
    /// Go through a game and explain its mistakes
    Review(ReviewArgs),
    /// Find out whether a program can be beaten, by playing every possible game
    #[command(after_help = PROTOCOL)]
    Check(CheckArgs),
    /// Check many programs, and print a table
    Grade(GradeArgs),
    /// Play two bots or levels against each other
    Match(MatchArgs),
    /// Prove who wins a position
    Solve(SolveArgs),
    /// List every position with its value, as CSV
    Positions(PositionsArgs),
    /// Play gomoku as an engine, for a manager such as Piskvork
    Gomocup,
    /// Print completions for a shell
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
    /// Print the manual page
    Man,
}

/// Everything that the command line asks for.
pub struct Settings {
    pub color: ColorChoice,
    pub seed: Option<u64>,
    pub rules: PartialRules,
    pub command: Command,
}

/// Describes the command line, for the manual page and for completions.
pub fn definition() -> clap::Command {
    Cli::command()
}

/// Reads the command line. For `--help`, and for what clap refuses, it prints and exits.
pub fn read() -> Result<Settings> {
    let words: Vec<_> = env::args_os().collect();
    let mut definition = definition().mut_args(shorten_help);
    let matches = parse::matches(&mut definition, &words);
    let Cli { command, play, color, seed, rules } =
        Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    ensure!(
        command.is_none() || play == PlayArgs::default(),
        "options for a command go after its name, and those for playing take no command"
    );
    let usual = if is_run_as_an_engine(&words) { Command::Gomocup } else { Command::Play(play) };
    let mut command = command.unwrap_or(usual);
    if let Command::Check(check) = &mut command {
        check.misplaced_option = parse::misplaced_option(&definition, &matches);
    }
    let color = match color {
        clap::ColorChoice::Auto => ColorChoice::Auto,
        clap::ColorChoice::Always => ColorChoice::Always,
        clap::ColorChoice::Never => ColorChoice::Never,
    };
    Ok(Settings { color, seed, rules: rules_for(&command, &rules)?, command })
}

/// The rules that the flags ask for, with those that a bot's protocol implies.
fn rules_for(command: &Command, flags: &RuleArgs) -> Result<PartialRules> {
    let &RuleArgs { board, gomoku, line, misere, first, ultimate, most_boards } = flags;
    let (protocol, is_new) = match command {
        Command::Play(args) => (args.protocol_name.unwrap_or_default(), args.resume.is_none()),
        Command::Match(args) => (args.protocol_name, true),
        _ => (ProtocolName::Ttt, true),
    };
    let most_boards = most_boards || protocol == ProtocolName::Codingame;
    let gomoku = gomoku || protocol == ProtocolName::Gomocup && is_new && !ultimate;
    let board = board.or(gomoku.then_some((Rules::GOMOKU.width(), Rules::GOMOKU.height())));
    let rules =
        PartialRules { board, line, misere, first, ultimate: ultimate || most_boards, most_boards };
    ensure!(!(rules.ultimate && rules.has_mnk_rules()), NOT_FOR_ULTIMATE);
    Ok(rules)
}

/// Leaves the options that few people need to `--help`, so that `-h` fits on a screen.
fn shorten_help(option: Arg) -> Arg {
    const COMMON: [&str; 7] = ["tui", "level", "as", "two-players", "coach", "save", "resume"];
    let is_common = option.get_long().is_some_and(|name| COMMON.contains(&name));
    let is_rare = option.get_help_heading() != Some("Rules") && !is_common;
    option.hide_short_help(is_rare)
}

/// Piskvork gives an engine no arguments, and wants its name to begin with `pbrain-`.
fn is_run_as_an_engine(words: &[OsString]) -> bool {
    let [program] = words else { return false };
    let name = Path::new(program).file_name().unwrap_or_default();
    name.as_encoded_bytes().starts_with(b"pbrain-")
}
