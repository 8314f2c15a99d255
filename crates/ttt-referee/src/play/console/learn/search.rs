//! Searches for the replies that lead through a program's opening questions to a game.

use std::{
    collections::{BTreeMap, HashSet},
    rc::Rc,
};

use ttt_sandbox::{Permit, ReadTimeout, Status};

use super::question::Question;
use crate::play::console::ConsoleGame;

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

/// After a choice that only shows the rules or the scores, there are fewer new questions than this.
const QUESTIONS_OF_A_SETUP: usize = 3;

/// Some opening questions, each with our reply to it.
#[derive(Clone, Default)]
pub struct Opening(pub Vec<(Rc<Question>, String)>);

impl Opening {
    /// These replies, each with the question that the program asks before it.
    pub fn of(replies: &[String], game: &ConsoleGame<'_>) -> Self {
        let questions = (0..replies.len()).map_while(|count| output_after(game, &replies[..count]));
        Self(
            questions
                .map(|output| Rc::new(Question::new(&output)))
                .zip(replies.iter().cloned())
                .collect(),
        )
    }

    pub fn replies(&self) -> Vec<String> {
        self.0.iter().map(|(_, reply)| reply.clone()).collect()
    }

    /// The first `length` of these replies, and then another.
    pub fn branch(&self, length: usize, question: &Rc<Question>, reply: String) -> Self {
        Self([&self.0[..length], &[(Rc::clone(question), reply)]].concat())
    }
}

enum SearchTask {
    /// See what the program does after these replies.
    Try(Opening),
    /// Try the usual replies to this question, unless a choice that it shows has been accepted.
    Guess(Opening, Rc<Question>),
    /// Look for a game after these replies.
    Offer(Opening),
}

/// The openings after which a game may have begun, likeliest first.
pub struct Openings<'a> {
    game: ConsoleGame<'a>,
    /// The tasks by their cost, and then by the order in which they were made.
    tasks: BTreeMap<(usize, usize), SearchTask>,
    made: usize,
    /// The outputs that we have seen, so that none is followed twice. A question that may rightly
    /// be repeated is stored with the number of replies before it, and any other with 0.
    seen: HashSet<(usize, String)>,
    /// The replies that lead to a question to which some reply has been accepted.
    answered: HashSet<Vec<String>>,
    /// The openings that have led to a new question, and those that have led to a game.
    followed: Vec<Opening>,
    games: Vec<Vec<String>>,
    starts: usize,
    offered: usize,
    /// Whether any question so far has seemed to ask for a move.
    pub has_found_a_move: bool,
}

impl<'a> Openings<'a> {
    /// The openings that begin with `start`. That is one of them itself.
    pub fn after(start: Opening, game: ConsoleGame<'a>) -> Self {
        Self {
            game,
            tasks: BTreeMap::from([((0, 0), SearchTask::Try(start))]),
            made: 0,
            seen: HashSet::new(),
            answered: HashSet::new(),
            followed: Vec::new(),
            games: Vec::new(),
            starts: 0,
            offered: 0,
            has_found_a_move: false,
        }
    }

    /// Drops the tasks that follow an opening after which a game has begun.
    pub fn go_no_further_than(&mut self, opening: &Opening) {
        let replies = opening.replies();
        self.tasks.retain(|_, task| {
            let (SearchTask::Try(other) | SearchTask::Guess(other, _) | SearchTask::Offer(other)) =
                task;
            !other.replies().starts_with(&replies)
        });
        self.games.push(replies);
    }

    /// Whether some choice seems to set up a game, and yet none was found after it.
    pub fn has_missed_a_game(&self) -> bool {
        self.followed.iter().any(|opening| {
            let replies = opening.replies();
            let is_known =
                |length| self.games.iter().any(|game| game.starts_with(&replies[..length]));
            let Some(fork) = (0..replies.len()).find(|index| !is_known(index + 1)) else {
                return false;
            };
            let (question, reply) = &opening.0[fork];
            let is_a_mark = ["x", "o"].contains(&&*reply.to_lowercase());
            question.shows(reply) && !is_a_mark && replies.len() - fork >= QUESTIONS_OF_A_SETUP
        })
    }

    fn add(&mut self, cost: usize, task: SearchTask) {
        self.made += 1;
        self.tasks.insert((cost, self.made), task);
    }

    fn follow(&mut self, cost: usize, opening: Opening) {
        let replies = opening.replies();
        let Some(output) = output_after(&self.game, &replies) else { return };
        let question = Rc::new(Question::new(&output));
        if let Some((_, earlier)) = replies.split_last() {
            // A program that asks something again, or that still waits in silence, has refused the
            // reply or gone back to a menu.
            let is_repeated = opening.0.iter().any(|(asked, _)| question.repeats(asked));
            if is_repeated || output.trim().is_empty() {
                return;
            }
            self.answered.insert(earlier.to_vec());
        }
        if !self.seen.insert((usize::from(question.may_be_repeated()) * replies.len(), output)) {
            return;
        }
        self.followed.push(opening.clone());
        self.has_found_a_move |= question.may_be_for_a_move();
        let (offer_cost, reply_cost) = if question.may_be_for_a_move() {
            (0, UNLIKELY_OPENING)
        } else {
            (UNLIKELY_OPENING, 0)
        };
        if replies.len() < MOST_REPLIES {
            let shown = question.shown_replies(self.game.players);
            let cost_of_guessing = cost + reply_cost + shown.len();
            self.add_replies(cost + reply_cost, &opening, &question, shown);
            self.add(cost_of_guessing, SearchTask::Guess(opening.clone(), question));
        }
        self.add(cost + offer_cost, SearchTask::Offer(opening));
    }

    fn add_replies(
        &mut self,
        cost: usize,
        opening: &Opening,
        question: &Rc<Question>,
        replies: Vec<String>,
    ) {
        for (reply, rank) in replies.into_iter().zip(1..) {
            self.add(
                cost + rank,
                SearchTask::Try(opening.branch(opening.0.len(), question, reply)),
            );
        }
    }
}

impl Iterator for Openings<'_> {
    type Item = Opening;

    fn next(&mut self) -> Option<Opening> {
        while self.offered < MOST_OPENINGS && !self.game.is_out_of_time() {
            let ((cost, _), task) = self.tasks.pop_first()?;
            match task {
                SearchTask::Offer(opening) => {
                    self.offered += 1;
                    return Some(opening);
                }
                SearchTask::Guess(opening, question)
                    if !self.answered.contains(&opening.replies()) =>
                {
                    let guesses = question.guesses(self.game.players, &opening.replies());
                    self.add_replies(cost, &opening, &question, guesses);
                }
                SearchTask::Try(opening) if self.starts < MOST_STARTS => {
                    self.starts += 1;
                    self.follow(cost, opening);
                }
                _ => {}
            }
        }
        None
    }
}

/// What the program prints after the last of these replies, if it then asks for more.
fn output_after(game: &ConsoleGame<'_>, replies: &[String]) -> Option<String> {
    let timeout = ReadTimeout::for_experiment(game.timeout);
    let earlier = replies[..replies.len().saturating_sub(1)].to_vec();
    let game = ConsoleGame { answers: earlier, ..game.clone() };
    let (mut terminal, opening) = game.open(Permit::wait(game.timeout), timeout).ok()?;
    let Some(last) = replies.last().filter(|_| opening.status == Status::Waiting) else {
        return (opening.status == Status::Waiting).then_some(opening.output);
    };
    let exchange = terminal.say(last, timeout).ok()?;
    (exchange.status == Status::Waiting).then(|| exchange.without_echo().to_owned())
}
