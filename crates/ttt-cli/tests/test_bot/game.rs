//! Console games for the tests, sound and faulty: `test-game STYLE [HABIT [two]]`.

use std::{
    env, fs,
    hash::{BuildHasher, RandomState},
    io::{self, Write},
    process::{self, Command},
    thread,
    time::Duration,
};

use ttt_ai::advise;
use ttt_core::{Board, Position};

type Cells = [char; 9];

const LINES: [[usize; 3]; 8] =
    [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8], [0, 4, 8], [2, 4, 6]];

fn ask(prompt: &str) -> String {
    print!("{prompt}");
    io::stdout().flush().unwrap();
    // Like many, it loops at the end of its input.
    io::stdin().lines().next().and_then(Result::ok).unwrap_or_default()
}

fn draw(style: &str, cells: &Cells) {
    for row in cells.chunks(3) {
        let [a, b, c] = [row[0], row[1], row[2]];
        match style {
            "numbers" => println!(" {a} | {b} | {c}\n---+---+---"),
            "pairs" => println!("{}", format!("{row:?}").replace("' '", "''").replace('O', "0")),
            _ => println!("\x1b[1m│{a}│{b}│{c}│\x1b[0m\n"),
        }
    }
}

fn typed(style: &str) -> Option<usize> {
    let place = |text: &str, among: &str| among.find(text).filter(|_| text.len() == 1);
    match style {
        "numbers" => place(&ask("Your move: "), "123456789"),
        "pairs" => Some(place(&ask("column? "), "012")? + 3 * place(&ask("row? "), "012")?),
        _ => {
            let name = ask("");
            let (row, column) = name.split_at_checked(1)?;
            Some(3 * place(row, "abc")? + place(column, "123")?)
        }
    }
}

fn chance(among: usize) -> usize {
    usize::try_from(RandomState::new().hash_one(0) % among as u64).unwrap()
}

fn opens(habit: &str) -> bool {
    match habit {
        "coin" => chance(2) == 0,
        // A coin that falls the same way for as long as the game's ways are being learned.
        "streak" => {
            fs::write(process::id().to_string(), "").unwrap();
            fs::read_dir(".").unwrap().count() < 50 || chance(2) == 0
        }
        _ => habit == "opens",
    }
}

fn winner(habit: &str, cells: &Cells) -> Option<char> {
    let mut lines = LINES[..if habit == "blind" { 7 } else { 8 }].iter();
    let line =
        lines.find(|line| line.iter().all(|&at| cells[at] != ' ' && cells[at] == cells[line[0]]));
    line.map(|line| cells[line[0]])
}

fn is_over(habit: &str, cells: &Cells) -> bool {
    winner(habit, cells).is_some() || !cells.contains(&' ')
}

/// Asks until it gets a square that it accepts, unless it is careless.
fn persons_move(style: &str, habit: &str, cells: &Cells) -> Option<usize> {
    loop {
        match typed(style) {
            Some(at) if cells[at] == ' ' => return Some(at),
            Some(_) if habit == "careless" => return None,
            None if habit == "careless" => panic!("that is no square"),
            _ => {}
        }
    }
}

fn play_for_two(style: &str, habit: &str) {
    let mut cells = [' '; 9];
    for mark in ['X', 'O'].into_iter().cycle() {
        draw(style, &cells);
        if is_over(habit, &cells) {
            break;
        }
        if let Some(at) = persons_move(style, habit, &cells) {
            cells[at] = mark;
        }
    }
    match winner(habit, &cells).filter(|_| habit != "ninth" || cells.contains(&' ')) {
        Some(mark) => println!("Sieg: {mark}"),
        None => println!("Unentschieden"),
    }
}

/// Fails if another copy is doing the same.
fn write_the_score() {
    fs::create_dir("score").unwrap_or_else(|_| process::exit(3));
    thread::sleep(Duration::from_millis(5));
    fs::remove_dir("score").unwrap();
}

fn reply(habit: &str, cells: &mut Cells, typed: usize) {
    let empty: Vec<_> = (0..9).filter(|&at| cells[at] == ' ').collect();
    let is_odd = cells[0] == 'X' && cells[4] == 'X' && empty.len() == 6;
    match habit {
        "random" => return cells[empty[chance(empty.len())]] = 'O',
        // Perfect, but for one reply to opposite corners, which it gives after only one order of them.
        "scripted-1" | "scripted-9" => {
            let board: Board = String::from_iter(*cells).replace(' ', ".").parse().unwrap();
            let slips =
                board.to_string() == "X../.O./..X" && habit.ends_with(&(typed + 1).to_string());
            let best = board.rules().index_of(advise(board).choices().first().unwrap());
            return cells[if slips { 2 } else { best.unwrap() }] = 'O';
        }
        "sleepy" if is_odd => thread::sleep(Duration::from_millis(100)),
        "pass" if is_odd => return,
        "crash" if is_odd => process::exit(3),
        "panic" if empty.len() == 2 => panic!("its own words"),
        "restless" if is_odd => (0..5000).for_each(|_| draw("numbers", cells)),
        "scorekeeper" if empty.len() == 6 => write_the_score(),
        "hang" if is_odd => thread::sleep(Duration::from_secs(60)),
        "flood" if is_odd => loop {
            println!("Thinking");
        },
        _ => {}
    }
    cells[empty[0]] = 'O';
}

fn main() {
    let style = &*env::args().nth(1).unwrap();
    let habit = &*env::args().nth(2).unwrap_or_default();
    if habit == "fork" {
        #[expect(clippy::zombie_processes, reason = "it is left for ttt to kill")]
        let child = Command::new("setsid").args(["sleep", "60"]).spawn().unwrap();
        fs::write(format!("{}.id", child.id()), "").unwrap();
    }
    while style == "names" && ask("Ready? ") != "yes" {}
    if env::args().nth(3).is_some() {
        return play_for_two(style, habit);
    }
    // A sample, which is no opening move.
    draw(style, &[' ', ' ', ' ', ' ', 'X', ' ', ' ', ' ', ' ']);
    loop {
        let mut cells = [' '; 9];
        let mut is_ours = opens(habit);
        let mut last = 0;
        while !is_over(habit, &cells) {
            if is_ours && cells.contains(&' ') {
                reply(habit, &mut cells, last);
            } else {
                draw(style, &cells);
                last = persons_move(style, habit, &cells).unwrap();
                cells[last] = 'X';
            }
            is_ours = !is_ours;
        }
        if habit == "shy" || habit == "opens" {
            process::exit(1);
        }
        draw(style, &cells);
        if style != "pairs" || ask("Again? ") != "y" {
            return;
        }
    }
}
