//! The commands that a player is given, to review a game or to go on with it. They are put together
//! from flags that each begin with a space.

use std::path::Path;

use ttt_coach::{Controller, Opponent};
use ttt_core::{
    Game, Mark, Rules, Square,
    variant::{Playable, Variant, VariantPosition},
};
use ttt_referee::ProtocolKind;
use ttt_text::{echo, words};

/// The command that reviews this game.
pub fn review(game: &Game<VariantPosition>) -> String {
    let rules = rule_flags(game.start().rules());
    format!("To go over this game: ttt review{rules} {}", words::spaced(game.moves()))
}

/// The command that goes on with a saved game on the full screen.
pub fn reopen(controller: &Controller, file: &Path, bot_options: &str) -> String {
    // The file holds neither of these.
    let bot = given(controller.has_bot(), &bot_flags(controller, bot_options));
    let coach = given(controller.is_coached, " --coach");
    format!("ttt --tui{bot}{coach} --resume {}", quoted(&echo::path(file)))
}

/// The command that goes on with this game on the full screen, after these moves.
pub fn resume(controller: &Controller, moves: &[Square], bot_options: &str) -> String {
    let opponent = match controller.opponent() {
        Opponent::Person => " --two-players".to_owned(),
        Opponent::Level { level, .. } => format!(" --level {level}"),
        Opponent::Bot { .. } => bot_flags(controller, bot_options),
    };
    let mark = given(controller.is_computer(Mark::X), " --as o");
    let coach = given(controller.is_coached, " --coach");
    let think = controller.think().map(|think| format!(" --think {}", think.as_secs_f64()));
    let flags = [rule_flags(controller.rules()), opponent, mark, coach, think.unwrap_or_default()];
    format!("ttt --tui{} --moves \"{}\"", flags.concat(), words::spaced(moves))
}

/// The flags that follow `--bot`.
pub fn bot_options(protocol: ProtocolKind, uses_sandbox: bool) -> String {
    given(protocol == ProtocolKind::Gomocup, " --protocol gomocup")
        + &given(!uses_sandbox, " --no-sandbox")
}

fn bot_flags(controller: &Controller, bot_options: &str) -> String {
    format!(" --bot {}{bot_options}", quoted(controller.opponents_name().unwrap_or_default()))
}

fn rule_flags(variant: Variant) -> String {
    let game = match variant {
        Variant::Ultimate(rules) if rules.is_most_boards() => " --ultimate --most-boards",
        Variant::Ultimate(_) => " --ultimate",
        Variant::Mnk(rules) if rules.is_3x3() => "",
        Variant::Mnk(rules) if rules.with_first(Mark::X) == Rules::GOMOKU => " --gomoku",
        Variant::Mnk(rules) => {
            &format!(" --board {}x{} --line {}", rules.width(), rules.height(), rules.line())
        }
    };
    let misere = given(variant.is_misere(), " --misere");
    format!("{game}{misere}{}", given(variant.first() == Mark::O, " --first o"))
}

fn given(is_needed: bool, flag: &str) -> String {
    if is_needed { flag.to_owned() } else { String::new() }
}

/// Text as one word of a shell's command.
fn quoted(text: &str) -> String {
    let is_plain = text.chars().all(|letter| letter.is_alphanumeric() || "./_-".contains(letter));
    if is_plain { text.to_owned() } else { format!("'{}'", text.replace('\'', r"'\''")) }
}
