//! The full screen, through a real pseudo-terminal.

use std::{os::unix::process::ExitStatusExt, process::Command};

use rustix::process::{Pid, Signal, test_kill_process};

use crate::{
    pty::Terminal,
    run::{Folder, ttt},
};

fn open(folder: &Folder, flags: &str) -> Terminal {
    let mut terminal = Terminal::start(&folder.command(&format!("--tui {flags}")));
    assert!(!terminal.expect("q quit").is_restored());
    terminal
}

#[test]
fn a_game_is_played_saved_and_left_on_the_terminal() {
    let folder = Folder::new();
    let mut game = open(&folder, "-l first-empty --save game.json");
    game.send("\x1b[200~q9\x1b[201~\r").expect("2 O A1").send("\x1b[A ").expect("4 O A2");
    game.send("8").expect("You beat me!").send("n").expect("1 O A1").send("q");
    assert_eq!(game.finish().code(), Some(0));
    assert!(game.is_restored() && game.screen().contents().ends_with("ttt review --first o A1"));
    assert_eq!(folder.ttt("review --json game.json", "").json()["status"], "x-won");
}

#[test]
fn quitting_an_unsaved_game_leaves_a_command_that_goes_on_with_it() {
    let folder = Folder::new();
    let mut game = open(&folder, "-l first-empty --as o");
    game.expect("1 X A1").send("5").expect("3 X A2").send("q").finish();
    let screen = game.screen().contents();
    let (_, flags) = screen.split_once("To go on with it: ttt --tui ").unwrap();
    open(&folder, flags).expect("3 X A2").expect("Your move, as O").expect("first-empty");
}

#[test]
fn the_command_that_goes_on_leaves_out_a_move_that_the_coach_stopped_at_or_names_the_saved_file() {
    let folder = Folder::new();
    let mut game = open(&folder, "-l first-empty --coach --moves 'B2 A1 C1 A2'");
    game.send("2").expect("Wait a moment").send("q").finish();
    assert!(game.screen().contents().contains("--moves \"B2 A1 C1 A2\""));
    let mut game = open(&folder, "-l first-empty");
    game.send("5").expect("2 O A1").send("s").expect("Saved").send("q").finish();
    assert!(
        game.screen().contents().contains("To go on with it: ttt --tui --resume ttt-game-1.json")
    );
}

#[test]
fn the_command_that_goes_on_quotes_the_files_name() {
    let folder = Folder::new();
    let mut game = open(&folder, "-l first-empty --save 'my game.json'");
    game.send("5").expect("2 O A1").send("q").finish();
    assert!(game.screen().contents().contains("--resume 'my game.json'"));
}

#[test]
#[cfg(target_os = "linux")]
fn the_menus_choices_are_remembered_unless_a_flag_chooses_or_the_file_is_damaged() {
    let folder = Folder::new();
    open(&folder, "")
        .send("m")
        .expect("Opponent")
        .send("\x1b[B\r")
        .expect("Level hard")
        .send("q")
        .finish();
    open(&folder, "").expect("Level hard");
    open(&folder, "--coach").expect("Level medium");
    std::fs::write(folder.path("settings/ttt/settings.json"), "{").unwrap();
    open(&folder, "").expect("Level medium");
}

#[test]
#[cfg(target_os = "linux")]
fn the_settings_that_an_earlier_release_wrote_open_whole() {
    let settings = include_str!("../fixtures/settings.json");
    let folder = Folder::new().with("settings/ttt/settings.json", settings);
    let mut game = open(&folder, "");
    game.expect("Level perfect").expect("1 X F6").expect("Your move, as O").send("m");
    game.expect("[11x11]").expect("[5]").expect("off [on]");
}

#[test]
#[cfg(target_os = "linux")]
fn the_first_version_of_the_progress_file_opens_whole() {
    let progress = include_str!("../fixtures/progress-1.json");
    let folder = Folder::new().with("data/ttt/progress.json", progress);
    let mut game = open(&folder, "");
    game.expect("Continue").send("\r").expect("2 O A1").expect("you 1, me 0");
    Terminal::start(&folder.command("learn")).expect("Rule 2: Block").expect("✓ 1");
    Terminal::start(&folder.command("puzzle")).expect("You have solved 1 puzzle.").expect("missed");
    assert_eq!(folder.read("data/ttt/progress.json"), progress);
}

#[test]
#[cfg(target_os = "linux")]
fn a_game_is_continued_even_if_its_terminal_was_closed_but_not_if_a_flag_chooses_another() {
    let folder = Folder::new();
    open(&folder, "-l first-empty").send("5").expect("2 O A1").hang_up();
    open(&folder, "-2").expect("X to move");
    open(&folder, "").expect("Continue").send("\r").expect("2 O A1");
}

#[test]
#[cfg(target_os = "linux")]
fn a_damaged_progress_file_stops_nothing_and_is_left_as_it_is() {
    let folder = Folder::new().with("data/ttt/progress.json", "my essay");
    let mut game = open(&folder, "-l first-empty");
    game.expect("Progress is not being saved").send("5").expect("2 O A1");
    game.send("2").expect("4 O A2").send("8").expect("You beat me!").send("q");
    assert_eq!(game.finish().code(), Some(0));
    assert_eq!(folder.read("data/ttt/progress.json"), "my essay");
}

#[test]
#[cfg(target_os = "linux")]
fn a_game_goes_on_when_there_is_no_room_for_its_progress() {
    let folder = Folder::new();
    let mut command = Command::new("sh");
    command.args(["-c", "ulimit -f 0; exec \"$0\" --tui -2", crate::run::TTT]);
    command.current_dir(folder.path("."));
    let mut game = Terminal::start(&command);
    game.expect("q quit")
        .send("5")
        .expect("Progress is not being saved")
        .send("1")
        .expect("X to move");
    assert_eq!(game.send("q").finish().code(), Some(0));
    assert_eq!(std::fs::read_dir(folder.path("data/ttt")).unwrap().count(), 0);
}

#[test]
fn a_burst_of_input_is_read_to_its_end() {
    let folder = Folder::new();
    let mut game = open(&folder, "-2");
    game.send(&format!("{}5", "\x1b[<35;10;10M".repeat(200))).expect("1 X B2");
}

#[test]
#[cfg(target_os = "linux")]
fn a_terminal_that_goes_ends_the_game_without_a_signal() {
    let folder = Folder::new();
    let mut command = Command::new("sh");
    command
        .args(["-c", "trap '' HUP; exec \"$0\" --tui", crate::run::TTT])
        .current_dir(folder.path("."));
    let mut game = Terminal::start(&command);
    game.expect("q quit");
    assert_eq!(game.hang_up().code(), Some(2));
}

#[test]
fn s_saves_to_a_new_file_and_overwrites_none() {
    let folder = Folder::new().with("ttt-game-1.json", "my essay");
    open(&folder, "-2").send("5s").expect("ttt-game-2.json").send("1q").finish();
    assert_eq!(folder.read("ttt-game-1.json"), "my essay");
    assert_eq!(folder.ttt("review --json ttt-game-2.json", "").json()["moves"][1]["square"], "A1");
}

#[test]
fn a_paste_that_never_ends_can_be_left() {
    let folder = Folder::new();
    assert_eq!(open(&folder, "-2").send("\x1b[200~text\x03").finish().code(), Some(0));
}

#[test]
fn it_needs_a_terminal() {
    ttt("--tui", "").assert_refused("terminal");
}

#[test]
fn keys_answer_while_a_bot_hangs_and_no_way_out_leaves_anything_behind() {
    for signal in [None, Some(Signal::TERM), Some(Signal::HUP)] {
        let folder = Folder::new().with("ids", "");
        let mut game = open(&folder, "--bot 'test-bot hang ids'");
        game.send("5").expect("Thinking").send("?").expect("This help");
        while folder.read("ids").is_empty() {
            std::thread::yield_now();
        }
        match signal {
            Some(signal) => {
                assert_eq!(game.signal(signal).finish().signal(), Some(signal.as_raw()))
            }
            None => assert_eq!(game.send("\x03").finish().code(), Some(0)),
        }
        assert!(game.is_restored());
        let child = folder.read("ids").split(' ').nth(1).unwrap().parse().unwrap();
        assert!(
            !cfg!(target_os = "linux") || test_kill_process(Pid::from_raw(child).unwrap()).is_err()
        );
    }
}

#[test]
fn a_bot_is_asked_again_after_a_question_that_was_called_off() {
    let slow = "read first; echo asked > first; cat gate; echo A1; read second; echo C3; read end";
    let folder = Folder::new().with("bot.sh", slow).with("first", "");
    assert!(Command::new("mkfifo").arg(folder.path("gate")).status().unwrap().success());
    let mut game = open(&folder, "--bot 'sh bot.sh'");
    game.send("5").expect("Thinking");
    while folder.read("first").is_empty() {
        std::thread::yield_now();
    }
    game.send("u").expect("Your move").send("2").expect("1 X B1");
    std::fs::write(folder.path("gate"), "").unwrap();
    game.expect("2 O C3");
}

#[test]
fn a_bots_fault_is_shown_and_the_moves_are_kept() {
    let folder = Folder::new();
    let mut game = open(&folder, "--bot 'test-bot chatty'");
    assert_eq!(game.send("5").expect("The bot is broken").send("q").finish().code(), Some(1));
    assert!(game.screen().contents().contains("ttt review B2"));
}

#[test]
fn a_bots_fault_is_still_reported_after_the_move_is_taken_back() {
    let folder = Folder::new();
    let mut game = open(&folder, "--bot 'test-bot chatty'");
    game.send("5").expect("The bot is broken").send("u").expect("Your move");
    assert_eq!(game.send("q").finish().code(), Some(1));
    assert!(game.screen().contents().contains("Let me think"));
}

#[test]
fn a_new_game_is_not_saved_with_the_first_player_of_the_one_that_was_resumed() {
    let folder = Folder::new();
    folder.ttt("-2 --first o --save old.json", "quit\n");
    open(&folder, "--resume old.json").send("n5s").expect("ttt-game-1.json").send("q").finish();
    assert_eq!(folder.ttt("review --json ttt-game-1.json", "").json()["moves"][0]["mark"], "X");
}

#[test]
fn a_failed_save_is_shown_and_the_moves_are_kept() {
    let folder = Folder::new();
    let mut game = open(&folder, "-2 --save game.json");
    let folder = folder.with("game.json", "my essay");
    game.send("5").expect("cannot save").send("1n").expect("could not be saved");
    assert!(!game.send("y").expect("O to move").screen().contents().contains("keeps"));
    assert_eq!(game.send("q").finish().code(), Some(2));
    assert!(game.screen().contents().contains("ttt review B2 A1"));
    assert_eq!(folder.read("game.json"), "my essay");
}
