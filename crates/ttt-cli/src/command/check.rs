//! `ttt check`.

use std::ffi::OsString;

use anyhow::Result;
use ttt_ai::Audit;
use ttt_core::Position;

use crate::{
    Exit,
    args::CheckArgs,
    bot::sampling,
    console::{self, Console},
    echo,
    player::Player,
    report::{self, json},
};

/// Our options that would be quietly lost if they came after the command.
const OPTIONS: [&str; 7] =
    ["--all-positions", "--as", "--json", "--require", "--samples", "--timeout", "--zero-based"];

pub fn run(start: impl Position, args: &CheckArgs, out: &mut Console) -> Result<Exit> {
    let audit = Audit::new(start)?.with_all_positions(args.all_positions);
    let audit = args.mark.map_or(audit, |mark| audit.only_as(mark));
    let mut player = Player::new(&args.player, args.protocol)?;
    let is_ours = |word: &&OsString| {
        OPTIONS.iter().any(|option| word.to_string_lossy().split('=').next() == Some(option))
    };
    if let Some(word) = args.player.iter().find(is_ours) {
        console::note(format_args!(
            "note: `{}` is passed to the bot; options for ttt go before the command",
            echo::short(&word.to_string_lossy())
        ));
    }
    let (report, samples) = match &mut player {
        Player::Level(level) => (audit.run(level), None),
        Player::Bot(bot) => sampling::audit(audit, bot, args.samples),
    };
    if args.json {
        out.json(&json::audit(player.to_string(), &report, samples.is_some()))?;
    } else {
        report::audit::write(out, &player, start, &report, samples)?;
    }
    Ok(if report.verdict() >= args.require { Exit::Done } else { Exit::Negative })
}
