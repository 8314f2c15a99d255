//! Runs every `console` block in the manual, and redraws its picture.

use std::{
    env::{self, consts::EXE_SUFFIX},
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
    process::Stdio,
};

use crate::run::{Folder, test_bot, ttt};

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// What a command prints on both streams, given what the transcript shows after each prompt.
fn replay(folder: &Folder, args: &str, shown: &str) -> String {
    let prompts = [" move: ", "input for X: ", "input for O: "];
    let typed =
        shown.lines().filter_map(|line| prompts.iter().find_map(|prompt| line.split_once(prompt)));
    let typed: String = typed.flat_map(|(_, text)| [text, "\n"]).collect();

    let (reader, writer) = io::pipe().unwrap();
    let errors = writer.try_clone().unwrap();
    let mut child =
        folder.command(args).stdin(Stdio::piped()).stdout(writer).stderr(errors).spawn().unwrap();
    child.stdin.take().unwrap().write_all(typed.as_bytes()).unwrap();
    let printed = io::read_to_string(reader).unwrap();
    child.wait().unwrap();
    printed
}

/// Whether `text` is `pattern`, with each `[..]` standing for some text within a line.
fn matches(pattern: &str, text: &str) -> bool {
    let Some((start, rest)) = pattern.split_once("[..]") else { return pattern == text };
    text.strip_prefix(start).is_some_and(|text| {
        let mut ends = text.char_indices().take_while(|&(_, character)| character != '\n');
        ends.any(|(at, _)| matches(rest, &text[at..]))
    })
}

#[test]
fn every_transcript_is_what_the_program_prints() {
    let docs = fs::read_dir(root().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = docs.chain(["README.md", "crates/ttt-cli/README.md"].map(|name| root().join(name)));
    // The tests need only Rust, so the test bot stands in for Python and makes the same moves.
    let mut folder = Folder::new();
    fs::create_dir(folder.path("bin")).unwrap();
    fs::hard_link(test_bot(), folder.path(&format!("bin/python3{EXE_SUFFIX}"))).unwrap();

    let mut replayed = 0;
    for page in pages.filter(|page| page.extension().is_some_and(|extension| extension == "md")) {
        let text = fs::read_to_string(&page).unwrap();
        let blocks =
            text.split("```console\n").skip(1).map(|rest| rest.split_once("```").unwrap().0);
        for (command, shown) in blocks
            .flat_map(|block| block.split("$ ").skip(1))
            .filter_map(|run| run.split_once('\n'))
        {
            if let Some(name) = command.strip_prefix("cat ") {
                folder = folder.with(name, shown);
                continue;
            }
            let printed = replay(&folder, command.strip_prefix("ttt ").unwrap(), shown);
            assert!(matches(shown, &printed), "{}: `{command}` prints\n{printed}", page.display());
            replayed += 1;
        }
    }
    assert!(replayed > 10);
}

#[test]
fn the_picture_is_drawn_from_real_output() {
    let game = ttt("--color always --level first-empty", "B2 A3 C1").out;
    let drawn = anstyle_svg::Term::new()
        .palette(anstyle_svg::WIN10_CONSOLE)
        .min_width_px(500)
        .render_svg(&game);
    let path = root().join("docs/game.svg");
    if env::var("INSTA_UPDATE").is_ok_and(|mode| mode == "always") {
        fs::write(&path, &drawn).unwrap();
    }
    assert_eq!(fs::read_to_string(path).unwrap(), drawn);
}
