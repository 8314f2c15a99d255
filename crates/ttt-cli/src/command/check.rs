//! `ttt check`.

use anyhow::Result;
use ttt_ai::Audit;
use ttt_core::Position;

use crate::{
    Exit,
    args::CheckArgs,
    bot::sampling,
    console::{self, Console},
    player::Player,
    report::{self, json},
};

pub fn run(start: impl Position, args: &CheckArgs, out: &mut Console) -> Result<Exit> {
    let audit = Audit::new(start)?.with_all_positions(args.all_positions);
    let audit = args.mark.map_or(audit, |mark| audit.only_as(mark));
    let mut player = Player::new(&args.player, args.protocol)?;
    if let Some(option) = args.misplaced_option() {
        console::note(format_args!(
            "note: `{option}` is passed to the bot; options for ttt go before the command"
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
