//! Searches for the replies that lead through a program's opening questions to a game.

use std::{
    collections::{BTreeMap, HashSet},
    sync::Arc,
};

use ttt_sandbox::Status;

use crate::play::console::{
    ConsoleGame,
    conversation::without_echo,
    question::{Opening, Question},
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
pub fn opening_of(replies: &[String], game: &ConsoleGame<'_>) -> Opening {
    let questions =
        (0..replies.len()).map(|count| output_after(game, &replies[..count]).unwrap_or_default());
    Opening(
        questions
            .map(|output| Arc::new(Question::new(&output)))
            .zip(replies.iter().cloned())
            .collect(),
    )
}

enum SearchTask {
    /// See what the program does after these replies.
    Try(Opening),
    /// Try the usual replies to this question, unless a choice that it shows has been accepted.
    Guess(Opening, Arc<Question>),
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
    /// The openings that have led to a new question, each with that question.
    followed: Vec<(Opening, Arc<Question>)>,
    /// The replies that have led to a game.
    games: Vec<Vec<String>>,
    starts: usize,
    offered: usize,
    /// The first opening after which a question has seemed to ask for a move.
    pub first_to_a_move: Option<Opening>,
}

impl<'a> Openings<'a> {
    /// The openings that begin with `start`. That is one of them itself, and the only one if it `is_whole`.
    pub fn after(start: Opening, game: ConsoleGame<'a>, is_whole: bool) -> Self {
        let first_to_a_move = is_whole.then(|| start.clone());
        let task = if is_whole { SearchTask::Offer(start) } else { SearchTask::Try(start) };
        Self {
            game,
            tasks: BTreeMap::from([((0, 0), task)]),
            made: 0,
            seen: HashSet::new(),
            answered: HashSet::new(),
            followed: Vec::new(),
            games: Vec::new(),
            starts: 0,
            offered: 0,
            first_to_a_move,
        }
    }

    /// Drops the tasks that follow an opening after which a game has begun. Its other choices are
    /// tried afresh, because one that prints the same may yet lead to another game.
    pub fn go_no_further_than(&mut self, opening: &Opening) {
        let replies = opening.replies();
        self.tasks.retain(|_, task| {
            let (SearchTask::Try(other) | SearchTask::Guess(other, _) | SearchTask::Offer(other)) =
                task;
            !other.replies().starts_with(&replies)
        });
        self.games.push(replies);
        self.seen.clear();
        for (index, (question, reply)) in opening.0.iter().enumerate() {
            let earlier = Opening(opening.0[..index].to_vec());
            self.add_replies(0, &earlier, question, question.other_games(reply));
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

    fn add(&mut self, cost: usize, task: SearchTask) {
        self.made += 1;
        self.tasks.insert((cost, self.made), task);
    }

    fn follow(&mut self, cost: usize, opening: Opening) {
        let replies = opening.replies();
        if self.followed.iter().any(|(earlier, _)| earlier.replies() == replies) {
            return;
        }
        let Some(output) = output_after(&self.game, &replies) else { return };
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
        if question.may_be_for_a_move() && self.first_to_a_move.is_none() {
            self.first_to_a_move = Some(opening.clone());
            // If the question before had the same words, our reply to it was probably a move.
            if let Some(((asked, _), earlier)) = opening.0.split_last()
                && !asked.may_be_for_a_move()
                && asked.wording() == question.wording()
            {
                self.add(cost, SearchTask::Offer(Opening(earlier.to_vec())));
            }
        }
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
        question: &Arc<Question>,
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
    let mut conversation = game.conversation(game.timeout);
    let mut text = conversation
        .open(&replies[..replies.len().saturating_sub(1)], game.experiment())
        .ok()?
        .text;
    if let Some(last) = replies.last() {
        without_echo(&conversation.say(last, game.experiment()).ok()?.text).clone_into(&mut text);
    }
    (conversation.status == Status::Waiting).then_some(text)
}
