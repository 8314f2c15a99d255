//! Matches from openings, and with several jobs.

use crate::run::{Folder, ttt};

#[test]
fn each_pair_of_games_has_its_own_opening_and_jobs_change_nothing() {
    let folder = Folder::new();
    for jobs in [1, 3] {
        let args = format!(
            "match --seed 1 --board 4 --games 7 --opening 3 --jobs {jobs} --record {jobs}.csv hard easy"
        );
        assert_eq!(folder.ttt(&args, "").code, 0);
    }
    let record = folder.read("1.csv");
    assert_eq!(record, folder.read("3.csv"));
    let openings: Vec<_> =
        record.lines().skip(1).map(|row| &row.split(',').nth(2).unwrap()[..8]).collect();
    assert_eq!(openings.chunk_by(PartialEq::eq).map(<[_]>::len).collect::<Vec<_>>(), [2, 2, 2, 1]);
}

#[test]
fn an_opening_that_leaves_no_game_is_refused() {
    ttt("match --opening 9 easy easy", "").assert_refused("--opening 9");
}

#[test]
fn a_level_varies_its_games_on_a_large_board() {
    let folder = Folder::new();
    folder.ttt("match --seed 1 --board 9 --games 20 --record games.csv medium medium", "");
    assert!(folder.read("games.csv").lines().collect::<std::collections::HashSet<_>>().len() > 18);
}

#[test]
fn a_game_that_can_only_be_drawn_ends_when_you_like() {
    let moves = "1\n2\n3\n4\n7\n5\n8\n6\n10\n9\n12\n11\n14\n13\n16\n\n";
    let run = Folder::new().pipe("-2 --board 4", moves);
    assert!(
        run.code == 0 && run.out.contains("No line can be made") && run.out.ends_with("Cat's\n"),
        "{run}"
    );
}
