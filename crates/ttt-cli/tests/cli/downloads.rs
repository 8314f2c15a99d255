//! `grade --class`, on a class as it is downloaded.

use std::{
    fs,
    io::{Cursor, Write},
};

use serde_json::Value;
use zip::{ZipWriter, write::SimpleFileOptions};

use crate::{
    run::{Folder, Run},
    verdicts::{COMPUTER, WRONG_WINNER, c_game, outcome},
};

fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in files {
        archive.start_file(*name, SimpleFileOptions::default()).unwrap();
        archive.write_all(content).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// Changes the bytes at this distance from the start of the first file's entry in the index.
fn altered(mut archive: Vec<u8>, offset: usize, bytes: &[u8]) -> Vec<u8> {
    let start = archive.windows(4).position(|window| window == b"PK\x01\x02").unwrap() + offset;
    archive[start..start + bytes.len()].copy_from_slice(bytes);
    archive
}

fn rows(run: &Run) -> Vec<String> {
    let rows = run.out.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    rows.map(|row| format!("{} {} {}", row["student"], row["id"], outcome(&row)).replace('"', ""))
        .collect()
}

fn wrong_winner() -> Vec<u8> {
    c_game(&[WRONG_WINNER]).into_bytes()
}

#[test]
fn canvas_files_are_sorted_into_students_and_get_their_names_back() {
    let work =
        zipped(&[("work\\game.c", c_game(&[COMPUTER]).as_bytes()), ("__MACOSX/game.c", b"\0")]);
    let class = zipped(&[
        ("zed_LATE_7_90_work.zip", &work),
        ("ann_8_91_game-1.c", b"#include \"rules.h\"\n"),
        ("ann_8_92_rules-2.h", &wrong_winner()),
        ("bob_9_text.html", b"Sorry"),
    ]);
    let run = Folder::new().with("all.zip", class).ttt("grade --json --class all.zip", "");
    assert_eq!(
        rows(&run),
        ["ann 8 broken wrong-result", "bob 9 unchecked", "zed 7 perfect"],
        "{run}"
    );
}

#[test]
fn moodle_gets_feedback_in_its_own_folders_and_other_homework_does_no_harm() {
    let homework = br#"#include <stdio.h>
        int main(void) { int age; puts("Age?"); scanf("%d", &age); puts("Thanks"); }"#;
    let class = zipped(&[
        ("hw/Ann É_11_assignsubmission_file_/game.c", &wrong_winner()),
        ("hw/Ann É_11_assignsubmission_file_/game (1).c", &wrong_winner()),
        ("hw/Ann É_11_assignsubmission_file_/age.c", homework),
        ("hw/Bob_12_assignsubmission_file/notes.pdf", b"%PDF"),
    ]);
    let folder = Folder::new().with("all.zip", class);
    let run = folder.ttt("grade --reports out --class all.zip", "");
    let expected = "student  id  verdict    kind         fault         failed\n\
        Ann É    11  broken     two-players  wrong-result  result\n\
        Bob      12  unchecked\n\n\
        2 students: 1 broken and 1 unchecked.\n\
        Left to check by hand:\n  Bob: it holds no program in a language that ttt knows\n";
    assert_eq!(run.out, expected);
    assert!(
        folder
            .read("out/Ann É_11_assignsubmission_file_/report.txt")
            .starts_with("broken: Ann É's program ")
    );
    assert!(folder.read("out/Bob_12_assignsubmission_file/report.txt").starts_with("unchecked"));
}

#[test]
fn two_versions_of_a_game_that_disagree_get_no_verdict() {
    let careless = c_game(&[("SETUP", "machine = 'O', careless = 1")]);
    let class = zipped(&[
        ("ann/old.c", &wrong_winner()),
        ("ann/new.c", careless.as_bytes()),
        ("bob/a.txt", b""),
    ]);
    let run = Folder::new().with("all.zip", class).ttt("grade --class all.zip", "");
    assert!(run.out.contains("ann: it holds more than one program"), "{run}");
}

#[test]
fn a_bad_archive_is_refused_and_within_a_class_costs_only_its_own_row() {
    let plain = || zipped(&[("game.c", b"int main(")]);
    let nested = (0..3).fold(plain(), |inner, _| zipped(&[("inner.zip", &inner)]));
    let bad = [
        ("encrypted", altered(plain(), 8, &[1])),
        ("damaged", altered(plain(), 16, &[0; 4])),
        ("damaged", altered(plain(), 24, &[2, 0, 0, 0])),
        ("damaged", plain()[..40].to_vec()),
        ("too large", altered(plain(), 24, &[0, 0, 0, 0xF0])),
        ("nested", nested),
    ];
    for (cause, archive) in bad {
        let folder =
            Folder::new().with("all.zip", zipped(&[("ann.zip", &archive), ("bob.zip", &plain())]));
        let run = folder.ttt("grade --json --class all.zip", "");
        assert_eq!(rows(&run), ["ann.zip  unchecked", "bob.zip  broken compile"], "{run}");
        assert!(run.out.contains(cause), "{run}");
    }
    let folder = Folder::new().with("cut.zip", &plain()[..40]);
    folder.ttt("grade --class cut.zip", "").assert_refused("damaged");
}

#[test]
fn a_bad_entry_of_the_download_costs_only_its_students_row() {
    let long = format!("cat/{}.txt", "字".repeat(100));
    let class = zipped(&[
        ("ann/game.c", b"int main("),
        ("bob/game.c", b"int main("),
        ("bob/gamE.c", b"int main(void"),
        (&long, b""),
        ("cat/game.c", b"int main("),
    ]);
    let mut class = altered(class, 16, &[0; 4]);
    while let Some(at) = class.windows(4).position(|window| window == b"gamE") {
        class[at + 3] = b'e';
    }
    let run = Folder::new().with("all.zip", class).ttt("grade --json --class all.zip", "");
    assert_eq!(rows(&run), ["ann  unchecked", "bob  unchecked", "cat  broken compile"], "{run}");
    assert!(
        run.out.contains("damaged") && run.out.contains("two different files are called game.c")
    );
}

#[test]
fn every_name_gets_a_row_but_litter_gets_none() {
    let names = [".ann/a.c", ".bob.c", "Cat/a.c", "build/a.c", "cat/a.c", "/target/a.c"];
    let litter = [".DS_Store", "._build", ".git/HEAD", "__MACOSX/cat/._a.c"];
    let files: Vec<_> =
        names.iter().chain(&litter).map(|&name| (name, &b"int main("[..])).collect();
    let run = Folder::new().with("all.zip", zipped(&files)).ttt("grade --json --class all.zip", "");
    let expected = [".ann", ".bob.c", "build", "Cat", "cat", "target"];
    assert_eq!(rows(&run), expected.map(|name| format!("{name}  broken compile")), "{run}");
}

#[test]
fn a_file_of_answers_only_begins_a_game_and_chooses_no_level() {
    let setup = r#"machine = 'O', careless = 1; while (ask("Password: ") != '$') {} int is_easy = ask("1. Easy  2. Hard ") == '1'"#;
    let game = c_game(&[("SETUP", setup), ("THINK", "if (is_easy) abort()")]);
    let class =
        zipped(&[("ann_1_8_game.c", game.as_bytes()), ("ann_1_9_game.c.answers", b"$\n2\n")]);
    let folder = Folder::new().with("all.zip", class);
    let run = folder.ttt("grade --class all.zip", "");
    assert!(run.out.contains("crash") && run.out.contains("from its .answers file"), "{run}");
    let run = folder.ttt("grade --json --answer $ --answer 2 --class all.zip", "");
    assert_eq!((&*outcome(&run.json()), &run.json()["answers_file"]), ("beatable", &false.into()));
}

#[test]
fn a_student_who_gets_no_points_is_left_to_check_by_hand() {
    let folder = Folder::new().with("all/ann.c", "int main( {");
    let summary = |flags| folder.ttt(&format!("grade {flags} --class all"), "").out;
    assert!(summary("--points wins=4").contains("ann.c: it has no points"));
    assert!(summary("--points builds=1").contains("Nothing is left"));
}

#[test]
fn nothing_is_unpacked_outside_the_temporary_folder_and_nothing_is_left() {
    let folder = Folder::new();
    let outside = folder.path("absolute.txt").display().to_string();
    let class = zipped(&[
        ("../up.txt", b""),
        (&outside, b""),
        ("bob.txt", b""),
        ("ann/../bob.txt/a.c", b""),
    ]);
    let folder = folder.with("all.zip", class);
    fs::create_dir(folder.path("tmp")).unwrap();
    let output =
        folder.command("grade --class all.zip").env("TMPDIR", folder.path("tmp")).output().unwrap();
    assert!(String::from_utf8_lossy(&output.stdout).contains("4 students: 4 unchecked."));
    assert_eq!([".", "tmp"].map(|name| fs::read_dir(folder.path(name)).unwrap().count()), [2, 0]);
}

#[test]
fn a_game_that_does_not_compile_is_not_passed_over_for_an_older_one() {
    let (old, new) = (c_game(&[WRONG_WINNER]), c_game(&[("SETUP", "(")]));
    let class = zipped(&[
        ("ann/old.c", old.as_bytes()),
        ("ann/game.c", new.as_bytes()),
        ("bob/game.c", old.as_bytes()),
        ("bob/scratch.c", b"int main("),
    ]);
    let run = Folder::new().with("all.zip", class).ttt("grade --json --class all.zip", "");
    assert_eq!(rows(&run), ["ann  unchecked", "bob  broken wrong-result"], "{run}");
}

#[test]
fn no_student_is_lost_to_a_name_that_looks_like_canvas_or_to_a_link() {
    let folder = Folder::new().with("hw_2026_10_ann.txt", "").with("hw_2026_10_bob.txt", "");
    std::os::unix::fs::symlink("hw_2026_10_ann.txt", folder.path("cat.c")).unwrap();
    let run = folder.ttt("grade --class .", "");
    assert!(run.out.contains("3 students") && run.out.contains("cat.c is a link"), "{run}");
}

#[test]
fn a_class_is_found_within_its_wrappers_and_an_empty_folder_gets_a_row() {
    let inner =
        zipped(&[("hw/ann/a.c", b"int main("), ("hw/bob/.git/HEAD", b""), ("README.txt", b"")]);
    let folder = Folder::new().with("all.zip", zipped(&[("submissions.zip", &inner)]));
    let run = folder.ttt("grade --json --class all.zip", "");
    assert_eq!(rows(&run), ["ann  broken compile", "bob  unchecked"], "{run}");
}

#[test]
fn the_report_names_the_file_that_was_chosen_and_the_reports_are_no_student() {
    let folder = Folder::new()
        .with("class/ann/game.c", wrong_winner())
        .with("class/ann/hello.c", "int main(void) { return 0; }")
        .with("class/bob/notes.txt", "Sorry")
        .with("class/reports/old.txt", "");
    let run = folder.ttt("grade --json --class class --reports class/reports", "");
    assert_eq!(rows(&run), ["ann  broken wrong-result", "bob  unchecked"]);
    assert!(folder.read("class/reports/ann.txt").contains("game.c was checked"));
}
