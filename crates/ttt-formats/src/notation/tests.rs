//! Every spelling, and what must never be misread.

use proptest::{prelude::*, test_runner::RngSeed};
use ttt_ai::Rng;
use ttt_core::{Mark, MnkBoard, Position, Rules, Square};
use ttt_render::{Grid, Tone};

use super::{
    Codes, GameReader, PartialRules, PositionError, PositionReader, SquareError, Style,
    spelling::{Form, Spelling},
};

/// The codes in a text such as `1,-1,0`.
pub fn codes(text: &str) -> Codes {
    Codes::new(text.split(',').collect::<Vec<_>>().try_into().unwrap()).unwrap()
}

fn reader(codes: Option<&str>) -> PositionReader {
    PositionReader::new(PartialRules::default(), codes.map(self::codes))
}

fn classic_square(text: &str) -> Result<Square, SquareError> {
    Style::From1.read(text, Rules::CLASSIC)
}

#[test]
fn a_square_is_read_in_every_spelling_or_refused_with_the_cause() {
    use SquareError::{OffBoard, Pair, Unreadable};
    let centre =
        "b2| B 2 |b,2|b-2|2b|2, b|(B2)|B2.|Ｂ２|\u{feff}5|05|+5|5.0|4.5|5.4999999999999999999|'B2'";
    for (texts, expected) in [
        (centre, Ok(Square::B2)),
        ("D1|A0|A4|Z99|0|10|-1|9.5|0.4|99999999999999999999999", Err(OffBoard)),
        ("2,3|2 3|(2, 3)|2-3", Err(Pair)),
        ("z|NaN|inf|1e0|A1 B2|B2.5|1 2 3|é1|--5|", Err(Unreadable)),
    ] {
        texts.split('|').for_each(|text| assert_eq!(classic_square(text), expected, "{text}"));
    }
}

#[test]
fn a_position_is_read_in_every_spelling() {
    for text in [
        "..x.o.x..",
        "__X/-O-/Xbb",
        "  X O X  ",
        " ..X/.O./X.. ",
        "12X4O6X89",
        ",,X,,O,,X,,",
        "..X .O. X..",
        "\n  ..X\n  .O.\n  X..\n   ",
        ".,.,X,\n.,O,.,\nX,.,.,",
        "[[None, None, 'X',], [None, 'O', None,], ['X', None, None,]]",
        "  |   |   | X |\n  |   | O |   |\n  | X |   |   |",
        "..X \r\n.O. \r\nX.. \r\n",
        "  X\n O \nX  \n",
        ". . X\n. O .\nX . .",
        "    X\n  O  \nX    ",
        "[[None, None, 'X'], [None, 'O', None], ['X', None, None]]",
        "[\n  \"\", \"\", \"X\",\n  \" \", \"O\", null,\n  \"X\", \"\", \"\",\n]",
        "[[' ' ' ' 'X']\n [' ' 'O' ' ']\n ['X' ' ' ' ']]",
        "[\"  X\", \" O \", \"X  \"]",
        "|   | X\n---|---|---\n| O |\n---|---|---\nX |   |",
        "+---+---+---+\n|   |   | X |\n|   | O |   |\n| X |   |   |\n+---+---+---+",
        "..X/.O./X.. O",
        "[0, 1, 'X', 3, 'O', 5, 'X', 7, 8]",
        "[b'.', b'.', b'X', b'.', b'O', b'.', b'X', b'.', b'.']",
        "||X\n|O|\n X||",
        "-|-|X\n-|O|-\nX|-|-",
        " | |X\n-|-|-\n |O| \n-|-|-\nX| | ",
        " | |X\n-+-+-\n |O|\n-+-+-\nX| |",
        "|   ||   || X |\n|   || O ||   |\n| X ||   ||   |",
        "╔═╦═╦═╗\n║ ║ ║X║\n╠═╬═╬═╣\n║ ║O║ ║\n╠═╬═╬═╣\n║X║ ║ ║\n╚═╩═╩═╝",
        "___|___|_X_\n___|_O_|___\n X |   |",
        "   |   |\n   |   | X\n___|___|___\n   |   |\n   | O |\n___|___|___\n X |   |\n   |   |",
        "[ ][ ][X]\n[ ][O][ ]\n[X][ ][ ]",
        "7 | 8 | X\n=========\n4 | O | 6\n=========\nX | 2 | 3",
        "  | 0 | 1 | 2\n0 |   |   | X\n1 |   | O |\n2 | X |   |",
        "|   | A | B | C |\n|---|---|---|---|\n| 1 |   |   | X |\n| 2 |   | O |   |\n| 3 | X |   |   |",
        "  |   | X\n- | - | -\n  | O |\n- | - | -\nX |   |",
        "  a b c\n1 . . X\n2 . O .\n3 X . .",
        "  A B C\n1     X\n2   O\n3 X",
        "---------\n|     X |\n|   O   |\n| X     |\n---------",
        "0 | _ _ X\n1 | _ O _\n2 | X _ _",
        "Board now:\n```\n   |   | X\n   | O |\n X |   |\n```\n",
    ] {
        assert_eq!(reader(None).read(text, None), Ok("..X/.O./X..".parse().unwrap()), "{text}");
    }
}

#[test]
fn a_space_is_a_cell_unless_other_empty_squares_are_written_out() {
    for (text, position) in [
        ("     /     /  X  /     /     ", "...../...../..X../...../....."),
        ("X . O\n. . .\n. . .\n. . .\n. . .", "X.O/.../.../.../..."),
    ] {
        assert_eq!(reader(None).read(text, None), Ok(position.parse().unwrap()));
    }
}

#[test]
fn numbers_are_read_only_by_their_codes() {
    for (text, codes) in [
        ("1,0,0,0,-1,0,0,0,0", "1,-1,0"),
        ("[[1 0 0]\n [0 2 0]\n [0 0 0]]", "1,2,0"),
        ("X../.0./...", "x,0,."),
    ] {
        assert_eq!(reader(None).read(text, None), Err(PositionError::Numbers), "{text}");
        assert_eq!(
            reader(Some(codes)).read(text, None),
            Ok("X../.O./...".parse().unwrap()),
            "{text}"
        );
    }
    assert_eq!(reader(None).read("1,2,,,,,,,", None), Err(PositionError::Numbers));
    assert_eq!(
        reader(Some("1,2,0")).read("1,2,,0,0,0,0,0,0", None),
        Err(PositionError::Cell(String::new()))
    );
}

#[test]
fn labels_are_followed() {
    for text in [
        "   A   B   C\n3    |   |\n2    |   |\n1    | X |",
        "3 | . | . | . | 3\n2 | . | . | . | 2\n1 | . | X | . | 1\n    a   b   c",
        "   1   2   3\nA    |   |\nB  X |   |\nC    |   |",
        "A  . | . | .\nB  X | . | .\nC  . | . | .",
        "   1   2   3\n1    | X |\n2    |   |\n3    |   |",
    ] {
        assert_eq!(reader(None).read(text, None), Ok(".X./.../...".parse().unwrap()), "{text}");
    }
}

#[test]
fn blanks_that_could_be_margins_or_squares_are_refused() {
    assert!(reader(None).read("  X  \n  O  \n   X ", None).is_err());
    let text = "X | . | . |\n. | O | . |\n. | . | . |";
    assert!(matches!(reader(None).read(text, None), Err(PositionError::TwoReadings(..))));
    let sized =
        PositionReader::new(PartialRules { board: Some((3, 3)), ..PartialRules::default() }, None);
    assert_eq!(sized.read(text, None), Ok("X../.O./...".parse().unwrap()));
}

#[test]
fn a_drawing_with_two_readings_is_refused_and_both_are_shown() {
    let both = PositionError::TwoReadings("X.O/O.X/X.O".into(), "XO./OX./XO.".into());
    let swapped = PositionError::TwoReadings("XO./OX./XO.".into(), "X.O/O.X/X.O".into());
    assert!([both, swapped].contains(&reader(None).read("X O\nO X\nX O", None).unwrap_err()));
}

#[test]
fn a_caption_may_say_whose_move_it_is() {
    let read = |caption| reader(None).read(&format!("{caption}\nXO.\n...\n..."), None);
    assert_eq!(read("Player O's turn:").unwrap().turn(), Mark::O);
    for caption in ["Player O, your move:", "Next player: O", "Current player: O", "To move: O"] {
        assert_eq!(read(caption).unwrap().turn(), Mark::O, "{caption}");
    }
    assert_eq!(read("Last turn: O").unwrap().turn(), Mark::X);
    assert_eq!(read("After X's turn").unwrap().turn(), Mark::O);
    assert_eq!(read("After the second move").unwrap().turn(), Mark::X);
}

#[test]
fn a_caption_that_cannot_be_true_is_refused() {
    let read = |caption| reader(None).read(&format!("{caption}\nXOX\n...\n..."), None);
    assert_eq!(read("X to move"), Err(PositionError::Turn(Mark::X)));
    assert_eq!(read("X has won"), Err(PositionError::Caption));
    assert!(read("O to move and draw").is_ok());
}

#[test]
fn a_refusal_says_how_many_cells_there_are() {
    let ten = reader(Some("1,-1,0")).read("1 1 0 -1 -1 0 0 0 0 1", None);
    assert_eq!(ten, Err(PositionError::CellCount(10, 9)));
    assert_eq!(reader(None).read(&".".repeat(25), None), Err(PositionError::CellCount(25, 9)));
}

#[test]
fn a_minus_sign_in_a_pair_is_not_taken_for_a_separator() {
    for text in ["-1,-1", "(1, -1)", "-1 1"] {
        assert_eq!(crate::Written::parse(text), Err(crate::SquareError::OffBoard), "{text}");
    }
    for text in ["1-2", "1 - 2"] {
        assert_eq!(crate::Written::parse(text), Ok(crate::Written::Pair(1, 2)), "{text}");
    }
}

#[test]
fn the_turn_tells_who_began() {
    let first = |text| reader(None).read(text, None).map(|board| board.rules().first());
    assert_eq!([first("XO./.../... X"), first("XO./.../... o")], [Ok(Mark::X), Ok(Mark::O)]);
    assert_eq!(first("['O', '', '', '', '', '', '', '', ''] X"), Ok(Mark::O));
    assert_eq!(first("XXX/OO./O.. X"), Ok(Mark::O));
    assert_eq!(first("X../.../... X"), Err(PositionError::Turn(Mark::X)));
    assert_eq!(first("O../.../..."), Err(PositionError::OStarted));
    assert_eq!(first("XXX/OO./O.."), Err(PositionError::OStarted));
}

fn any_position() -> impl Strategy<Value = MnkBoard> {
    let side = || prop_oneof![Just(3_u8), 3..=11_u8];
    (side(), side(), 0..30_usize, any::<u64>()).prop_map(|(width, height, moves, seed)| {
        let start = MnkBoard::new(Rules::new(width, height).unwrap());
        let mut rng = Rng::new(seed);
        let next = |position: &MnkBoard| position.play(rng.pick(position.legal_moves())?).ok();
        std::iter::successors(Some(start), next).take(moves + 1).last().unwrap()
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 500,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn whatever_is_written_or_drawn_reads_back_as_itself(position in any_position(), numbers: bool, labels: bool) {
        let grid = Grid::new().with_numbers(numbers).with_labels(labels || !position.rules().is_3x3());
        let flipped = grid.with_labels(true).with_flip(true);
        let notes = position.legal_moves().iter().zip(["win 3", "draw", "loss 12", "?", "~2"].into_iter().cycle());
        let analysed = notes.fold(grid.with_labels(true).draw(position), |drawing, (square, note)| {
            drawing.with_note(square, note, Tone::Neutral)
        });
        for drawing in [grid.draw(position), flipped.draw(position), analysed] {
            let text = drawing.to_string();
            assert_eq!(reader(None).read(&text, None), Ok(position), "{text}");
            assert_eq!(reader(None).read(&text.replace('\n', "  \r\n"), None), Ok(position), "{text}");
        }
    }

    #[test]
    fn no_text_panics_a_reader_or_gains_a_mark(text in "\\PC{0,30}|[XOxob0-9A.,;|/ \t\n\"'\\[\\]é-]{0,40}|([XO. 1,|]{3,7}[/\n]){3,4}") {
        let marks = |text: &str| text.matches(['X', 'x', 'O', 'o']).count();
        if let Ok(position) = reader(None).read(&text, None) {
            assert!(marks(&position.to_string()) <= marks(&text));
        }
        let game = GameReader { rules: PartialRules::default(), style: Style::From1 }.read(&[&text]);
        if let (Ok(square), Ok(game)) = (classic_square(&text), game) {
            assert_eq!(game.moves(), [square]);
        }
    }
}

const ULTIMATE: &str =
    "........./........./........./.....O.../....X..../........./........./........./.........@3";

#[test]
fn ultimate_is_read_from_81_cells_or_as_a_bot_is_sent_it() {
    let cells = ULTIMATE[..89].replace('/', "");
    let with_commas = cells.chars().map(String::from).collect::<Vec<_>>().join(",");
    for text in [
        format!("{cells}@3"),
        format!("{with_commas} @3"),
        format!("{ULTIMATE} X G1 H1"),
        format!("```\n{ULTIMATE}\n```"),
    ] {
        assert_eq!(reader(None).read_any(&text, None).unwrap().to_string(), ULTIMATE, "{text}");
    }
    let no_board = reader(None).read_any(&format!("{cells}@0"), None);
    assert!(matches!(no_board, Err(PositionError::Ultimate(_))));
    assert_eq!(reader(None).read_any(&with_commas, None), Err(PositionError::CellCount(81, 9)));
    assert_eq!(
        reader(None).read_any(&format!("{ULTIMATE} X"), Some(Mark::O)),
        Err(PositionError::Turn(Mark::O))
    );
}

#[test]
fn nine_lists_that_could_be_the_small_boards_are_refused() {
    let mut lists = vec![vec!["."; 9]; 9];
    (lists[4][4], lists[4][0]) = ("X", "O");
    assert_eq!(
        reader(None).read_any(&format!("{lists:?} @1"), None),
        Err(PositionError::ListOfBoards)
    );
}

#[test]
fn a_plain_9x9_grid_and_3x3_with_tall_cells_are_not_ultimate() {
    assert!(reader(None).read(&ULTIMATE[..89].replace('/', "\n"), None).is_ok());
    let tall = [
        "   |   |\n X |   |\n   |   |\n",
        "   |   |\n   | O |\n   |   |\n",
        "   |   |\n   |   |\n   |   |\n",
    ];
    assert_eq!(
        reader(None).read(&tall.join("---+---+---\n"), None),
        Ok("X../.O./...".parse().unwrap())
    );
}

#[test]
fn a_caption_above_a_list_is_obeyed() {
    let text = "O to move\r[['X', 'O', ''], ['', '', ''], ['', '', '']]";
    assert_eq!(reader(None).read(text, None).unwrap().turn(), Mark::O);
}

#[test]
fn labels_that_disagree_with_each_other_are_refused() {
    for text in
        ["  A B C\n1 X|O|. 3\n2 .|.|. 2\n3 .|.|. 1", "  A B C\n1 X|O|.\n2 .|.|.\n3 .|.|.\n  C B A"]
    {
        assert!(reader(None).read(text, None).is_err(), "{text}");
    }
}

#[test]
fn each_form_spells_the_top_right_square_in_its_own_way() {
    for (spelling, expected) in [
        (Spelling::NAMES, "C1"),
        (Spelling::NAMES.transposed(), "A3"),
        (Spelling::new(Form::Name, 0), "C0"),
        (Spelling::new(Form::Number, 0), "2"),
        (Spelling::new(Form::Number, 1).transposed(), "7"),
        (Spelling::new(Form::Numpad, 1), "9"),
        (Spelling::new(Form::Pair, 1), "13"),
        (Spelling::new(Form::Pair, 0).transposed(), "20"),
    ] {
        assert_eq!(spelling.write(Square::C1, Rules::CLASSIC).to_text(""), expected);
    }
}

#[test]
fn no_two_squares_of_an_oblong_board_are_spelled_alike() {
    let rules = Rules::new(5, 3).unwrap();
    for form in [Form::Name, Form::Number, Form::NumberWithSlashes, Form::Numpad, Form::Pair] {
        for spelling in [Spelling::new(form, 0), Spelling::new(form, 1).transposed()] {
            for square in rules.squares() {
                assert_eq!(spelling.read(spelling.write(square, rules), rules), Some(square));
            }
        }
    }
}
