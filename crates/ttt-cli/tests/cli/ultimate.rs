//! Ultimate, in each command.

use insta::assert_snapshot;

use crate::run::{Folder, is_installed, ttt};

/// Written by version 3 of the format. It must open for ever, and never be edited.
const VERSION_3: &str = include_str!("../fixtures/version-3.json");

#[test]
fn a_digit_is_a_cell_of_the_board_in_play_and_any_other_board_is_refused() {
    assert_snapshot!(ttt("-2 --ultimate", "5 E4 A1 E2 5 E5 E5 8 5 E6 quit"));
}

#[test]
fn a_version_3_file_opens_whole_and_is_what_is_saved() {
    let folder = Folder::new().with("old.json", VERSION_3);
    folder.ttt("-2 --most-boards --first o --save new.json", "E5 1 9 quit");
    assert_eq!(folder.read("new.json"), VERSION_3);
    let review = folder.ttt("review --json --time 0.01 old.json", "").json();
    assert_eq!(
        (&review["rules"]["most_boards"], &review["moves"][2]["square"]),
        (&true.into(), &"C3".into())
    );
    folder.ttt("--resume old.json --board 9", "").assert_refused("other rules");
}

#[test]
fn a_position_shows_by_itself_that_it_is_ultimate() {
    let position = format!("X........{}@1", "/.........".repeat(8));
    let labels = ttt(&format!("analyze --json --time 0.05 {position}"), "").json();
    assert_eq!(
        (labels["position"].as_str(), labels["moves"].as_array().unwrap().len()),
        (Some(&*position), 8)
    );
    ttt(&format!("analyze --misere {position}"), "").assert_refused("--misere");
    ttt(&format!("solve {}", position.replace("@1", "@2")), "").assert_refused("impossible");
}

#[test]
fn what_does_not_fit_ultimate_is_refused() {
    for (args, cause) in [
        ("check --ultimate hard", "ttt match"),
        ("positions --ultimate", "ttt match"),
        ("--board 5 match --ultimate easy easy", "--board"),
        ("match --protocol codingame --opening 2 easy bot", "--opening"),
        ("review --ultimate E5 A1", "A1 is not on the centre board"),
    ] {
        ttt(args, "").assert_refused(cause);
    }
}

#[test]
fn a_bot_is_sent_its_legal_moves_and_a_codingame_bot_starts_each_game_afresh() {
    if !is_installed("python3") {
        return;
    }
    let ours = "import sys\nfor line in sys.stdin: print(line.split()[-1], flush=True)";
    let theirs = "seen = set()\nwhile True:\n seen.add(input())\n moves = [input() for _ in range(int(input()))]\n \
        assert not seen & set(moves)\n seen.add(moves[0])\n print(moves[0], 'hello', flush=True)";
    let folder = Folder::new().with("ours.py", ours).with("theirs.py", theirs);
    for args in
        ["--ultimate hard 'python3 ours.py'", "--protocol codingame hard 'python3 theirs.py'"]
    {
        assert_eq!(
            folder.ttt(&format!("match --json --seed 1 --games 4 {args}"), "").json()["share"],
            1.0
        );
    }
}

#[test]
#[cfg(unix)]
fn a_codingame_bot_that_fails_gets_a_clear_report() {
    for (script, seconds, words) in [
        ("read last; echo 0 0; sleep 60", 30.0, "A1 is not on the"),
        ("read last; echo pass; sleep 60", 30.0, "unreadable"),
        ("exit 3", 30.0, "crash"),
        ("sleep 60", 0.2, "timeout"),
    ] {
        let folder = Folder::new().with("bot.sh", script);
        let run = folder
            .ttt(&format!("--protocol codingame --timeout {seconds} --bot 'sh bot.sh'"), "E5");
        assert!(run.code == 1 && run.out.contains(words), "{run}");
    }
}
