//! The games that test one dialect, and the conventions that they show.

use std::time::Duration;

use itertools::{Itertools, izip};
use ttt_core::{Rules, Square, SquareSet};
use ttt_sandbox::{Output, ReadTimeout, Status};

use super::guess::{BoardLayout, Guess, Turns, first_guesses};
use crate::{
    findings::{Dialect, Players},
    judge::{Conventions, Frame, GLYPHS, Glyphs, Picture, Reader, ScreenText, prompt},
    play::console::{
        ConsoleGame, Variant, conversation::Conversation, question::Opening, without_echo,
    },
};

/// The order in which each trial game tries the squares, by their numbers. Most begin off the
/// diagonals, because there a swap of rows and columns shows, and few programs open there. The
/// last begins in the centre, to get further in a program that takes an empty diagonal for a line.
/// If these are not enough, each is tried again, turned upside down and with no blocking moves.
const ORDERS: [[usize; 9]; 5] = [
    [2, 6, 7, 4, 9, 1, 8, 3, 5],
    [6, 7, 2, 8, 1, 3, 4, 9, 5],
    [8, 4, 3, 9, 2, 7, 6, 1, 5],
    [4, 9, 8, 1, 6, 2, 3, 7, 5],
    [5, 2, 4, 9, 7, 3, 8, 1, 6],
];
/// How many boards a layout must explain, after moves on different squares in two games or more.
const FEWEST_BOARDS: usize = 5;

/// The test of one dialect.
pub struct Attempt<'a> {
    pub game: ConsoleGame<'a>,
    pub opening: &'a Opening,
    pub dialect: Dialect,
    /// Whether to look for a game in which one side makes every move.
    pub is_one_sided: bool,
    pub is_cancelled: &'a dyn Fn() -> bool,
}

/// A trial game, up to the last move that some guess could explain.
#[derive(Default)]
struct Trial {
    /// What came of the opening, and then of each move.
    outputs: Vec<Output>,
    /// The squares that we spelled.
    keys: Vec<Square>,
    guesses: Vec<Guess>,
    /// The marks that it seems to draw, if those that we looked for were not found.
    other_marks: Option<Glyphs>,
    has_paused: bool,
    /// Whether the program ended, or else failed on the move after the last.
    has_stopped: bool,
}

impl Attempt<'_> {
    /// Plays short games until one layout has explained enough of them, or none is left. The first
    /// game takes its moves from the order with index `first_order`.
    pub fn run(&self, first: Conversation<'_>, first_order: usize) -> Option<Variant> {
        let another = || self.game.conversation(Duration::ZERO);
        let mut first = Some(first);
        let mut trials = Vec::<Trial>::new();
        let mut marks = GLYPHS.to_vec();
        let orders = [ORDERS, ORDERS.map(|order| order.map(|number| 10 - number))].concat();
        for order in orders.iter().cycle().skip(first_order).take(orders.len()) {
            let known = trials.last().map(Trial::layouts).unwrap_or_default();
            let conversation = first.take().unwrap_or_else(another);
            let mut trial = self.play(conversation, order, &marks, &known)?;
            let other = trial.other_marks.filter(|_| trials.is_empty() && !self.is_one_sided);
            if let Some(other) = other.filter(|other| !marks.contains(other)) {
                marks = vec![other];
                trial = self.play(another(), order, &marks, &known)?;
            }
            if (self.is_cancelled)() || trials.is_empty() && trial.guesses.is_empty() {
                return None;
            }
            // One move shows too little, and may have been on the square that the computer opened on.
            // But a program that stops after one will never show more.
            let is_new = trials.iter().all(|earlier| earlier.keys != trial.keys);
            if trial.keys.len() == 1 && !trial.has_stopped || trial.guesses.is_empty() || !is_new {
                continue;
            }
            let layouts = trial.layouts();
            trials.push(trial);
            // Two boards in a row can pass for one taller board, so the smallest layout is taken.
            let variant = layouts.into_iter().find_map(|layout| self.variant(layout, &trials));
            if variant.is_some() {
                return variant;
            }
        }
        None
    }

    /// Only the `known` layouts are tried, if earlier games have left any.
    fn play(
        &self,
        mut conversation: Conversation<'_>,
        order: &[usize],
        marks: &[Glyphs],
        known: &[BoardLayout],
    ) -> Option<Trial> {
        let timeout = ReadTimeout { is_enough: self.is_cancelled, ..self.game.experiment() };
        let mut opening = conversation.open(&self.opening.replies(), timeout).ok()?;
        // A pause before the first move is left out of the replies, because chance may bring it.
        conversation.skip_pauses(&mut opening, timeout).ok()?;
        let mut trial = Trial { outputs: vec![opening], ..Trial::default() };
        let mut has_paused = false;
        let mut say = |key: Square| {
            let mut output = conversation.say(&self.dialect.spell(key), timeout).ok()?;
            has_paused |= conversation.skip_pauses(&mut output, timeout).ok()?;
            Some(output)
        };
        while trial.outputs.last()?.status == Status::Waiting
            && let Some(key) = trial.next_key(order, ORDERS.iter().any(|usual| usual == order))
        {
            let output = say(key)?;
            let keys = [&trial.keys[..], &[key]].concat();
            let screen = ScreenText::new(&output.text);
            let mut guesses = if trial.guesses.is_empty() {
                first_guesses(&screen, &trial.outputs[0].text, &keys, marks, self.is_one_sided)
            } else {
                trial.guesses.iter().filter_map(|guess| guess.follow(&screen, key)).collect()
            };
            guesses.retain(|guess| known.is_empty() || known.binary_search(&guess.layout).is_ok());
            if guesses.is_empty() {
                guesses.extend(trial.guesses.iter().filter_map(|guess| guess.skip(key)));
            }
            if guesses.is_empty() && keys.len() > 1 {
                trial.has_stopped = ![Status::Waiting, Status::Exited(0)].contains(&output.status);
                // After a third move it is the same player's turn as after the first, so only the
                // marks on the board should have grown in number.
                let third = match keys.len() {
                    2 if output.status == Status::Waiting => {
                        squares_in(order).find(|key| !keys.contains(key)).and_then(&mut say)
                    }
                    3 => Some(output),
                    _ => None,
                };
                let first = ScreenText::new(without_echo(&trial.outputs[1].text));
                trial.other_marks = third.and_then(|third| {
                    ScreenText::new(without_echo(&third.text)).marks_added_since(&first)
                });
                break;
            }
            (trial.guesses, trial.keys, trial.has_stopped) =
                (guesses, keys, output.status != Status::Waiting);
            trial.outputs.push(output);
        }
        Some(Trial { has_paused, ..trial })
    }

    /// Works out the conventions for this layout. Gives `None` unless the layout has explained enough
    /// moves, in every row and column, and the reader finds the same games in the trials.
    fn variant(&self, layout: BoardLayout, trials: &[Trial]) -> Option<Variant> {
        let keys: SquareSet = trials.iter().flat_map(|trial| trial.keys.iter().copied()).collect();
        let is_covered = (0..3).all(|index| {
            keys.iter().any(|key| key.row() == index)
                && keys.iter().any(|key| key.column() == index)
        });
        // The bottom row of four in a row passes for a board on one line, but it has no ninth cell.
        let may_be_a_row = layout.lattice.down == 0 && !keys.contains(Square::C3);
        if trials.len() < 2 || keys.len() < FEWEST_BOARDS || !is_covered || may_be_a_row {
            return None;
        }
        let mut games = Vec::new();
        let mut boards = Vec::new();
        for trial in trials {
            let guess = trial.guesses.iter().find(|guess| guess.layout == layout)?;
            games.push((trial, guess));
            for (output, top) in trial.outputs[1..].iter().zip(&guess.tops) {
                boards.extend(top.map(|top| (ScreenText::new(&output.text), top)));
            }
        }
        let frame = Frame::of(layout.lattice, &boards);
        let is_brief = trials.iter().all(|trial| trial.keys.len() == 1);
        // What seems to be one side's moves alone may have replies among them, in marks that we don't know.
        // And a board with one mark fits almost any lattice.
        let needs_a_frame =
            layout.turns == Turns::OneSided || is_brief || boards.len() < 2 * FEWEST_BOARDS;
        let is_enough = boards.len() >= FEWEST_BOARDS && (frame.is_visible() || !needs_a_frame);
        if !is_enough || !frame.has_steady_blanks() {
            return None;
        }
        let &(trial, guess) = games.iter().min_by_key(|(_, guess)| guess.has_opened)?;
        let examples = examples(&frame, &trial.outputs[0].text, guess.has_opened);
        let mut conventions = Conventions::new(self.dialect.turned(layout.orientation()), frame);
        conventions.examples = examples;
        conventions.has_pauses = trials.iter().any(|trial| trial.has_paused);
        for Trial { outputs, keys, .. } in trials {
            // The last move may have ended the game, unless it was the first.
            let has_gone_on = outputs.len() == 2 && outputs[1].status == Status::Waiting;
            let in_play = &outputs[..outputs.len() - usize::from(!has_gone_on)];
            conventions.prompts.extend(in_play.iter().map(|output| prompt(&output.text)));
            for (output, &key) in in_play[1..].iter().zip(keys) {
                conventions.add_usual_lines(&output.text, &self.dialect.spell(key));
            }
        }
        let is_confirmed = games.iter().all(|(trial, guess)| trial.confirms(guess, &conventions));
        let players = if guess.has_computer() { Players::One } else { Players::Two };
        let opening = self.opening.clone();
        is_confirmed.then_some(Variant { opening, conventions, players, is_brief })
    }
}

impl Trial {
    /// Chooses the square that the most guesses see as a block, or else as free. Gives `None` if
    /// the move could end the game, because programs often go wrong at the end.
    fn next_key(&self, order: &[usize], should_block: bool) -> Option<Square> {
        let untried = squares_in(order).rev().filter(|key| !self.keys.contains(key));
        let key = untried.max_by_key(|&key| {
            let blocks = self.guesses.iter().filter(|guess| should_block && guess.blocks(key));
            (blocks.count(), self.guesses.iter().filter(|guess| guess.is_free(key)).count())
        })?;
        let may_end =
            !self.guesses.is_empty() && self.guesses.iter().all(|guess| guess.may_end(key));
        (!may_end || self.keys.len() < 2).then_some(key)
    }

    /// Whether the reader finds the game here that the guess has found.
    fn confirms(&self, guess: &Guess, conventions: &Conventions) -> bool {
        let mut reader = Reader::new(conventions);
        let opening = reader.read(&self.outputs[0].text, Status::Waiting, None).board;
        let has_opened = guess.has_computer() && opening.is_some_and(|board| board.count() == 1);
        let mut drawn = None;
        for (&key, output, top) in izip!(&self.keys, &self.outputs[1..], &guess.tops) {
            let typed = conventions.dialect.spell(guess.layout.square(key));
            let board = reader.read(&output.text, output.status, Some(&typed)).board;
            drawn = if top.is_some() { board } else { drawn };
        }
        let marks = guess.board.count() - usize::from(guess.tops.last() == Some(&None));
        has_opened == guess.has_opened
            && drawn.is_some_and(|board| guess.board.contains(board) && board.count() == marks)
    }

    /// The layouts that explain this game, in order.
    fn layouts(&self) -> Vec<BoardLayout> {
        self.guesses.iter().map(|guess| guess.layout).sorted_unstable().dedup().collect()
    }
}

fn squares_in(order: &[usize]) -> impl DoubleEndedIterator<Item = Square> {
    order.iter().filter_map(|&number| Rules::CLASSIC.square(number))
}

/// The boards in an opening, without the computer's opening move, which it may draw more than once.
fn examples(frame: &Frame, opening: &str, has_opened: bool) -> Vec<Picture> {
    let pictures = frame.pictures(&ScreenText::new(opening), |_| ());
    let mut boards: Vec<_> = pictures.into_iter().map(|(_, board)| board).collect();
    boards.retain(|board| board.count() > 0);
    if let Some(&first_move) = boards.last().filter(|_| has_opened) {
        while boards.pop_if(|board| *board == first_move).is_some() {}
    }
    boards
}
