//! Checks one player, of whatever kind.

use std::ffi::OsString;

use ttt_ai::{Audit, Budget, Mistake, Report};
use ttt_core::{Game, Mark, MnkBoard, Rules, SquareSet};

use crate::{
    bot::{Bot, LongWait, Paced, Protocol, function_invocation},
    console,
    console_game::{ConsoleGame, Learned},
    failure::{Cause, Failure},
    invocation::Invocation,
    player::level_in,
    refusal::Refusal,
};

/// How a program is to be checked.
#[derive(Clone, Debug)]
pub struct Options {
    /// The rules that it plays by.
    pub rules: Rules,
    /// How it is given positions, and how it gives its moves.
    pub interface: Interface,
    /// How long it may take, and how its answers are read.
    pub protocol: Protocol,
    /// The one side to check, if not both.
    pub only: Option<Mark>,
    /// Whether to ask about the positions that its own play avoids, too.
    pub all_positions: bool,
    /// How often to ask about each position, if the user has said.
    pub samples: Option<u32>,
}

/// The kinds of program that can be checked.
#[derive(Clone, Debug)]
pub enum Interface {
    /// A bot that speaks the line protocol, or one of our own levels.
    Bot,
    /// A console game.
    Console {
        /// The replies to its opening questions, in order.
        answers: Vec<String>,
    },
    /// A function in a Python file.
    Function {
        /// The Python expression that calls it.
        expression: String,
        /// The values for X, O and an empty square, with commas between them.
        cells: Option<String>,
    },
}

/// News of a check that is under way.
#[derive(Debug)]
pub enum Progress {
    /// We are finding out how a console game is played.
    Learning,
    /// This many games have been played.
    Games(usize),
    /// This many questions have been asked.
    Questions(u64),
    /// A bot is keeping us waiting.
    Waiting(LongWait),
}

/// All that a check found.
#[derive(Debug)]
pub struct Check {
    /// The player's name, safe to print.
    pub player: String,
    /// Where its moves came from.
    pub source: Source,
    /// The rules that it played by.
    pub rules: Rules,
    /// The audit of its moves.
    pub report: Report<MnkBoard>,
    /// The move that lost the shortest loss, or else the earliest misplay.
    pub mistake: Option<Mistake<MnkBoard>>,
    /// The best moves in the position of each of the report's misplays.
    pub best: Vec<SquareSet>,
}

/// Where a player's moves came from. Unlike a level, a program might play otherwise another day.
#[derive(Debug)]
pub enum Source {
    /// One of our own levels.
    Level,
    /// A bot or a function.
    Bot,
    /// A console game.
    Console(Learned),
}

impl Options {
    /// Refuses options under which no program could be checked.
    pub fn validate(&self) -> Result<(), Refusal> {
        self.audit().map(drop)
    }

    fn audit(&self) -> Result<Audit<MnkBoard>, Refusal> {
        if matches!(self.interface, Interface::Console { .. }) && self.rules != Rules::CLASSIC {
            return Err(Refusal::new(
                "--console plays only by the classic rules, and the game decides who starts",
            ));
        }
        let audit = Audit::new(MnkBoard::new(self.rules)).map_err(Refusal::new)?;
        let audit = audit.with_all_positions(self.all_positions);
        Ok(self.only.map_or(audit, |mark| audit.only_as(mark)))
    }
}

/// Checks the level, the command or the Python file that `words` name.
pub fn check(words: &[OsString], options: &Options, show: fn(Progress)) -> Result<Check, Refusal> {
    let audit = options.audit()?;
    match &options.interface {
        Interface::Console { answers } => check_console(words, answers, options, show),
        Interface::Function { expression, cells } => {
            check_bot(function_invocation(words, expression, cells.as_deref())?, options, show)
        }
        Interface::Bot => match level_in(words)? {
            Some(mut level) => {
                let report = audit.run(&mut level);
                Ok(Check::new(level.to_string(), Source::Level, options.rules, report))
            }
            None => check_bot(Invocation::new(words)?, options, show),
        },
    }
}

fn check_console(
    words: &[OsString],
    answers: &[String],
    options: &Options,
    show: fn(Progress),
) -> Result<Check, Refusal> {
    let invocation = Invocation::new(words)?;
    let game = ConsoleGame {
        invocation: &invocation,
        answers,
        timeout: options.protocol.timeout,
        only: options.only,
        samples: options.samples,
    };
    let (report, learned) = console::check(&game, &|games| {
        show(if games == 0 { Progress::Learning } else { Progress::Games(games) })
    })?;
    Ok(Check::new(invocation.to_string(), Source::Console(learned), options.rules, report))
}

fn check_bot(
    invocation: Invocation,
    options: &Options,
    show: fn(Progress),
) -> Result<Check, Refusal> {
    let mut bot = Bot::start(invocation, options.protocol)?;
    bot.on_long_wait(move |wait| show(Progress::Waiting(wait)));
    let mut paced = Paced::new(&mut bot, options.samples, |asked| show(Progress::Questions(asked)));
    let report = options.audit()?.sample(&mut paced, options.samples);
    if let Some(failure) = report.fault.as_ref().map(Failure::of)
        && failure.cause == Cause::BadCall
    {
        let reason = failure.stderr.last().map_or("", String::as_str);
        return Err(Refusal::new(format!("cannot call {bot}: {reason}")).with_advice(
            "The expression sees board, cells, mark, and the names that the file defines before it \
             asks for input.",
        ));
    }
    Ok(Check::new(bot.to_string(), Source::Bot, options.rules, report))
}

impl Check {
    fn new(player: String, source: Source, rules: Rules, report: Report<MnkBoard>) -> Self {
        let best = report
            .misplays
            .iter()
            .map(|misplay| ttt_ai::analyze(misplay.position, &mut Budget::unlimited()).best())
            .collect();
        Self { player, source, rules, mistake: mistake_to_explain(&report), best, report }
    }
}

/// Finds the move that lost the shortest loss, or else the earliest misplay.
fn mistake_to_explain(report: &Report<MnkBoard>) -> Option<Mistake<MnkBoard>> {
    let game = if let Some(loss) = &report.shortest_loss {
        loss.game.clone()
    } else {
        let misplay = report.misplays.first()?;
        let mut game = Game::new(misplay.position);
        game.play(misplay.square).expect("a misplay is a legal move");
        game
    };
    ttt_ai::mistakes(&ttt_ai::review(&game, &mut Budget::unlimited())).pop()
}

#[cfg(test)]
mod tests {
    use ttt_ai::Verdict;

    use super::*;

    fn check_words(words: &[&str]) -> Result<Check, Refusal> {
        let options = Options {
            rules: Rules::CLASSIC,
            interface: Interface::Bot,
            protocol: Protocol::default(),
            only: None,
            all_positions: false,
            samples: None,
        };
        check(&words.iter().map(OsString::from).collect::<Vec<_>>(), &options, drop)
    }

    #[test]
    fn the_mistake_of_a_beatable_level_is_the_one_that_lost() {
        let check = check_words(&["medium"]).unwrap();
        assert_eq!(check.report.verdict(), Verdict::Beatable);
        assert!(check.mistake.unwrap().lost_the_game());
    }

    #[test]
    fn the_cause_of_a_refusal_stands_apart_from_its_advice() {
        let refusal = check_words(&["perfet"]).unwrap_err();
        assert_eq!(refusal.cause(), "cannot start `perfet`: there is no such program");
        assert!(refusal.to_string().ends_with("\nDid you mean the level `perfect`?"));
    }
}
