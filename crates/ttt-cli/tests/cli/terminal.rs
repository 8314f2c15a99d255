//! What only happens on a terminal.

use rexpect::session::{PtySession, spawn_command};

use crate::run::Folder;

fn start(folder: &Folder, args: &str) -> PtySession {
    spawn_command(folder.command(args), Some(30_000)).unwrap()
}

#[test]
fn a_game_has_a_first_line_of_help_colour_no_echo_and_a_review_command() {
    let folder = Folder::new();
    let mut game = start(&folder, "-l first-empty");
    assert!(game.exp_string("Welcome").unwrap().starts_with("\x1b[2mSquares are A1 to C3"));
    for square in ["a1", "b1", "c1"] {
        // This terminal does not echo, so the move could only come back from the program.
        assert!(!game.exp_string(" move: ").unwrap().contains("a1"));
        game.send_line(square).unwrap();
    }
    assert!(game.exp_string("You beat me!").unwrap().contains("\x1b[7m"));
    assert!(game.exp_eof().unwrap().contains("ttt review A1 A2 B1 A3 C1"));
}

#[test]
fn no_color_is_honoured() {
    let folder = Folder::new();
    let mut command = folder.command("analyze X../.../...");
    command.env("NO_COLOR", "1");
    let printed = spawn_command(command, Some(30_000)).unwrap().exp_eof().unwrap();
    assert!(printed.contains("draw") && !printed.contains('\x1b'));
}

#[test]
fn long_work_shows_progress_and_a_silent_bot_is_waited_for_aloud() {
    let folder = Folder::new();
    let mut solving = start(&folder, "solve --board 11");
    solving.exp_string("Searching: ").unwrap();
    drop(solving);
    let mut checking = start(&folder, "check test-bot unflushed");
    checking
        .exp_string("Waiting up to 30 s for test-bot unflushed to answer `.../.../... X`")
        .unwrap();
}
