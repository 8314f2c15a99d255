//! Random positions are drawn in random styles, and must be read back exactly or refused.

use ttt_ai::Rng;
use ttt_core::{MnkBoard, Position, Rules, Square, SquareSet, UltimateBoard, UltimateRules};

use crate::notation::{PartialRules, PositionError, PositionReader};

fn pick<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    let squares: SquareSet =
        (0..choices.len()).filter_map(|at| Rules::CLASSIC.square(at + 1)).collect();
    choices[Rules::CLASSIC.index_of(rng.pick(squares).unwrap()).unwrap()]
}

fn random_position(rng: &mut Rng) -> MnkBoard {
    let side = pick(rng, &[3, 3, 3, 4, 5]);
    let mut position = MnkBoard::new(Rules::new(side, side).unwrap());
    for _ in 0..pick(rng, &[0, 1, 2, 3, 4, 5, 6, 7, 9]) {
        position = rng
            .pick(position.legal_moves())
            .map_or(position, |square| position.play(square).unwrap());
    }
    position
}

fn draw(position: MnkBoard, rng: &mut Rng) -> String {
    let side = position.rules().width();
    let empty = pick(rng, &[" ", " ", " ", ".", "_", "-"]);
    let between = pick(rng, &["", " ", " ", "  ", "   ", "|", " | ", " │ "]);
    let [left, right] =
        pick(rng, &[["", ""], ["", ""], ["| ", " |"], ["|", "|"], ["║ ", " ║"], ["[", "]"]]);
    let first_label = pick(rng, &[None, None, Some(0), Some(1)]);
    let has_header = pick(rng, &[false, false, true]);
    let rule = pick(rng, &[None, None, Some("-"), Some("=")]);
    // Bare blanks have nothing to be measured from, so they are drawn only as the manual says.
    let is_bare =
        left.is_empty() && first_label.is_none() && !has_header && between.trim().is_empty();
    let between = if is_bare && between.len() > 1 && empty == " " { " " } else { between };

    let indent = " ".repeat(left.chars().count() + if first_label.is_some() { 2 } else { 0 });
    let mut lines = Vec::new();
    for row in 0..side {
        let marks = (0..side).map(|column| position.get(Square::new(column, row).unwrap()));
        let cells: Vec<_> =
            marks.map(|mark| mark.map_or(empty.to_owned(), |mark| mark.to_string())).collect();
        let label = first_label.map_or(String::new(), |first| format!("{} ", first + row));
        lines.push(format!("{label}{left}{}{right}", cells.join(between)));
    }
    if let Some(stroke) = rule.filter(|_| !left.is_empty()) {
        let rule = stroke.repeat(lines[0].chars().count());
        lines = [vec![rule.clone()], lines, vec![rule]].concat();
    }
    if has_header && !between.is_empty() {
        let letters: Vec<_> = ('A'..='Z').take(side.into()).map(String::from).collect();
        lines.insert(0, indent + &letters.join(&" ".repeat(between.chars().count())));
    }
    if pick(rng, &[false, true]) {
        lines = lines.iter().map(|line| line.trim_end().to_owned()).collect();
    }
    let [above, below] = pick(rng, &[["", ""], ["", ""], ["The board:\n", ""], ["```\n", "```\n"]]);
    format!("{above}{}\n{below}", lines.join("\n"))
}

#[test]
fn a_drawing_is_read_exactly_or_refused_and_most_are_read() {
    const DRAWINGS: usize = 5000;
    let reader = PositionReader::new(PartialRules::default(), None);
    let mut rng = Rng::new(1);
    let mut refused = 0;
    let mut misread = Vec::new();
    for _ in 0..DRAWINGS {
        let position = random_position(&mut rng);
        let text = draw(position, &mut rng);
        match reader.read(&text, None) {
            Ok(read) if read != position => {
                misread.push(format!("{text}is {position}, not {read}"))
            }
            Ok(_) => {}
            Err(_) => refused += 1,
        }
    }
    assert!(
        misread.is_empty(),
        "{} misread:\n{}",
        misread.len(),
        misread[..misread.len().min(5)].join("\n\n")
    );
    assert!(refused < DRAWINGS / 5, "{refused} refused");
}

/// Draws Ultimate in blocks. The text has no `@`.
fn draw_in_blocks(position: &UltimateBoard, rng: &mut Rng) -> String {
    let [between, bar] = pick(
        rng,
        &[
            ["", " "],
            [" ", "  "],
            ["", "|"],
            [" ", " | "],
            [" ", " │ "],
            ["|", "||"],
            [" │ ", " ║ "],
        ],
    );
    let empty =
        pick(rng, if bar.trim().is_empty() { &[".", "_", "-"] } else { &[".", "_", "-", " "] });
    let [left, right] =
        if bar.trim().is_empty() { ["", ""] } else { pick(rng, &[["", ""], ["| ", " |"]]) };
    let has_labels = pick(rng, &[false, true]);
    let rule = pick(rng, &[None, Some(""), Some("-----+-----+-----"), Some("=================")]);
    let rule = if empty == " " { rule.map(|_| "---|---|---") } else { rule };
    let line = |label: &str, cells: Vec<String>| {
        let blocks: Vec<_> = cells.chunks(3).map(|block| block.join(between)).collect();
        format!("{}{left}{}{right}", if has_labels { label } else { "" }, blocks.join(bar))
    };
    let mut lines = Vec::new();
    if has_labels && !between.is_empty() {
        lines.push(line("  ", ('A'..='I').map(String::from).collect()).replace(['│', '║'], " "));
    }
    for (row, cells) in (1..).zip(position.to_string()[..89].split('/')) {
        lines.push(line(
            &format!("{row} "),
            cells.chars().map(|cell| cell.to_string().replace('.', empty)).collect(),
        ));
        lines.extend(rule.filter(|_| row == 3 || row == 6).map(str::to_owned));
    }
    lines.join(pick(rng, &["\n", "\r\n", "\r"])) + "\n"
}

#[test]
fn blank_cells_that_could_hide_the_blocks_of_ultimate_need_a_size() {
    let blocks =
        "X     |       |\n".to_owned() + &"      |       |\n".repeat(7) + "      |     O |";
    let spacers = "| X         |\n".to_owned() + &"|           |\n".repeat(9) + "|         O |";
    let read = |text: &str, board| {
        let rules = PartialRules { board, ..PartialRules::default() };
        PositionReader::new(rules, None).read(text, None)
    };
    for (text, (width, height)) in [(&blocks, (3, 9)), (&spacers, (11, 11))] {
        assert_eq!(read(text, None), Err(PositionError::MayBeBlocks(width, height)), "{text}");
        assert!(read(text, Some((width, height))).is_ok(), "{text}");
    }
    assert!(read(&blocks.replace('\n', "\n------+-------+------\n"), None).is_ok());
    assert!(read(&spacers.replace("X  ", "  X"), None).is_ok());
}

#[test]
fn a_grid_in_blocks_is_read_as_ultimate_and_never_as_another_game() {
    let flags = PartialRules { ultimate: true, ..PartialRules::default() };
    let mut rng = Rng::new(1);
    for moves in (6..80).cycle().take(1500) {
        let next = |position: &UltimateBoard| rng.pick_from(position.children());
        let positions = std::iter::successors(Some(UltimateBoard::new(UltimateRules::USUAL)), next);
        let position = positions.take(moves).last().unwrap();
        let text = draw_in_blocks(&position, &mut rng);
        let plain = PositionReader::new(PartialRules::default(), None);
        assert!(plain.read_any(&text, None).is_err(), "{text}");
        let without_board = PositionReader::new(flags, None).read_any(&text, None);
        let expected =
            position.outcome().map(|_| position.into()).ok_or(PositionError::NoBoardToPlay);
        assert_eq!(without_board, expected, "{text}");
        let text = text + &position.to_string()[89..];
        assert_eq!(plain.read_any(&text, None), Ok(position.into()), "{text}");
    }
}
