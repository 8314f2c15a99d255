//! Learns a game's ways by experiment.
//!
//! For each dialect, hold every guess at the lattice, play, and drop each guess that fails to find
//! our move and exactly one reply in the output. After a few short games one is left, or none.

use std::{
    sync::OnceLock,
    thread,
    time::{Duration, Instant},
};

use ttt_core::{Rules, Square, SquareSet};

use super::{
    ConsoleGame, Result,
    dialect::Dialect,
    gate::Permit,
    picture::{Frame, GLYPHS, Lattice, Picture, Screen, prompt},
    terminal::{Pause, Terminal},
};
use crate::{process::STACK, refusal::Refusal};

/// The squares to try in each game, by their numbers. The first are off the diagonals, where rows
/// and columns can't pass for each other, and where few programs open.
const ORDERS: [[usize; 9]; 4] = [
    [2, 6, 7, 4, 9, 1, 8, 3, 5],
    [6, 7, 2, 8, 1, 3, 4, 9, 5],
    [8, 4, 3, 9, 2, 7, 6, 1, 5],
    [4, 9, 8, 1, 6, 2, 3, 7, 5],
];
/// How many of our moves a lattice must explain, in two games or more.
const EVIDENCE: usize = 5;
const MOST_GUESSES: usize = 5000;
/// Learning may take so many times `--timeout`, and this much more.
const TIMEOUTS: u32 = 4;
const GRACE: Duration = Duration::from_secs(20);
const WIDEST_STEP: usize = 24;
const TALLEST_STEP: usize = 8;
/// A wrong dialect may send a program into a loop, so the next waits no longer than this for a core.
const PATIENCE: Duration = Duration::from_secs(1);

const ADVICE: &str = "If it asks questions before the game, give each reply in order with --answer, as in\n--answer Ada --answer 1. It must play against you, and draw the board after its moves.";

/// All that was learned.
pub struct Ways {
    pub dialect: Dialect,
    pub frame: Frame,
    /// Pictures that come before the game and are not of it, such as a sample.
    pub samples: Vec<Picture>,
    /// How it asks for a move.
    pub prompts: Vec<String>,
    /// The exit codes that it ends a game with.
    pub codes: Vec<i32>,
    /// How many games it took.
    pub games: usize,
}

#[derive(Clone)]
struct Guess {
    lattice: Lattice,
    /// Which of the lattice's glyphs is ours.
    ours: usize,
    board: Picture,
    /// Where the picture was, after each move.
    tops: Vec<usize>,
    has_opened: bool,
}

/// A game, as far as any guess explains it.
struct Trial {
    opening: Screen,
    screens: Vec<Screen>,
    guesses: Vec<Guess>,
    prompts: Vec<String>,
    code: Option<i32>,
}

/// `tick` is called now and then, to show progress.
pub fn learn(game: &ConsoleGame<'_>, tick: &dyn Fn()) -> Result<Ways> {
    let (mut terminal, heard) = Terminal::open(game, Permit::wait(Duration::MAX), &|_| false)?;
    let before = match heard.pause {
        Pause::Asks => None,
        Pause::Ended(_) => Some("ended"),
        Pause::Flood => Some("printed more than the limit of 64 KiB"),
        Pause::Timeout | Pause::Enough => Some("ran out of time (--timeout)"),
    };
    if let Some(what) = before {
        return Err(Refusal::new(format!(
            "`{}` {what} before it asked for a move",
            game.invocation
        ))
        .with_excerpt("", terminal.beginning())
        .with_advice(ADVICE));
    }
    terminal.say(&Dialect::all()[0].spell(Square::B1), &|_| true);
    let beginning = terminal.beginning();
    drop(terminal);

    let deadline = Instant::now() + GRACE + game.timeout * TIMEOUTS;
    // A program may open on the square that we try first, so others have their turn at that.
    (0..ORDERS.len() - 1).find_map(|first| try_dialects(game, first, deadline, tick)).ok_or_else(
        || {
            Refusal::new(format!(
                "no way was found{} to play `{}` and read its board",
                if Instant::now() > deadline { " in time (it may hang)" } else { "" },
                game.invocation
            ))
            .with_excerpt("It begins", beginning)
            .with_advice(ADVICE)
        },
    )
}

fn try_dialects(
    game: &ConsoleGame<'_>,
    first: usize,
    deadline: Instant,
    tick: &dyn Fn(),
) -> Option<Ways> {
    let found = OnceLock::new();
    let is_moot = &|_: &str| found.get().is_some() || Instant::now() > deadline;
    thread::scope(|scope| {
        for dialect in Dialect::all() {
            tick();
            let (permit, found) = (Permit::wait(PATIENCE), &found);
            if !is_moot("") {
                let attempt = move || {
                    try_dialect(game, dialect, first, permit, is_moot)
                        .map(|ways| _ = found.set(ways))
                };
                // Where no thread can be had, this dialect has another chance in the next round.
                let _ = thread::Builder::new().stack_size(STACK).spawn_scoped(scope, attempt);
            }
        }
    });
    found.into_inner()
}

fn try_dialect(
    game: &ConsoleGame<'_>,
    dialect: Dialect,
    first: usize,
    permit: Permit,
    is_moot: &dyn Fn(&str) -> bool,
) -> Option<Ways> {
    let (mut trials, mut permit) = (Vec::<Trial>::new(), Some(permit));
    for order in ORDERS.iter().cycle().skip(first).take(2 * ORDERS.len()) {
        let permit = permit.take().unwrap_or_else(|| Permit::wait(Duration::ZERO));
        let mut trial = play(game, dialect, order, permit, is_moot).filter(|_| !is_moot(""))?;
        if trials.is_empty() && trial.screens.is_empty() {
            return None;
        }
        if let Some(last) = trials.last() {
            let mut known: Vec<_> = last.guesses.iter().map(|guess| guess.lattice).collect();
            known.sort_unstable();
            trial.guesses.retain(|guess| known.binary_search(&guess.lattice).is_ok());
        }
        if trial.screens.len() > 1 && !trial.guesses.is_empty() {
            trials.push(trial);
        }
        let mut lattices: Vec<_> = trials
            .last()
            .into_iter()
            .flat_map(|last| &last.guesses)
            .map(|guess| guess.lattice)
            .collect();
        // Two pictures in a row can pass for one taller one.
        lattices.sort_unstable();
        if let Some(ways) =
            lattices.into_iter().find_map(|lattice| conclude(dialect, lattice, &trials))
        {
            return Some(ways);
        }
    }
    None
}

fn play(
    game: &ConsoleGame<'_>,
    dialect: Dialect,
    order: &[usize],
    permit: Permit,
    is_moot: &dyn Fn(&str) -> bool,
) -> Option<Trial> {
    let (mut terminal, mut heard) = Terminal::open(game, permit, is_moot).ok()?;
    let mut trial = Trial {
        opening: Screen::new(&heard.text),
        screens: Vec::new(),
        guesses: Vec::new(),
        prompts: Vec::new(),
        code: None,
    };
    while heard.pause == Pause::Asks && !trial.guesses.iter().any(|guess| is_over(guess.board)) {
        let squares = order.iter().filter_map(|&number| Rules::CLASSIC.square(number));
        let free_for = |&square: &Square| {
            trial
                .guesses
                .iter()
                .filter(|guess| !(guess.board[0] | guess.board[1]).contains(square))
                .count()
        };
        // Blocking keeps the game going.
        let blocks = |&square: &Square| {
            trial
                .guesses
                .iter()
                .filter(|guess| {
                    has_line(guess.board[1 - guess.ours].with(square))
                        && !guess.board[guess.ours].contains(square)
                })
                .count()
        };
        let (square, asked) = (
            squares.rev().max_by_key(|square| (blocks(square), free_for(square)))?,
            prompt(&heard.text),
        );
        heard = terminal.say(&dialect.spell(square), is_moot);
        let screen = Screen::new(if heard.pause == Pause::Flood { "" } else { &heard.text });
        let guesses = if trial.screens.is_empty() {
            first_guesses(&screen, square)
        } else {
            trial
                .guesses
                .iter()
                .filter_map(|guess| {
                    screen.tops().find_map(|top| guess.follow(&screen, top, square))
                })
                .collect()
        };
        if guesses.is_empty() {
            break;
        }
        trial.guesses = guesses;
        trial.screens.push(screen);
        trial.prompts.push(asked);
        if let Pause::Ended(Some(status)) = heard.pause {
            trial.code =
                status.code().filter(|_| trial.guesses.iter().all(|guess| is_over(guess.board)));
        }
    }
    Some(trial)
}

/// Every lattice that has a mark on our square, and one or two of the other kind.
fn first_guesses(screen: &Screen, square: Square) -> Vec<Guess> {
    let mut guesses = Vec::new();
    let steps =
        || (1..=TALLEST_STEP).flat_map(|down| (1..=WIDEST_STEP).map(move |across| (down, across)));
    for (glyphs, ours) in GLYPHS.into_iter().flat_map(|glyphs| [(glyphs, 0), (glyphs, 1)]) {
        // Of a screen that is full of marks, a board is at the end if anywhere.
        let places: Vec<_> = screen.find(glyphs[ours]).collect();
        for &(line, column) in places.iter().rev().take(100) {
            guesses.extend(steps().filter_map(|(down, across)| {
                let top = line.checked_sub(usize::from(square.row()) * down)?;
                let left = column.checked_sub(usize::from(square.column()) * across)?;
                let lattice = Lattice { down, across, left, glyphs };
                Guess {
                    lattice,
                    ours,
                    board: Picture::default(),
                    tops: Vec::new(),
                    has_opened: false,
                }
                .follow(screen, top, square)
            }));
        }
    }
    guesses.truncate(MOST_GUESSES);
    // Where it opened, a picture of our move alone would pass for one with the reply.
    let opened: Vec<_> =
        guesses.iter().filter(|guess| guess.has_opened).map(|guess| guess.lattice).collect();
    guesses.retain(|guess| guess.has_opened || !opened.contains(&guess.lattice));
    guesses
}

impl Guess {
    /// The guess after our move and the reply, if there is a picture of just that at `top`.
    fn follow(&self, screen: &Screen, top: usize, square: Square) -> Option<Self> {
        let (seen, theirs) = (self.lattice.picture(screen, top), 1 - self.ours);
        let mut known = self.board;
        known[self.ours] |= square.into();
        let replies = (seen[theirs] - known[theirs]).len();
        let has_opened = self.tops.is_empty() && replies == 2;
        let fits = known != self.board
            && seen[self.ours] == known[self.ours]
            && known[theirs].is_subset(seen[theirs])
            && (has_opened || replies == usize::from(!is_over(known)));
        fits.then(|| Self {
            board: seen,
            tops: [&self.tops[..], &[top]].concat(),
            has_opened: self.has_opened || has_opened,
            ..*self
        })
    }
}

fn is_over([these, those]: Picture) -> bool {
    these | those == Rules::CLASSIC.squares() || has_line(these) || has_line(those)
}

fn has_line(marks: SquareSet) -> bool {
    Rules::CLASSIC.lines().any(|line| line.is_subset(marks))
}

/// The game's ways, if this lattice has explained enough, with our marks in each row and column.
fn conclude(dialect: Dialect, lattice: Lattice, trials: &[Trial]) -> Option<Ways> {
    let guesses = trials
        .iter()
        .map(|trial| Some((trial, trial.guesses.iter().find(|guess| guess.lattice == lattice)?)));
    let guesses: Vec<_> = guesses.collect::<Option<_>>()?;
    let pictures: Vec<_> = guesses
        .iter()
        .flat_map(|(trial, guess)| trial.screens.iter().zip(guess.tops.iter().copied()))
        .collect();
    let typed: SquareSet = guesses.iter().flat_map(|(_, guess)| guess.board[guess.ours]).collect();
    let is_covered = (0..3).all(|at| {
        typed.iter().any(|square| square.row() == at)
            && typed.iter().any(|square| square.column() == at)
    });
    if trials.len() < 2 || pictures.len() < EVIDENCE || !is_covered {
        return None;
    }
    let frame = Frame::of(lattice, &pictures);
    let (trial, guess) = guesses.iter().min_by_key(|(_, guess)| guess.has_opened)?;
    let mut samples = frame.pictures(&trial.opening);
    if let Some(opening) =
        samples.iter().rposition(|[these, those]| guess.has_opened && (*these | *those).len() == 1)
    {
        // It may draw its opening move more than once.
        let opening = samples[opening];
        while samples.last() == Some(&opening) {
            samples.pop();
        }
    }
    let mut prompts: Vec<_> = trials.iter().flat_map(|trial| trial.prompts.clone()).collect();
    prompts.sort();
    prompts.dedup();
    let codes = trials.iter().filter_map(|trial| trial.code).chain([0]).collect();
    Some(Ways { dialect, frame, samples, prompts, codes, games: trials.len() })
}
