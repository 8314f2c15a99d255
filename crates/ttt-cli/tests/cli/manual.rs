//! Runs every `console` block in the manual.

use std::fs;

use snapbox::{Assert, Data, cmd::Command};

use crate::run::{Folder, is_installed, root};

const NO_SANDBOX: &str = "error: this system has no sandbox";

/// What a transcript shows after each prompt.
fn typed(shown: &str) -> String {
    let prompts = [" move: ", "input for X: ", "input for O: "];
    let typed =
        shown.lines().filter_map(|line| prompts.iter().find_map(|prompt| line.split_once(prompt)));
    typed.flat_map(|(_, text)| [text, "\n"]).collect()
}

/// Each command in a page's `console` blocks, with what is shown under it.
fn transcripts(page: &str) -> impl Iterator<Item = (&str, &str)> {
    let blocks = page.split("```console\n").skip(1).map(|rest| rest.split_once("```").unwrap().0);
    blocks.flat_map(|block| block.split("$ ").skip(1)).filter_map(|run| run.split_once('\n'))
}

#[test]
fn every_transcript_is_what_the_program_prints() {
    let docs = fs::read_dir(root().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = docs.chain(["README.md", "crates/ttt-cli/README.md"].map(|name| root().join(name)));
    let mut folder = Folder::new().with_starters();
    let has_python = is_installed("python3");
    let mut replayed = 0;
    for page in pages.filter(|page| page.extension().is_some_and(|extension| extension == "md")) {
        for (command, shown) in transcripts(&fs::read_to_string(&page).unwrap()) {
            if let Some(name) = command.strip_prefix("cat ") {
                folder = folder.with(name, shown);
            } else if has_python || !command.contains(".py") {
                println!("{}: {command}", page.display());
                let run = Command::from_std(folder.command(command.strip_prefix("ttt ").unwrap()))
                    .with_assert(Assert::new().normalize_paths(false))
                    .stdin(typed(shown))
                    .stderr_to_stdout()
                    .assert();
                let is_refused = run.get_output().stdout.starts_with(NO_SANDBOX.as_bytes());
                if cfg!(target_os = "linux") || !is_refused {
                    run.stdout_eq(Data::text(shown));
                    replayed += 1;
                }
            }
        }
    }
    assert!(replayed > if has_python { 8 } else { 6 });
}
