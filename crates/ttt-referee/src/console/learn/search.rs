//! Searches for the replies that lead through a program's opening questions to a game.

use std::collections::{BTreeMap, HashSet};

use super::opening::Question;
use crate::{
    console::{
        gate::Permit,
        terminal::{Patience, Terminal},
        transcript::Pause,
    },
    console_game::ConsoleGame,
};

/// The longest list of replies that we try.
const MOST_REPLIES: usize = 6;
/// How many lists of replies we try. Each one starts the program again.
const MOST_STARTS: usize = 100;
/// How many of those lists we go on to look for a game after.
const MOST_OPENINGS: usize = 12;
/// The extra cost of an unlikely task: looking for a game at a question that does not seem to ask
/// for a move, or replying to a question that does. Cheaper tasks are done first, and a reply costs
/// its rank among the replies to its question.
const UNLIKELY_OPENING: usize = 4;

enum Task {
    /// See what the program does after these replies. The text is the question that the last reply
    /// answers.
    Try(Vec<String>, String),
    /// Look for a game after these replies.
    Offer(Vec<String>),
}

/// The lists of replies after which a game may have begun, likeliest first. The empty list is one.
pub struct Openings<'a> {
    program: ConsoleGame<'a>,
    /// The tasks by their cost, and then by the order in which they were made.
    tasks: BTreeMap<(usize, usize), Task>,
    made: usize,
    /// The outputs that we have seen, so that none is followed twice. A question that may rightly
    /// be repeated is stored with the number of replies before it, and any other with 0.
    seen: HashSet<(usize, String)>,
    starts: usize,
    offered: usize,
}

impl<'a> Openings<'a> {
    pub fn new(program: ConsoleGame<'a>) -> Self {
        let tasks = BTreeMap::from([((0, 0), Task::Try(Vec::new(), String::new()))]);
        Self { program, tasks, made: 0, seen: HashSet::new(), starts: 0, offered: 0 }
    }

    fn add(&mut self, cost: usize, task: Task) {
        self.made += 1;
        self.tasks.insert((cost, self.made), task);
    }

    /// What the program prints after the last of these replies, if it then asks for more.
    fn output_after(&self, replies: &[String]) -> Option<String> {
        let patience = Patience::for_experiment(self.program.timeout);
        let permit = Permit::wait(self.program.timeout);
        let (mut terminal, mut exchange) = Terminal::open(&self.program, permit, patience).ok()?;
        for reply in replies {
            exchange =
                terminal.say(reply, patience).ok().filter(|_| exchange.pause == Pause::Asks)?;
        }
        // The first line is the echo of the reply.
        let output = exchange
            .output
            .split_once('\n')
            .filter(|_| !replies.is_empty())
            .map_or(&*exchange.output, |it| it.1);
        (exchange.pause == Pause::Asks).then(|| output.to_owned())
    }

    fn follow(&mut self, cost: usize, replies: Vec<String>, asked_before: &str) {
        let Some(output) = self.output_after(&replies) else { return };
        let question = Question::new(&output);
        // A program that asks the same again, or that still waits in silence, has refused the
        // reply.
        let is_repeated = question.last_line() == asked_before
            && output.lines().count() <= 2
            && !question.may_be_repeated();
        let is_refused = !replies.is_empty() && (is_repeated || output.trim().is_empty());
        let is_new =
            self.seen.insert((usize::from(question.may_be_repeated()) * replies.len(), output));
        if is_refused || !is_new {
            return;
        }
        let (offer_cost, reply_cost) = if question.may_be_for_a_move() {
            (0, UNLIKELY_OPENING)
        } else {
            (UNLIKELY_OPENING, 0)
        };
        if replies.len() < MOST_REPLIES {
            for (rank, reply) in
                question.replies(self.program.players, &replies).into_iter().enumerate()
            {
                let longer = [&replies[..], &[reply]].concat();
                self.add(
                    cost + reply_cost + rank + 1,
                    Task::Try(longer, question.last_line().to_owned()),
                );
            }
        }
        self.add(cost + offer_cost, Task::Offer(replies));
    }
}

impl Iterator for Openings<'_> {
    type Item = Vec<String>;

    fn next(&mut self) -> Option<Vec<String>> {
        while self.offered < MOST_OPENINGS && !self.program.is_out_of_time() {
            match self.tasks.pop_first()? {
                (_, Task::Offer(replies)) => {
                    self.offered += 1;
                    return Some(replies);
                }
                ((cost, _), Task::Try(replies, asked)) if self.starts < MOST_STARTS => {
                    self.starts += 1;
                    self.follow(cost, replies, &asked);
                }
                _ => {}
            }
        }
        None
    }
}
