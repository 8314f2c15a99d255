//! Both ends of the Gomocup protocol.

use crate::run::{Folder, Run, TTT, is_installed, ttt};

/// The first word of each answer to these commands, which are joined by semicolons.
fn answers(commands: &str) -> Vec<String> {
    let run = Folder::new()
        .pipe("gomocup", format!("INFO timeout_turn 0;{commands};").replace(';', "\r\n"));
    assert_eq!((run.code, &*run.err), (0, ""));
    run.out.lines().map(|line| line.split(' ').next().unwrap().to_owned()).collect()
}

#[test]
fn the_engine_wins_and_blocks_even_with_no_time() {
    let board = |owners: [u8; 2]| {
        let marks =
            (0..4).map(|at| format!("{},14,{};{},0,{};", 11 + at, owners[0], 2 * at, owners[1]));
        format!("BOARD;{}DONE", marks.collect::<String>())
    };
    assert_eq!(
        answers(&format!("START 15;{};RESTART;{}", board([1, 2]), board([2, 1]))),
        ["OK", "10,14", "OK", "10,14"]
    );
}

#[test]
fn the_engine_plays_on_a_rectangle_and_takes_moves_back() {
    let answers =
        answers("rectstart 9,11;TURN 8,10;TAKEBACK 8,10;TAKEBACK 8,10;TURN 10,8;END;ABOUT");
    assert!(answers[0] == "OK" && answers[1].contains(','), "{answers:?}");
    assert_eq!(answers[2..], ["OK", "ERROR", "ERROR"]);
}

#[test]
fn the_engine_answers_each_bad_line_and_goes_on() {
    let long = "x".repeat(100_000);
    let lines = [
        "START 20",
        "START 4",
        "START",
        "RECTSTART 9",
        "TURN 9,0",
        "TURN -1,0",
        "TURN 1",
        "INFO time_left soon",
        "BOARD;1,1,3;DONE",
        "BOARD;1,1,1;1,1,2;DONE",
        "BOARD;1,1,1;DONE",
        "INFO rule 4;BEGIN;INFO rule 0",
        "DONE",
        "\x1b[A",
        &long,
    ];
    let games = lines.map(|bad| format!("RESTART;{bad};INFO folder C:\\;;BEGIN")).join(";");
    let said = answers(&format!("START 9;{games}")).join(" ").replace("UNKNOWN", "ERROR");
    assert_eq!(said, format!("OK{}", " OK ERROR 4,4".repeat(lines.len())));
    assert_eq!(answers("BEGIN;RESTART;TURN 1,1"), ["ERROR"; 3]);
}

#[test]
fn the_two_ends_agree() {
    let engine = shlex::try_join([TTT, "gomocup"]).unwrap();
    let engine = shlex::try_quote(&engine).unwrap();
    for flags in ["", "--board 9x12 --opening 3 --first o"] {
        let run = ttt(
            &format!(
                "match --json --protocol gomocup --think 0.001 --games 4 {flags} first-empty {engine}"
            ),
            "",
        );
        assert_eq!(run.json()["share"], 0.0, "{run}");
    }
}

#[test]
fn an_engine_is_not_asked_to_play_other_rules() {
    for flags in ["--line 4", "--board 4", "--misere", "--ultimate"] {
        ttt(&format!("match --protocol gomocup {flags} easy engine"), "")
            .assert_refused("only five in a row");
    }
}

/// Plays an engine that runs this Python for each request for a move, in which `free` is an empty square.
fn against(answer: &str, flags: &str) -> Run {
    let engine = format!(
        "import sys
taken = set()
for line in sys.stdin:
    word, _, rest = line.strip().partition(' ')
    taken.add(rest or word[:-2])
    free = next(f'{{x}},{{y}}' for y in range(9) for x in range(9) if f'{{x}},{{y}}' not in taken)
    if word == 'START': print('ok' if rest == '15' else 'ERROR too small', flush=True)
    elif word == 'RESTART': print('UNKNOWN', flush=True)
    elif word == 'PLAY': print(rest, flush=True)
    elif word in ('BEGIN', 'TURN', 'DONE'):
        taken.add(free)
        {answer}
        sys.stdout.flush()
"
    );
    Folder::new()
        .with("engine.py", engine)
        .ttt(&format!("match --protocol gomocup --games 3 {flags} hard 'python3 engine.py'"), "")
}

#[test]
fn an_engine_may_make_remarks_suggest_moves_and_lack_restart() {
    if is_installed("python3") {
        let run = against(
            "print('debug ' + 'x' * 99999, '', 'MESSAGE 1,1', 'SUGGEST ' + free, sep='\\r\\n')",
            "--opening 2",
        );
        assert!(run.code == 0 && run.out.contains("hard took 100.0%"), "{run}");
    }
}

#[test]
fn an_engine_that_misses_a_command_is_given_the_whole_game() {
    if is_installed("python3") {
        let run = against("print('ERROR what?' if word == 'TURN' else free)", "");
        assert!(run.code == 0 && run.out.contains("hard took 100.0%"), "{run}");
    }
}

#[test]
fn an_engine_that_fails_gets_a_message_that_says_how() {
    if is_installed("python3") {
        for (answer, flags, message) in [
            ("print('0,0')", "", "answered `0,0`, but A1 is taken"),
            ("print('15,0')", "", "which is off the board"),
            ("print('H8')", "", "which is not a square"),
            ("sys.exit(3)", "", "ended without an answer"),
            ("while True: print('MESSAGE thinking')", "--timeout 2", "no answer in time"),
        ] {
            let run = against(answer, flags);
            assert!(run.code == 1 && run.out.contains(message), "{run}");
        }
        against("pass", "--board 9").assert_refused("answered `START 9` with `ERROR too small`");
    }
}
