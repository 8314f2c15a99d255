//! The games that test one dialect, and the conventions that they show.

use std::{collections::HashSet, time::Duration};

use ttt_core::{Position, Rules, Square, SquareSet};
use ttt_sandbox::{Exchange, Permit, ReadTimeout, Status};

use super::guess::{BoardLayout, Guess, first_guesses};
use crate::{
    findings::{Dialect, Players},
    judge::{
        game::{State, judge},
        picture::{Frame, GLYPHS, Glyphs, Picture, ScreenText},
        read::{Conventions, Reader, line_key, prompt},
    },
    play::console::{ConsoleGame, phrases::is_a_pause},
};

/// The order in which each trial game tries the squares, by their numbers. Most begin off the
/// diagonals, because there a swap of rows and columns shows, and few programs open there. The
/// last begins in the centre, to get further in a program that takes an empty diagonal for a line.
const ORDERS: [[usize; 9]; 5] = [
    [2, 6, 7, 4, 9, 1, 8, 3, 5],
    [6, 7, 2, 8, 1, 3, 4, 9, 5],
    [8, 4, 3, 9, 2, 7, 6, 1, 5],
    [4, 9, 8, 1, 6, 2, 3, 7, 5],
    [5, 2, 4, 9, 7, 3, 8, 1, 6],
];
/// How many boards a layout must explain, in two games or more.
const FEWEST_BOARDS: usize = 5;

/// A trial game, up to the last move that some guess could explain.
struct Trial {
    /// The opening, and then each move.
    transcript: Vec<Exchange>,
    /// The squares that we spelled.
    keys: SquareSet,
    guesses: Vec<Guess>,
    /// The marks that it seems to draw, if those that we looked for were not found.
    other_marks: Option<Glyphs>,
}

/// Plays short games in this dialect until one layout has explained enough of them, or none is
/// left. The first game takes its moves from the order with index `first_order`.
pub fn try_dialect(
    game: &ConsoleGame<'_>,
    dialect: Dialect,
    first_order: usize,
    permit: Permit,
    is_cancelled: &dyn Fn() -> bool,
) -> Option<(Conventions, Players)> {
    let timeout =
        ReadTimeout { is_enough: &|_| is_cancelled(), ..ReadTimeout::for_experiment(game.timeout) };
    let mut trials = Vec::<Trial>::new();
    let mut permit = Some(permit);
    let mut marks = GLYPHS.to_vec();
    for order in ORDERS.iter().cycle().skip(first_order).take(2 * ORDERS.len()) {
        let permit = permit.take().unwrap_or_else(|| Permit::wait(Duration::ZERO));
        let mut trial = Trial::play(game, dialect, order, &marks, permit, timeout)?;
        if let Some(other) =
            trial.other_marks.filter(|other| trials.is_empty() && !marks.contains(other))
        {
            marks = vec![other];
            trial =
                Trial::play(game, dialect, order, &marks, Permit::wait(Duration::ZERO), timeout)?;
        }
        if is_cancelled() || trials.is_empty() && trial.guesses.is_empty() {
            return None;
        }
        if let Some(last) = trials.last() {
            let layouts = last.layouts();
            trial.guesses.retain(|guess| layouts.binary_search(&guess.layout).is_ok());
        }
        // One move shows too little, and may have been on the square that the computer opened on.
        // But a program that takes three empty squares for a line will never show more.
        let is_too_short =
            matches!(&trial.transcript[..], [_, only] if only.status != Status::Exited(0));
        if is_too_short || trial.guesses.is_empty() {
            continue;
        }
        let layouts = trial.layouts();
        trials.push(trial);
        // Two boards in a row can pass for one taller board, so the smallest layout is taken.
        for layout in layouts {
            if let Some(conventions) = conventions_of(dialect, layout, &trials) {
                return Some((conventions, layout.players()));
            }
        }
    }
    None
}

impl Trial {
    fn play(
        game: &ConsoleGame<'_>,
        dialect: Dialect,
        order: &[usize],
        marks: &[Glyphs],
        permit: Permit,
        timeout: ReadTimeout<'_>,
    ) -> Option<Self> {
        let (mut terminal, opening) = game.open(permit, timeout).ok()?;
        let mut trial = Self {
            transcript: vec![opening],
            keys: SquareSet::EMPTY,
            guesses: Vec::new(),
            other_marks: None,
        };
        let mut say = |key: Square| {
            let mut exchange = terminal.say(&dialect.spell(key), timeout).ok()?;
            terminal.go_on(&mut exchange, is_a_pause, timeout).ok()?;
            Some(exchange)
        };
        let mut keys = Vec::new();
        while trial.transcript.last()?.status == Status::Waiting
            && let Some(key) = trial.next_key(order)
        {
            let exchange = say(key)?;
            keys.push(key);
            let screen = ScreenText::new(&exchange.output);
            let mut guesses = if trial.guesses.is_empty() {
                first_guesses(&screen, &keys, marks)
            } else {
                trial.guesses.iter().filter_map(|guess| guess.follow(&screen, key)).collect()
            };
            if guesses.is_empty() {
                guesses.extend(trial.guesses.iter().filter_map(|guess| guess.skip(key)));
            }
            if guesses.is_empty() && keys.len() > 1 {
                // After a third move it is the same player's turn as after the first, so only the
                // marks on the board should have grown in number.
                let third = match keys.len() {
                    2 if exchange.status == Status::Waiting => {
                        squares_in(order).find(|key| !keys.contains(key)).and_then(&mut say)
                    }
                    3 => Some(exchange),
                    _ => None,
                };
                let first = ScreenText::new(trial.transcript[1].without_echo());
                trial.other_marks = third.and_then(|third| {
                    ScreenText::new(third.without_echo()).marks_added_since(&first)
                });
                break;
            }
            trial.guesses = guesses;
            trial.keys |= key.into();
            trial.transcript.push(exchange);
        }
        Some(trial)
    }

    /// Chooses the square that the most guesses see as a block, or else as free. Gives `None` if
    /// the move could end the game, because programs often go wrong at the end.
    fn next_key(&self, order: &[usize]) -> Option<Square> {
        let key =
            squares_in(order).rev().filter(|&key| !self.keys.contains(key)).max_by_key(|&key| {
                let blocks = self.guesses.iter().filter(|guess| guess.blocks(key)).count();
                (blocks, self.guesses.iter().filter(|guess| guess.is_free(key)).count())
            })?;
        let may_end =
            !self.guesses.is_empty() && self.guesses.iter().all(|guess| guess.may_end(key));
        (!may_end || self.keys.len() < 2).then_some(key)
    }

    /// The layouts that explain this game, in order.
    fn layouts(&self) -> Vec<BoardLayout> {
        let mut layouts: Vec<_> = self.guesses.iter().map(|guess| guess.layout).collect();
        layouts.sort_unstable();
        layouts.dedup();
        layouts
    }
}

fn squares_in(order: &[usize]) -> impl DoubleEndedIterator<Item = Square> {
    order.iter().filter_map(|&number| Rules::CLASSIC.square(number))
}

/// Works out the conventions for this layout. Gives `None` unless the layout has explained enough
/// moves, in every row and column, and the reader and the judge find the same games in the trials.
fn conventions_of(dialect: Dialect, layout: BoardLayout, trials: &[Trial]) -> Option<Conventions> {
    let keys: SquareSet = trials.iter().flat_map(|trial| trial.keys).collect();
    let is_covered = (0..3).all(|index| {
        keys.iter().any(|key| key.row() == index) && keys.iter().any(|key| key.column() == index)
    });
    if trials.len() < 2 || !is_covered {
        return None;
    }
    let mut games = Vec::new();
    let mut boards = Vec::new();
    for trial in trials {
        let guess = trial.guesses.iter().find(|guess| guess.layout == layout)?;
        games.push((&trial.transcript[..], guess));
        for (exchange, top) in trial.transcript[1..].iter().zip(&guess.tops) {
            boards.extend(top.map(|top| (ScreenText::new(&exchange.output), top)));
        }
    }
    if boards.len() < FEWEST_BOARDS {
        return None;
    }
    let boards: Vec<_> = boards.iter().map(|(screen, top)| (screen, *top)).collect();
    let frame = Frame::of(layout.lattice, &boards);
    let &(transcript, guess) = games.iter().min_by_key(|(_, guess)| guess.has_opened)?;
    let mut conventions = Conventions {
        dialect: dialect.turned(layout.orientation()),
        examples: examples(&frame, &transcript[0], guess.has_opened),
        frame,
        prompts: HashSet::new(),
        usual_lines: HashSet::new(),
        has_pauses: games
            .iter()
            .any(|(transcript, _)| transcript.iter().any(|exchange| exchange.enters > 0)),
    };
    for (transcript, _) in &games {
        // The last exchange may have ended the game, but a move was taken after each of the others.
        let in_play = &transcript[..transcript.len() - 1];
        conventions.prompts.extend(in_play.iter().map(|exchange| prompt(&exchange.output)));
        let lines = in_play[1..].iter().flat_map(|exchange| exchange.output.lines());
        conventions.usual_lines.extend(lines.map(line_key));
    }
    let is_confirmed = games.iter().all(|(transcript, guess)| {
        let mut reader = Reader::new(&conventions);
        let events: Vec<_> = transcript.iter().map(|exchange| reader.read(exchange)).collect();
        let judgement = judge(&events, layout.players());
        let position = judgement.game.position();
        !matches!(judgement.state, State::NotUnderstood(_))
            && position.move_count() == guess.board.count()
            && Picture::of(position).taken() == guess.board.taken()
    });
    is_confirmed.then_some(conventions)
}

/// The boards in an opening, without the computer's opening move, which it may draw more than once.
fn examples(frame: &Frame, opening: &Exchange, has_opened: bool) -> Vec<Picture> {
    let pictures = frame.pictures(&ScreenText::new(&opening.output), |_| ());
    let mut boards: Vec<_> = pictures.into_iter().map(|(_, board)| board).collect();
    boards.retain(|board| board.count() > 0);
    if let Some(&first_move) = boards.last().filter(|_| has_opened) {
        while boards.pop_if(|board| *board == first_move).is_some() {}
    }
    boards
}
