//! Bots for the tests, sound and faulty: `test-bot KIND [FILE]`.

use std::{
    env, fs,
    hash::{BuildHasher, RandomState},
    io::{self, BufWriter, Write},
    process::{self, Command},
    thread,
    time::Duration,
};

use ttt_ai::{Budget, Rng, Score, Value, advise, analyze};
use ttt_core::{MnkBoard, Position, Rules, Square, SquareSet};

/// The same choices as the starter bots make.
fn starter(board: MnkBoard) -> Square {
    let urgent = [board.turn(), board.turn().opponent()].map(|mark| board.winning_squares(mark));
    let favourites =
        [5, 1, 3, 7, 9, 2, 4, 6, 8].map(|number| Rules::CLASSIC.square(number).unwrap());
    urgent.into_iter().flatten().chain(favourites).find(|&at| board.get(at).is_none()).unwrap()
}

fn any(squares: SquareSet) -> Square {
    Rng::new(RandomState::new().hash_one(0)).pick(squares).unwrap()
}

fn linger() -> ! {
    thread::sleep(Duration::from_secs(60));
    process::exit(0)
}

/// Starts two children that linger, one outside its process group, and lists all three.
#[expect(clippy::zombie_processes, reason = "they are left for `ttt` to stop")]
fn spawn_children() {
    let child = || Command::new(env::current_exe().unwrap());
    let mut inside = child();
    let mut outside = child();
    #[cfg(target_os = "linux")]
    std::os::unix::process::CommandExt::process_group(&mut outside, 0);
    let inside = inside.arg("linger").spawn().unwrap();
    let outside = outside.arg("linger").spawn().unwrap();
    let mut list =
        fs::File::options().append(true).create(true).open(env::args().nth(2).unwrap()).unwrap();
    list.write_all(format!("{} {} {}\n", process::id(), inside.id(), outside.id()).as_bytes())
        .unwrap();
}

fn answer(kind: &str, board: MnkBoard) -> String {
    let best = advise(board).choices().first().unwrap();
    let is_late = board.legal_moves().len() <= 5;
    let number = |square| board.rules().number(square).unwrap();
    match kind {
        "bot.py" | "one-shot" => starter(board).to_string(),
        "off_by_one.py" => (number(starter(board)) - 1).to_string(),
        "first-then-crash" if board.legal_moves().len() == 3 => process::exit(3),
        "first" | "first-then-crash" => board.legal_moves().first().unwrap().to_string(),
        "numbers" => number(best).to_string(),
        "careless" => {
            let analysis = analyze(board, &mut Budget::unlimited());
            let draw =
                analysis.moves().find(|(_, score)| score.map(Score::value) == Some(Value::Draw));
            draw.map_or(best, |(square, _)| square).to_string()
        }
        "random" => any(board.legal_moves()).to_string(),
        "random-opening" if board.legal_moves().len() == 9 => any(board.legal_moves()).to_string(),
        "transposed" => Square::new(best.row(), best.column()).unwrap().to_string(),
        "slashes" => (board.to_string().find('.').unwrap() + 1).to_string(),
        "rows-from-zero" => format!("{}{}", best.letter(), best.row()),
        "windows" => format!("{} \r", best.to_string().to_lowercase()),
        "chatty" => format!("Let me think\n{best}"),
        "pair" => format!("({}, {})", best.row(), best.column()),
        "none" if is_late => "None".to_owned(),
        "taken" if is_late => {
            (board.rules().squares() - board.legal_moves()).first().unwrap().to_string()
        }
        "crash" if is_late => {
            eprintln!("line 12: \x1b[31mindex out of range");
            process::exit(3)
        }
        "loud" => {
            eprintln!("{}", "thinking ".repeat(10_000));
            best.to_string()
        }
        "flood" => "7".repeat(1 << 20),
        "hang" => {
            spawn_children();
            linger()
        }
        "litter" => {
            spawn_children();
            best.to_string()
        }
        "perfect" | "random-opening" | "none" | "taken" | "crash" | "unflushed" | "tiring"
        | "slow-start" => best.to_string(),
        _ => panic!("there is no kind of bot called {kind}"),
    }
}

fn main() -> io::Result<()> {
    let kind = env::args().nth(1).unwrap_or_else(|| "perfect".to_owned());
    let mut out = BufWriter::new(io::stdout());
    match &*kind {
        "linger" => linger(),
        "slow-start" => thread::sleep(Duration::from_millis(700)),
        // Against `first-empty` these are legal for ever: three moves as X, then two as O.
        "deaf" => loop {
            writeln!(out, "C1\nC2\nC3\nC1\nC2")?;
        },
        _ => {}
    }
    for (count, line) in io::stdin().lines().enumerate() {
        assert!(kind != "tiring" || count < 100);
        let board = line?.split_once(' ').unwrap().0.parse().unwrap();
        writeln!(out, "{}", answer(&kind, board))?;
        if kind != "unflushed" {
            out.flush()?;
        }
        if kind == "slow-start" {
            thread::sleep(Duration::from_millis(700));
        }
        if kind == "one-shot" || kind == "slow-start" || kind == "litter" {
            break;
        }
    }
    out.flush()
}
