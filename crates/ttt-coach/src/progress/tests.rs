use std::{fs, path::Path, thread};

use ttt_ai::Value;

use super::*;

fn open(folder: &Path) -> ProgressFile {
    ProgressFile::open(folder.join("progress.json"))
}

#[test]
fn copies_that_write_at_once_lose_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let win = |progress: &mut Progress| {
        progress.results_mut(Variant::CLASSIC, Level::Easy).add(Value::Win)
    };
    thread::scope(|scope| {
        for _ in 0..2 {
            scope.spawn(|| {
                let mut file = open(folder.path());
                (0..10).for_each(|_| file.update(win));
            });
        }
    });
    let file = open(folder.path());
    assert_eq!(file.get().results(Variant::CLASSIC, Level::Easy).unwrap().count(Value::Win), 20);
}

#[test]
fn a_file_that_cannot_be_read_whole_is_left_as_it_is_and_its_progress_is_held() {
    let good = serde_json::to_string(&Progress::default()).unwrap();
    let impossible = r#""missed_wins":[{"rules":{"width":3,"height":3},"position":"XXX"}]"#;
    let illegal = r#""unfinished":[{"version":1,"rules":{"width":3,"height":3},"opponent":{"kind":"person"},"labels":false,"letters":"columns","moves":["A1","A1"]}]"#;
    for (text, cause) in [
        (String::new(), "damaged"),
        (good[..20].to_owned(), "damaged"),
        (good.replace('{', r#"{"stars":3,"#), "unknown field `stars`"),
        (good.replace(r#""missed_wins":[]"#, impossible), "damaged"),
        (good.replace(r#""unfinished":[]"#, illegal), "move 2 is illegal"),
        (r#"{"version":2}"#.to_owned(), "from a newer ttt"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("progress.json"), &text).unwrap();
        let mut file = open(folder.path());
        assert!(file.warning().unwrap().contains(cause));
        file.update(|progress| progress.pass_lesson(1));
        assert!(file.get().has_passed(1) && file.warning().is_some());
        assert_eq!(fs::read_to_string(folder.path().join("progress.json")).unwrap(), text);
    }
}

#[test]
fn what_could_not_be_written_is_written_once_it_can_be() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("progress.json");
    let mut file = open(folder.path());
    file.update(|progress| progress.pass_lesson(1));
    let writable = fs::metadata(&path).unwrap().permissions();
    let mut read_only = writable.clone();
    read_only.set_readonly(true);
    fs::set_permissions(&path, read_only).unwrap();
    file.update(|progress| progress.pass_lesson(2));
    assert!(
        file.warning().unwrap().contains("read-only") && !open(folder.path()).get().has_passed(2)
    );
    fs::set_permissions(&path, writable).unwrap();
    file.update(|progress| progress.pass_lesson(3));
    assert_eq!((file.warning(), &open(folder.path()).get().lessons), (None, &[1, 2, 3].into()));
}

#[test]
fn one_copy_leaves_the_unfinished_game_of_another_alone() {
    let game = |square: &str| {
        let text = format!(
            r#"{{"version":1,"rules":{{"width":3,"height":3}},"opponent":{{"kind":"person"}},"labels":false,"letters":"columns","moves":["{square}"]}}"#
        );
        serde_json::from_str::<SavedGame>(&text).unwrap()
    };
    let mut progress = Progress::default();
    progress.replace_unfinished(None, Some(&game("A1")));
    progress.replace_unfinished(None, Some(&game("B2")));
    progress.replace_unfinished(Some(&game("B2")), None);
    assert!(progress.unfinished == [game("A1")]);
}
