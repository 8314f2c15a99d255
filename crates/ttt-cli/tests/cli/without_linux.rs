//! What is said of a program that can only be checked on Linux.

use crate::run::{Folder, is_installed};

const WAY_TO_LINUX: &str = if cfg!(windows) { "--install" } else { "container" };

#[test]
fn a_refusal_says_how_to_get_linux() {
    let folder = Folder::new().with_starters();
    for args in ["check game.py", "grade game.py", "check --two-players python3 game.py"] {
        folder.ttt(args, "").assert_refused(WAY_TO_LINUX);
    }
}

#[test]
fn without_the_sandbox_a_bot_gets_a_verdict_and_a_game_gets_none() {
    if is_installed("python3") {
        let folder = Folder::new().with_starters();
        assert_eq!(
            folder.ttt("check --json --no-sandbox bot.py", "").json()["verdict"],
            "beatable"
        );
        let game = folder.ttt("check --no-sandbox game.py", "");
        game.assert_refused("can only be checked on Linux");
        game.assert_refused(WAY_TO_LINUX);
    }
}
