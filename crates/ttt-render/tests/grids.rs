//! Each style of grid, as drawn.

use insta::assert_snapshot;
use ttt_core::{MnkBoard, Position, Rules, Square};
use ttt_render::{Grid, Tone};

fn board(text: &str) -> MnkBoard {
    text.parse().unwrap()
}

#[test]
fn each_style_has_its_look() {
    let grid = Grid::new();
    let styles = [
        grid,
        grid.with_numbers(true),
        grid.with_labels(true),
        grid.with_labels(true).with_flip(true),
        grid.with_numbers(true).with_flip(true),
    ];
    assert_snapshot!(styles.map(|grid| grid.draw(board("XO./..X/...")).to_string()).join("\n"));
}

#[test]
fn large_boards_stay_aligned() {
    let draw = |grid: Grid, width, height| {
        let start = MnkBoard::new(Rules::new(width, height).unwrap());
        grid.with_labels(true).draw(start.play(Square::C1).unwrap()).to_string()
    };
    let grid = Grid::new();
    let drawings = [
        draw(grid.with_numbers(true), 11, 11),
        draw(grid.with_flip(true), 3, 11),
        draw(grid, 4, 3),
    ];
    assert_snapshot!(drawings.join("\n"));
}

#[test]
fn colour_marks_the_players_the_last_move_the_line_and_notes() {
    let drawing = Grid::new().with_color(true).draw(board("XXX/OO./..."));
    let drawing = drawing
        .with_last_move(Square::C1)
        .with_note(Square::C2, "u\np ", Tone::Good)
        .with_note(Square::A3, "down", Tone::Bad)
        .with_note(Square::A1, "hidden by the mark", Tone::Neutral);
    assert_snapshot!(drawing.to_string().replace('\x1b', "␛"));
}

#[test]
fn colour_changes_no_character_and_no_line_ends_in_a_space() {
    for options in 0..8 {
        let grid = Grid::new().with_numbers(options & 1 != 0);
        let grid = grid.with_labels(options & 2 != 0).with_flip(options & 4 != 0);
        for position in [".../.../...", "XXX/OO./...", "X.../..../...O"].map(board) {
            let draw = |grid: Grid| grid.draw(position).with_last_move(Square::C3).to_string();
            let plain = draw(grid);
            let coloured = draw(grid.with_color(true));
            assert_eq!(anstream::adapter::strip_str(&coloured).to_string(), plain);
            assert!(!plain.contains(" \n"));
        }
    }
}
