//! Searches for the replies that lead through a program's opening questions to a game.

use std::{collections::HashSet, sync::Arc};

use itertools::Itertools;
use ttt_sandbox::{Output, Status};

use crate::play::console::{
    ConsoleGame,
    question::{Opening, Question},
    without_echo,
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

/// After a choice that only shows the rules or the scores, there are fewer new questions than this.
const QUESTIONS_OF_A_SETUP: usize = 3;

/// These replies, each with the question that the program asks before it.
pub fn opening_of(game: ConsoleGame<'_>, replies: &[String]) -> Opening {
    let output = |count| output_after(game, &replies[..count]).unwrap_or_default();
    let questions = (0..replies.len()).map(|count| Arc::new(Question::new(&output(count))));
    Opening(questions.zip(replies.iter().cloned()).collect())
}

/// What is to be done after some replies.
enum Task {
    /// See what the program does.
    Try,
    /// Try the usual replies to this question, unless a choice that it shows has been accepted.
    Guess(Arc<Question>),
    /// Look for a game.
    Offer,
}

/// The openings after which a game may have begun, likeliest first.
#[derive(Default)]
pub struct Openings {
    /// The tasks and their costs, in the order in which they were made.
    tasks: Vec<(usize, Task, Opening)>,
    /// The outputs that we have seen, so that none is followed twice. A question that may rightly
    /// be repeated is stored with the number of replies before it, and any other with 0.
    seen: HashSet<(usize, String)>,
    /// The replies that lead to a question to which some reply has been accepted.
    answered: HashSet<Vec<String>>,
    /// The openings that have led to a new question, each with that question.
    followed: Vec<(Opening, Arc<Question>)>,
    /// The replies that have led to a game.
    games: Vec<Vec<String>>,
    starts: usize,
    offered: usize,
    /// The first opening after which a question has seemed to ask for a move.
    pub first_to_a_move: Option<Opening>,
}

impl Openings {
    /// The openings that begin with `start`. That is one of them itself, and the only one if it `is_whole`.
    pub fn after(start: Opening, is_whole: bool) -> Self {
        let first_to_a_move = is_whole.then(|| start.clone());
        let task = if is_whole { Task::Offer } else { Task::Try };
        Self { tasks: vec![(0, task, start)], first_to_a_move, ..Self::default() }
    }

    pub fn next_in(&mut self, game: ConsoleGame<'_>) -> Option<Opening> {
        while self.offered < MOST_OPENINGS && !game.is_out_of_time() {
            let cheapest = self.tasks.iter().position_min_by_key(|(cost, ..)| *cost)?;
            let (cost, task, opening) = self.tasks.remove(cheapest);
            match task {
                Task::Offer => {
                    self.offered += 1;
                    return Some(opening);
                }
                Task::Guess(question) if !self.answered.contains(&opening.replies()) => {
                    let guesses = question.guesses(game.wanted(), &opening.replies());
                    self.add_replies(cost, &opening, &question, guesses);
                }
                Task::Try if self.starts < MOST_STARTS => {
                    self.starts += 1;
                    self.follow(game, cost, opening);
                }
                _ => {}
            }
        }
        None
    }

    /// Drops the tasks that follow an opening after which a game has begun. Its other choices are
    /// tried afresh, because one that prints the same may yet lead to another game.
    pub fn go_no_further_than(&mut self, opening: &Opening) {
        let replies = opening.replies();
        self.tasks.retain(|(.., other)| !other.replies().starts_with(&replies));
        self.games.push(replies);
        self.seen.clear();
        for (index, (question, reply)) in opening.0.iter().enumerate() {
            self.add_replies(0, &opening.prefix(index), question, question.other_games(reply));
        }
    }

    /// Whether some choice seems to set up a game, and yet none was found after it.
    pub fn has_missed_a_game(&self) -> bool {
        self.followed.iter().any(|(opening, last)| {
            let replies = opening.replies();
            let is_known =
                |length| self.games.iter().any(|game| game.starts_with(&replies[..length]));
            let Some(fork) = (0..replies.len()).find(|index| !is_known(index + 1)) else {
                return false;
            };
            let (question, reply) = &opening.0[fork];
            let is_a_mark = ["x", "o"].contains(&&*reply.to_lowercase());
            let has_failed_at_a_move = last.may_be_for_a_move()
                && self.offered < MOST_OPENINGS
                && !self.games.iter().any(|game| replies.starts_with(game));
            let (earlier, later) = opening.0.split_at(fork + 1);
            let mut later = later.iter().map(|(asked, _)| asked).chain([last]);
            let has_gone_back =
                later.any(|asked| earlier.iter().any(|(menu, _)| asked.repeats(menu)));
            question.shows(reply)
                && !is_a_mark
                && !has_gone_back
                && (has_failed_at_a_move || replies.len() - fork >= QUESTIONS_OF_A_SETUP)
        })
    }

    fn follow(&mut self, game: ConsoleGame<'_>, cost: usize, opening: Opening) {
        let replies = opening.replies();
        if self.followed.iter().any(|(earlier, _)| earlier.replies() == replies) {
            return;
        }
        let Some(output) = output_after(game, &replies) else { return };
        let question = Arc::new(Question::new(&output));
        // Whatever one player is asked after a name, the other may be asked too.
        let follows_a_name = opening.0.last().is_some_and(|(asked, _)| asked.asks_for_a_name());
        if let Some((_, earlier)) = replies.split_last() {
            // A program that asks something again, or that still waits in silence, has refused the
            // reply or gone back to a menu.
            let is_repeated = opening.0.iter().any(|(asked, _)| question.repeats(asked));
            if is_repeated && !follows_a_name || output.trim().is_empty() {
                return;
            }
            self.answered.insert(earlier.to_vec());
        }
        let may_be_repeated = question.may_be_repeated() || follows_a_name;
        if !self.seen.insert((usize::from(may_be_repeated) * replies.len(), output)) {
            return;
        }
        self.followed.push((opening.clone(), Arc::clone(&question)));
        let may_be_for_a_move = question.may_be_for_a_move();
        if may_be_for_a_move && self.first_to_a_move.is_none() {
            self.first_to_a_move = Some(opening.clone());
            // If the question before had the same words, our reply to it was probably a move.
            if let Some((asked, _)) = opening.0.last()
                && !asked.may_be_for_a_move()
                && asked.wording() == question.wording()
            {
                self.tasks.push((cost, Task::Offer, opening.prefix(replies.len() - 1)));
            }
        }
        let unlikely = cost + UNLIKELY_OPENING;
        let (offer_cost, reply_cost) =
            if may_be_for_a_move { (cost, unlikely) } else { (unlikely, cost) };
        if replies.len() < MOST_REPLIES {
            let shown = question.shown_replies(game.wanted());
            let cost_of_guessing = reply_cost + shown.len();
            self.add_replies(reply_cost, &opening, &question, shown);
            self.tasks.push((cost_of_guessing, Task::Guess(question), opening.clone()));
        }
        self.tasks.push((offer_cost, Task::Offer, opening));
    }

    fn add_replies(&mut self, cost: usize, to: &Opening, asked: &Arc<Question>, all: Vec<String>) {
        for (reply, rank) in all.into_iter().zip(1..) {
            self.tasks.push((cost + rank, Task::Try, to.and(asked, reply)));
        }
    }
}

/// What the program prints after the last of these replies, if it then asks for more.
fn output_after(game: ConsoleGame<'_>, replies: &[String]) -> Option<String> {
    let earlier = &replies[..replies.len().saturating_sub(1)];
    let (mut conversation, Output { mut text, .. }) = game.open(earlier).ok()?;
    if let Some(last) = replies.last() {
        without_echo(&conversation.say(last, game.experiment()).ok()?.text).clone_into(&mut text);
    }
    (conversation.status == Status::Waiting).then_some(text)
}
