//! Draws the README's pictures from what the full screen really shows.

use std::{env, fmt::Write, fs};

use vt100::{Cell, Color};

use crate::{
    pty::Terminal,
    run::{Folder, root},
};

/// The pixels of a character.
const WIDTH: u16 = 9;
const HEIGHT: u16 = 18;

const BARS: [&str; 7] = ["▁", "▂", "▃", "▄", "▅", "▆", "▇"];

/// The colours of an xterm that the screen uses.
fn color(cell: &Cell) -> &'static str {
    match cell.fgcolor() {
        Color::Default => "#e4e4e4",
        Color::Idx(29) => "#00875f",
        Color::Idx(33) => "#0087ff",
        Color::Idx(161) => "#d7005f",
        Color::Idx(166) => "#d75f00",
        Color::Idx(244) => "#808080",
        other => panic!("the picture has no colour for {other:?}"),
    }
}

/// Blocks and lines are drawn as shapes, since a browser's font would leave gaps between them.
fn element(cell: &Cell, x: u16, y: u16) -> String {
    let fill = color(cell);
    let half = HEIGHT / 2;
    let rect = |x, y, width, height| {
        format!(r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="{fill}"/>"#)
    };
    let level = rect(x, y + half, WIDTH, 1);
    let upright = rect(x + WIDTH / 2, y, 1, HEIGHT);
    if cell.inverse() {
        let text = format!(
            r##"<text x="{x}" y="{}" fill="#16181c">{}</text>"##,
            y + HEIGHT - 4,
            cell.contents()
        );
        return rect(x, y, WIDTH, HEIGHT) + &text;
    }
    let arms = [
        ("┃┛┗┫┣┻╋", rect(x + 3, y, 3, half + 2)),
        ("┃┓┏┫┣┳╋", rect(x + 3, y + half - 1, 3, half + 1)),
        ("━┛┓┫┻┳╋", rect(x, y + half - 1, 6, 3)),
        ("━┗┏┣┻┳╋", rect(x + 3, y + half - 1, 6, 3)),
    ];
    let outline: String = arms
        .into_iter()
        .filter(|(symbols, _)| symbols.contains(cell.contents()))
        .map(|(_, arm)| arm)
        .collect();
    match cell.contents() {
        "" | " " => String::new(),
        _ if !outline.is_empty() => outline,
        "█" => rect(x, y, WIDTH, HEIGHT),
        "▀" => rect(x, y, WIDTH, half),
        bar if BARS.contains(&bar) => {
            let eighths = BARS.iter().position(|&known| known == bar).unwrap();
            let height = HEIGHT * (u16::try_from(eighths).unwrap() + 1) / 8;
            rect(x, y + HEIGHT - height, WIDTH, height)
        }
        "─" => level,
        "│" => upright,
        "┼" => level + &upright,
        text => {
            let weight = if cell.bold() { r#" font-weight="bold""# } else { "" };
            format!(r#"<text x="{x}" y="{}" fill="{fill}"{weight}>{text}</text>"#, y + HEIGHT - 4)
        }
    }
}

#[test]
fn the_coach_is_drawn_from_real_output() {
    let folder = Folder::new();
    let mut game = Terminal::start(&folder.command("--tui --level first-empty --as o --coach"));
    game.expect("1 X A1").send("2").expect("Coach");
    await_whole_frame(&mut game);
    compare(&game, "game.svg");
}

#[test]
fn a_lesson_is_drawn_from_real_output() {
    let folder = Folder::new();
    let mut game = Terminal::start(&folder.command("learn --seed 1"));
    game.expect("Rule 1").send("\t\t").expect("Rule 3");
    await_whole_frame(&mut game);
    compare(&game, "course.svg");
}

#[test]
fn ultimate_is_drawn_from_real_output() {
    let moves = "E5 D4 B2 E4 E2 F4 H2 A5 A4 A1 A3 C7 G1 C1 I3 H7";
    let folder = Folder::new();
    let mut game = Terminal::start(
        &folder.command(&format!("--tui --ultimate --two-players --moves '{moves}'")),
    );
    game.expect("X plays on");
    await_whole_frame(&mut game);
    compare(&game, "ultimate.svg");
}

#[test]
fn a_review_is_drawn_from_real_output() {
    let moves = "H8 I9 I7 G9 H9 H7 G8 I8 J9 G6 F5 J6 I10 D4 F7 E6 J11";
    let folder = Folder::new();
    let mut game = Terminal::start(
        &folder.command(&format!("--tui --gomoku --two-players --moves '{moves}'")),
    );
    // The last thing that is drawn is the mark under the chart, which moves to the turning point.
    game.expect("Review").send("r").expect("Turning point:").expect(&format!("{:61}▲", ""));
    compare(&game, "review.svg");
}

/// The help is drawn over all else, so once it has come and gone the frame is whole.
fn await_whole_frame(game: &mut Terminal) {
    game.send("?").expect("any key").send("x").expect("m menu  ? help  q quit");
}

/// Compares the screen with a picture in `docs`, or draws that again if snapshots are being updated.
fn compare(game: &Terminal, name: &str) {
    let width = 82 * WIDTH;
    let height = 25 * HEIGHT;
    let mut svg = format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" font-family="ui-monospace, Menlo, Consolas, monospace" font-size="15" shape-rendering="crispEdges"><rect width="100%" height="100%" rx="8" fill="#16181c"/>"##
    );
    for row in 0..24 {
        let cell = |column| game.screen().cell(row, column).unwrap();
        let y = row * HEIGHT + HEIGHT / 2;
        let line: String =
            (0..80).map(|column| element(cell(column), (column + 1) * WIDTH, y)).collect();
        writeln!(svg, "{line}").unwrap();
    }
    svg.push_str("</svg>\n");
    let path = root().join("docs").join(name);
    if env::var("INSTA_UPDATE").is_ok_and(|mode| mode == "always") {
        fs::write(&path, &svg).unwrap();
    }
    assert!(fs::read_to_string(path).unwrap() == svg, "{}", game.screen().contents());
}
