//! The `ttt` binary: starting, labelling a file, and checking a bot.

use std::{
    cell::OnceCell,
    env, fs,
    io::{self, BufRead, BufReader, Write},
    path::Path,
    process::{Child, Command, Stdio},
    time::{Duration, Instant},
};

use criterion::{Criterion, SamplingMode, Throughput};
use ttt_ai::Rng;
use ttt_core::{Board, MnkBoard, Position, Rules};

const EMPTY: &str = env!("CARGO_BIN_EXE_empty");
const GAME: &str = env!("CARGO_BIN_EXE_console-game");
/// The goal for the peak memory of `analyze --file`.
const MAX_PEAK_KB: u64 = 16_000;
const BOT: &str = env!("CARGO_BIN_EXE_fast-bot");

/// The binary of the same profile, which `cargo xtask` builds first.
fn ttt() -> Command {
    Command::new(Path::new(EMPTY).with_file_name(format!("ttt{}", env::consts::EXE_SUFFIX)))
}

fn start(command: &mut Command, stdout: Stdio) -> Child {
    command.stdin(Stdio::piped()).stdout(stdout).spawn().unwrap()
}

fn run(command: &mut Command, input: &str) {
    let mut child = start(command, Stdio::null());
    // The empty program may be gone already.
    let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
    assert!(child.wait().unwrap().success());
}

/// Whether this is a run under `cargo test`, where the quicker benchmarks run once each.
fn is_smoke_run() -> bool {
    !env::args().any(|arg| arg == "--bench")
}

fn positions() -> impl Iterator<Item = Board> {
    ttt_ai::positions(Board::new()).unwrap()
}

pub fn benchmarks(criterion: &mut Criterion) {
    let moves = "1\n2\n3\n4\n5\n6\n7\n8\n9\n";
    let mut group = criterion.benchmark_group("start");
    group.bench_function("game", |bencher| {
        bencher.iter(|| run(ttt().args(["-l", "perfect"]), moves))
    });
    group.bench_function("empty", |bencher| bencher.iter(|| run(&mut Command::new(EMPTY), moves)));
    let first_move = "INFO timeout_turn 0\nSTART 15\nTURN 7,7\nEND\n";
    group
        .bench_function("gomoku", |bencher| bencher.iter(|| run(ttt().arg("gomocup"), first_move)));
    group.finish();

    let mut group = criterion.benchmark_group("puzzles");
    group.sampling_mode(SamplingMode::Flat).sample_size(10);
    let print = |count: usize, seed: usize| {
        let flags = format!("puzzle --json --gomoku --win-in 3 --count {count} --seed {seed}");
        run(ttt().args(flags.split(' ')), "")
    };
    let count = if is_smoke_run() { 1 } else { 10 };
    group.bench_function("all-at-once", |bencher| bencher.iter(|| print(10 * count, 0)));
    group.bench_function("in-ten-runs", |bencher| {
        bencher.iter(|| (1..=10).for_each(|seed| print(count, seed)))
    });
    group.finish();

    labelling(criterion);
    checking(criterion);
    grading(criterion);
    if cfg!(target_os = "linux") {
        starting(criterion, "console", "--console", &[]);
    }
    // These take seconds each, and the tests check games of the same kinds.
    if cfg!(target_os = "linux") && !is_smoke_run() {
        starting(criterion, "two", "--two-players", &["two"]);
        confining(criterion);
        sleeping(criterion);
        languages(criterion);
    }
}

fn labelling(criterion: &mut Criterion) {
    let rows = if is_smoke_run() { 1000 } else { 1_000_000 };
    let as_cells = |board: Board| {
        let cells = board.to_string().replace('/', "").replace('.', "b").to_lowercase();
        cells.chars().flat_map(|cell| [cell, ',']).chain("true\n".chars()).collect()
    };
    let cells: Vec<String> = positions().map(as_cells).collect();
    let boards: Vec<String> = positions().map(|board| format!("{board}\n")).collect();
    // The stride has no factor in common with the number of lines, so it visits every line, in a
    // scattered order.
    let text =
        |lines: &[String]| (0..rows).map(|at| &*lines[at * 2003 % lines.len()]).collect::<String>();
    let file = tempfile::NamedTempFile::new().unwrap();
    let label = || run(ttt().args(["analyze", "--file"]).arg(file.path()), "");

    for (name, lines) in [("cells", &cells), ("boards", &boards)] {
        fs::write(&file, text(lines)).unwrap();
        let mut group = criterion.benchmark_group(name);
        group
            .sampling_mode(SamplingMode::Flat)
            .sample_size(10)
            .throughput(Throughput::Elements(rows as u64));
        group.bench_function("ttt", |bencher| bencher.iter(label));
        group.bench_function("csv", |bencher| bencher.iter(|| copy_with_csv(file.path()).unwrap()));
    }

    let start = MnkBoard::new(Rules::new(4, 4).unwrap());
    let mut rng = Rng::new(1);
    let mut random_row = |at: usize| {
        let next = |board: &MnkBoard| board.play(rng.pick(board.legal_moves())?).ok();
        format!("{}\n", std::iter::successors(Some(start), next).take(2 + at % 14).last().unwrap())
    };
    fs::write(&file, (0..rows).map(&mut random_row).collect::<String>()).unwrap();
    let mut group = criterion.benchmark_group("4x4");
    group
        .sampling_mode(SamplingMode::Flat)
        .sample_size(10)
        .bench_function("ttt", |bencher| bencher.iter(label));
    group.finish();

    let text = text(&boards);
    scaling(criterion, "scale", ["", &text, ""]);
    let items: Vec<_> =
        text.lines().map(|board| [r#"{"board":""#, board, r#""},"#].concat()).collect();
    scaling(criterion, "document", ["[", &items.concat(), r#"{"board":".../.../..."}]"#]);
}

/// Time is linear if ten times the rows take no longer than ten runs; memory should not grow.
fn scaling(criterion: &mut Criterion, name: &str, parts: [&str; 3]) {
    let mut peaks = [None; 2];
    let mut group = criterion.benchmark_group(name);
    group.sampling_mode(SamplingMode::Flat).sample_size(10);
    group.bench_function("in-ten-runs", |bencher| {
        bencher.iter(|| (0..10).for_each(|_| peaks[0] = stream(parts, 1)))
    });
    group.bench_function("all-at-once", |bencher| bencher.iter(|| peaks[1] = stream(parts, 10)));
    if let [Some(short), Some(long)] = peaks {
        println!(
            "{name}, peak memory: {short} kB, and {long} kB at ten times the rows (goal: under {MAX_PEAK_KB})\n"
        );
        assert!(is_smoke_run() || long < MAX_PEAK_KB);
    }
}

fn copy_with_csv(path: &Path) -> csv::Result<()> {
    let mut reader = csv::ReaderBuilder::new().has_headers(false).from_path(path)?;
    let mut writer = csv::Writer::from_writer(io::sink());
    let mut record = csv::ByteRecord::new();
    while reader.read_byte_record(&mut record)? {
        writer.write_byte_record(&record)?;
    }
    Ok(writer.flush()?)
}

/// Pipes a file through `--file`, with its body so many times, and returns the peak memory in kB on
/// Linux.
fn stream([head, body, tail]: [&str; 3], times: usize) -> Option<u64> {
    let mut child = start(ttt().args(["analyze", "--file", "-"]), Stdio::null());
    let mut stdin = child.stdin.take().unwrap();
    for part in [vec![head], vec![body; times], vec![tail]].concat() {
        stdin.write_all(part.as_bytes()).unwrap();
    }
    let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
    drop(stdin);
    assert!(child.wait().unwrap().success());
    status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse().ok()
}

fn checking(criterion: &mut Criterion) {
    let ongoing = positions().filter(|board| board.outcome().is_none());
    let questions: Vec<_> = ongoing.map(|board| format!("{board} {}\n", board.turn())).collect();
    let bare_loop = || {
        let mut bot = start(&mut Command::new(BOT), Stdio::piped());
        let mut stdin = bot.stdin.take().unwrap();
        let mut stdout = BufReader::new(bot.stdout.take().unwrap());
        for question in &questions {
            stdin.write_all(question.as_bytes()).unwrap();
            assert!(stdout.read_line(&mut String::new()).unwrap() > 0);
        }
        drop(stdin);
        bot.wait().unwrap()
    };
    let check = || run(ttt().args(["check", "--all-positions", "--require", "beatable", BOT]), "");
    let mut group = criterion.benchmark_group("bot");
    group.sampling_mode(SamplingMode::Flat).sample_size(20);
    group.bench_function("check", |bencher| bencher.iter(check));
    group.bench_function("loop", |bencher| bencher.iter(bare_loop));
}

fn grading(criterion: &mut Criterion) {
    const CLASS: usize = 8;
    let work = if is_smoke_run() { "1" } else { "1000000" };
    let passes = ["--require", "beatable"];
    let command = format!("'{BOT}' {work} {{}}");
    let sandbox = (!cfg!(target_os = "linux")).then_some("--no-sandbox");
    let mut group = criterion.benchmark_group("class");
    group.sampling_mode(SamplingMode::Flat).sample_size(10);
    group.bench_function("grade", |bencher| {
        bencher.iter(|| {
            run(
                ttt()
                    .args(["grade", "--jobs", "2", "--run", &command])
                    .args(sandbox)
                    .args(passes)
                    .args([BOT; CLASS]),
                "",
            )
        })
    });
    group.bench_function("in-turn", |bencher| {
        bencher.iter(|| {
            (0..CLASS).for_each(|_| run(ttt().arg("check").args(passes).args([BOT, work]), ""))
        })
    });
}

/// Checks the console game, and says how many games that took.
fn check_game(flag: &str, args: &[&str]) -> u64 {
    let report = ttt().args(["check", "--json", flag, GAME]).args(args).output().unwrap();
    let report: serde_json::Value = serde_json::from_slice(&report.stdout).unwrap();
    assert_ne!(report["verdict"], "broken", "a check that ends early would look fast");
    report["games"].as_u64().unwrap()
}

/// A check, beside starting the game as often as the check does.
fn starting(criterion: &mut Criterion, name: &str, flag: &str, args: &[&str]) {
    let mut group = criterion.benchmark_group(name);
    group.sampling_mode(SamplingMode::Flat).sample_size(10);
    group.bench_function("check", |bencher| bencher.iter(|| check_game(flag, args)));
    group.bench_function("starts", |bencher| {
        let games = check_game(flag, args);
        bencher.iter(|| (0..games).for_each(|_| run(&mut Command::new(GAME), "")))
    });
}

fn confining(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("sandbox");
    group.sampling_mode(SamplingMode::Flat).sample_size(20);
    for (name, flags) in [("confined", &[][..]), ("free", &["--no-sandbox"])] {
        let grade = || {
            run(ttt().args(["grade", "--console", "--require", "beatable", GAME]).args(flags), "")
        };
        group.bench_function(name, |bencher| bencher.iter(grade));
    }
}

fn sleeping(criterion: &mut Criterion) {
    /// How many milliseconds the game sleeps before each move. People's games sleep ten times as
    /// long, and a shorter sleep only makes the goal harder to meet.
    const PAUSE: u32 = 100;
    let mut group = criterion.benchmark_group("console");
    group.sampling_mode(SamplingMode::Flat).sample_size(10);
    let sleeps = || {
        let log = tempfile::NamedTempFile::new().unwrap();
        check_game("--console", &[&PAUSE.to_string(), log.path().to_str().unwrap()]);
        u32::try_from(fs::metadata(&log).unwrap().len()).unwrap()
    };
    group.bench_function("sleepy", |bencher| bencher.iter(sleeps));
    // Playing the same games in turn would take at least as long as all their sleeps.
    group.bench_function("sleeps", |bencher| {
        bencher.iter_custom(|runs| {
            (0..runs).map(|_| Duration::from_millis(PAUSE.into()) * sleeps()).sum()
        })
    });
}

/// A correct game for two in Python and in Java, beside the least that a check without shortcuts
/// would do: to start the program once for each game, on every core.
fn languages(criterion: &mut Criterion) {
    const STARTS_TIMED: u32 = 20;
    let folder = tempfile::tempdir().unwrap();
    let python =
        include_str!("../../../docs/bots/game.py").replace("[(0, 4, 8)]", "[(0, 4, 8), (2, 4, 6)]");
    fs::write(folder.path().join("game.py"), python).unwrap();
    let java = include_str!("../../ttt-cli/tests/programs/Noughts.java");
    fs::write(folder.path().join("Noughts.java"), java).unwrap();
    let writes =
        java.replace("/* END */", r#"new java.io.FileWriter("scores").append(result).close();"#);
    fs::write(folder.path().join("Writes.java"), writes).unwrap();
    run(Command::new("javac").arg("Noughts.java").current_dir(&folder), "");
    let cores = std::thread::available_parallelism().unwrap().get().try_into().unwrap_or(u32::MAX);

    for (name, file, [interpreter, program]) in [
        ("python", "game.py", ["python3", "game.py"]),
        ("java", "Noughts.java", ["java", "Noughts"]),
    ] {
        let check_file = |file| {
            let report =
                ttt().args(["check", "--json", file]).current_dir(&folder).output().unwrap();
            let report: serde_json::Value = serde_json::from_slice(&report.stdout).unwrap();
            assert_eq!(report["verdict"], "correct");
            u32::try_from(report["games"].as_u64().unwrap()).unwrap()
        };
        let check = || check_file(file);
        let play =
            || run(Command::new(interpreter).arg(program).current_dir(&folder), "1\n4\n2\n5\n3\n");
        let mut group = criterion.benchmark_group(name);
        group.sampling_mode(SamplingMode::Flat).sample_size(10);
        let games = OnceCell::new();
        group.bench_function("check", |bencher| bencher.iter(|| games.set(check())));
        if name == "java" {
            group.bench_function("writes", |bencher| bencher.iter(|| check_file("Writes.java")));
        }
        group.bench_function("starts", |bencher| {
            let games = *games.get_or_init(check);
            bencher.iter_custom(|runs| {
                let started = Instant::now();
                (0..runs * u64::from(STARTS_TIMED)).for_each(|_| play());
                started.elapsed() * games / (STARTS_TIMED * cores)
            })
        });
    }
}
