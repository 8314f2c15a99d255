//! Runs clap on the command line, and sorts out which words of `ttt check …` are the bot's.

use std::ffi::OsString;

use clap::{
    ArgMatches, Command,
    error::{ContextKind, ContextValue, Error},
    parser::ValueSource,
};
use ttt_referee::level_named;
use ttt_text::echo;

/// Parses the words. For `--help`, and for whatever clap refuses, this prints and exits.
///
/// The words after a bot's command belong to the bot, but those after a level are our own options.
/// Which of the two the player is can't be known before parsing, so a level that has words after
/// it makes us parse again, with the player taking only its own word.
pub fn matches(definition: &mut Command, words: &[OsString]) -> ArgMatches {
    let matches = matches_or_exit(definition, words);
    match player_words(&matches)[..] {
        [first, _, ..] if level_named(first).is_some() => {
            *definition = std::mem::take(definition)
                .mut_subcommand("check", |check| check.mut_args(|arg| arg.trailing_var_arg(false)));
            matches_or_exit(definition, words)
        }
        _ => matches,
    }
}

/// Finds one of our own options that was written only after the bot's command, where it is passed
/// to the bot and has no effect on us.
pub fn misplaced_option(definition: &Command, matches: &ArgMatches) -> Option<String> {
    let check = definition.find_subcommand("check")?;
    let given = matches.subcommand_matches("check")?;
    player_words(matches).into_iter().find_map(|word| {
        let name = word.to_str()?.strip_prefix("--")?.split('=').next()?;
        let option = check.get_arguments().find(|option| option.get_long() == Some(name))?;
        let is_misplaced = name != "help"
            && given.value_source(option.get_id().as_str()) != Some(ValueSource::CommandLine);
        is_misplaced.then(|| format!("--{name}"))
    })
}

fn player_words(matches: &ArgMatches) -> Vec<&OsString> {
    let player = matches.subcommand_matches("check").and_then(|check| check.get_many("player"));
    player.into_iter().flatten().collect()
}

fn matches_or_exit(definition: &mut Command, words: &[OsString]) -> ArgMatches {
    definition
        .try_get_matches_from_mut(words)
        .unwrap_or_else(|error| with_flag(safe_to_print(error)).exit())
}

/// Gives the right command, if a flag for the screen or for a game was written as a subcommand.
fn with_flag(mut error: Error) -> Error {
    let word =
        error.get(ContextKind::InvalidSubcommand).map(|word| word.to_string().to_lowercase());
    let command = match word.as_deref() {
        Some("tui") => "ttt --tui".to_owned(),
        Some(flag @ ("ultimate" | "gomoku" | "misere" | "coach")) => format!("ttt --tui --{flag}"),
        _ => return error,
    };
    error.remove(ContextKind::SuggestedSubcommand);
    let tip = format!("the command for that is '{command}'");
    error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
    error
}

/// Escapes control characters in an error, since clap quotes a bad word exactly as it was given.
fn safe_to_print(mut error: Error) -> Error {
    let context: Vec<_> = error.context().map(|(kind, value)| (kind, value.clone())).collect();
    for (kind, value) in context {
        let safe = match value {
            ContextValue::String(word) => ContextValue::String(echo::long(&word)),
            ContextValue::StyledStrs(tips) => ContextValue::StyledStrs(
                tips.iter().map(|tip| echo::long(&tip.to_string()).into()).collect(),
            ),
            other => other,
        };
        error.insert(kind, safe);
    }
    error
}
