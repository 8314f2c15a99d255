//! Lists of moves in every style, and those that must never be misread.

use proptest::{prelude::*, sample::select, test_runner::RngSeed};
use ttt_ai::Rng;
use ttt_core::variant::Variant;

use super::*;

fn reader(style: Style) -> GameReader {
    GameReader { rules: PartialRules::default(), style }
}

fn game(words: &[&str], style: Style) -> Result<String, GameError> {
    let game = reader(style).read(words)?;
    Ok(format!("{:?} by {}", game.moves(), game.start().turn()))
}

#[test]
fn in_gomoku_o_is_a_column_unless_marks_stand_before_numbers() {
    let rules = PartialRules { board: Some((15, 15)), ..PartialRules::default() };
    let read = |text| {
        format!("{:?}", GameReader { rules, style: Style::From1 }.read(&[text]).unwrap().moves())
    };
    for text in [
        "H8 O5 O15",
        "h8o5o15",
        "X H8, O O5, X O15",
        "XH8 OO5 XO15",
        "X113 O75 X225",
        "X 113 O 75 X 225",
    ] {
        assert_eq!(read(text), "[H8, O5, O15]", "{text}");
    }
}

#[test]
fn a_game_is_read_in_every_spelling() {
    for words in [
        &["A1 B2 C3"][..],
        &["a1,b2,c3"],
        &["A1,", "b 2", "9"],
        &["A1B2C3"],
        &["159"],
        &["1,5", "9"],
        &["1.", "5.", "9."],
        &["1-5-9"],
        &["A1 -> B2 -> C3"],
        &["[1, 5, 9]"],
        &["['A1', 'B2', 'C3']"],
        &["X A1, O B2, X C3."],
        &["x1", "o5", "x9"],
        &["1. A1 B2 2. C3"],
        &["1.A1 2.B2 3.C3"],
        &["1: A1 B2 2: C3"],
        &["1) A1 B2 2) C3"],
        &["1.", "1", "5", "2.", "9"],
        &["1: A1\n2: B2\n3: C3\n"],
        &["1) 1\n2) 5\n3) 9"],
        &["Move 1: A1\nMove 2: B2\nMove 3 C3"],
        &["1 A1\n2 B2\n3 C3"],
        &["1 X 1\n2 O 5\n3 X 9"],
        &["```text\nA1_B2 # the centre\nC3 (threatens nothing)\n```"],
        &["[1.0, 5.0, 9.0]"],
    ] {
        assert_eq!(game(words, Style::From1), Ok("[A1, B2, C3] by X".into()), "{words:?}");
    }
    assert_eq!(game(&["O B2, X A1"], Style::From1), Ok("[B2, A1] by O".into()));
    let large = PartialRules { board: Some((11, 11)), ..PartialRules::default() };
    let reader = GameReader { rules: large, style: Style::From1 };
    let read = |words| reader.read(words).map(|game| format!("{:?}", game.moves())).ok();
    assert_eq!(read(&["A10K11", "12"]).as_deref(), Some("[A10, K11, A2]"));
    assert_eq!(read(&["159"]), None);
}

#[test]
fn a_record_may_have_tags_colours_and_a_result_over_several_lines() {
    for text in [
        "[Event \"Lunch\"]\r[Result \"1-0\"]\r\r1. a1 b2\r2. c3 1-0\r",
        "```\n[Event \"Lunch\"]\nBlack a1, White b2,\nBlack c3 1/2-1/2\n```",
        "1 5 9 *",
        "```A1 B2 C3```",
    ] {
        assert_eq!(game(&[text], Style::From1), Ok("[A1, B2, C3] by X".into()), "{text}");
    }
    assert_eq!(game(&["4 8 1-0"], Style::From0), Ok("[B2, C3] by X".into()));
    assert_eq!(game(&["0-0 1-0"], Style::RowCol0), Ok("[A1, A2] by X".into()));
}

#[test]
fn a_record_of_several_games_or_of_other_rules_is_refused() {
    let tagged = "[Event \"Lunch\"]\n1. a1 b2\n";
    assert_eq!(game(&[&tagged.repeat(2)], Style::From1), Err(GameError::Several));
    for tag in [r#"[FEN "X../.../..."]"#, r#"[Size "4"]"#, r#"[Variant "Misère"]"#] {
        let read = game(&[&format!("{tag}\n1. b2")], Style::From1);
        assert_eq!(read, Err(GameError::Tag(tag.to_owned())));
    }
    assert!(game(&["[Size \"3x3\"]\n1. b2"], Style::From1).is_ok());
}

#[test]
fn a_piskvork_file_gives_its_board_and_is_never_cut_short() {
    let file = "Piskvorky 15x13, 11:11, 0\r\n8,8,0\r\n15,7,120\r\npbrain-a.exe\r\nHuman\r\n-1\r\n";
    let read = reader(Style::From1).read(&[file]).unwrap();
    assert_eq!(format!("{:?} {}", read.moves(), read.start().grid().height()), "[H8, O7] 13");
    assert_eq!(
        game(&[&file.replace("15x13", "20x20")], Style::From1),
        Err(GameError::TooLarge(20, 20))
    );
    assert_eq!(game(&[&file.replace("8,8,0", "8,?,0")], Style::From1), Err(GameError::Missing(1)));
}

#[test]
fn a_move_of_ultimate_may_be_its_board_and_its_cell() {
    let rules = PartialRules { ultimate: true, ..PartialRules::default() };
    for text in ["56 63 37", "5,6 6,3 3,7", "566337", "1. 56 63 2. 37", "[[5, 6], [6, 3], [3, 7]]"]
    {
        let game = GameReader { rules, style: Style::BoardCell }.read(&[text]).unwrap();
        assert_eq!(format!("{:?}", game.moves()), "[F5, I4, G3]", "{text}");
    }
    let square = Style::BoardCell.read("56", rules.grid().unwrap());
    assert_eq!(square, Ok("F5".parse().unwrap()));
}

#[test]
fn each_style_has_its_own_numbers() {
    let games = ["3 4", "23", "9 4", "(0, 2), (1, 0)", "[[1,3],[2,1]]", "20 01", "3,1 1,2"];
    for (style, text) in Style::all().zip(games) {
        assert_eq!(game(&[text], style), Ok("[C1, A2] by X".into()), "{style}");
        assert_eq!(game(&["c1 a2"], style), Ok("[C1, A2] by X".into()), "{style}");
    }
}

#[test]
fn a_game_that_could_be_misread_is_refused_with_the_cause() {
    let square = |number, text: &str, error| GameError::Square(number, text.into(), error);
    for (text, cause) in [
        ("[[1,2]]", square(1, "[[1,2]]", SquareError::Pair)),
        ("1,2;3,3", square(1, "1 2", SquareError::Pair)),
        ("1 5\n2 9\n3 7", square(1, "1 5", SquareError::Pair)),
        ("10", square(1, "10", SquareError::OffBoard)),
        ("12 5 9", square(1, "12", SquareError::OffBoard)),
        ("5 -1", square(2, "-1", SquareError::OffBoard)),
        ("1.5 2.9", GameError::MayBeNumbered),
        ("X A1, X B2", GameError::Turn(2, Mark::O)),
        ("1. A1 B2 3. C3", GameError::Misnumbered(3, 2)),
        ("2. A1 B2", GameError::Misnumbered(2, 1)),
        ("1. 5 9 2.", GameError::MayBeNumbered),
        ("1 B2 2 C3", GameError::MayBeNumbered),
        ("[[1,5,9],[3,7]]", GameError::Group(3)),
    ] {
        assert_eq!(game(&[text], Style::From1), Err(cause), "{text}");
    }
    assert_eq!(game(&["[[0,0,1],[0,1,2]]"], Style::RowCol0), Err(GameError::Group(3)));
    assert_eq!(game(&["0 0 1", "0 1 2"], Style::RowCol0), Err(GameError::Group(3)));
}

#[test]
fn a_remedy_is_a_reading_under_which_the_game_is_legal() {
    let with = |rules, style| GameReader { rules, style };
    let plain = PartialRules::default();
    let gomoku = with(PartialRules { board: Some((15, 15)), ..plain }, Style::From1);
    let ultimate = PartialRules { ultimate: true, ..plain };
    for (text, remedies) in [
        ("4 0 8", vec![reader(Style::From0)]),
        ("048", vec![reader(Style::From0)]),
        ("(1,2) (3,3)", vec![reader(Style::RowCol1), reader(Style::ColRow1)]),
        ("h8g7g8g6f8a1", vec![gomoku]),
        ("E5 F4 I1", vec![with(ultimate, Style::From1), gomoku]),
        ("56 63 37", vec![with(ultimate, Style::BoardCell)]),
        ("h8 s19", vec![]),
        ("A1 B1 A2 B2 A3 C3", vec![]),
        ("B2, X A1", vec![with(PartialRules { first: Some(Mark::O), ..plain }, Style::From1)]),
    ] {
        assert_eq!(reader(Style::From1).remedies(&[text]), remedies, "{text}");
    }
}

/// How a move is written, where `N` is its number, `M` its mark and `S` its square.
const MOVES: [&str; 16] = [
    "S",
    "S",
    "S",
    "(S)",
    "[S]",
    "'S'",
    "M S",
    "M: S",
    "N. S",
    "N: S",
    "N) S",
    "N S",
    "N,S",
    "Move N: S",
    "N. M S",
    "S {good one}",
];

#[test]
fn a_decorated_game_reads_back_as_itself_or_is_refused() {
    let games = (
        (
            3..10_usize,
            any::<u64>(),
            select(Style::all().filter(|style| style.fits(Rules::CLASSIC)).collect::<Vec<_>>()),
            any::<bool>(),
        ),
        (select(&MOVES[..]), select(&[" ", ",", ", ", "-"][..])),
        select(&[" ", ", ", "; ", "\n", "\r\n", " -> ", "_", " # a note\n"][..]),
        select(&["G", "G", "[G]", "G.", "```\nG\n```", "// My game\nG\n"][..]),
    );
    let config = ProptestConfig {
        cases: 20_000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    };
    let read = std::cell::Cell::new(0);
    proptest!(config, |((game, (form, inside), between, around) in games)| {
        let (length, seed, style, has_names) = game;
        let mut rng = Rng::new(seed);
        let mut game = Game::new(Variant::CLASSIC.start());
        let mut moves = Vec::new();
        while moves.len() < length && let Some(square) = rng.pick(game.position().legal_moves()) {
            let numbered = style.spelling().write(square, Rules::CLASSIC).to_text(inside);
            let number = (moves.len() + 1).to_string();
            let text = form.replace("M ", "@ ").replace("M:", "@:").replace('N', &number);
            let text = text.replace('S', &if has_names { square.to_string() } else { numbered });
            moves.push(text.replace('@', &game.position().turn().to_string()));
            game.play(square).unwrap();
        }
        let text = around.replacen('G', &moves.join(between), 1);
        if let Ok(read_back) = reader(style).read(&[&text]) {
            prop_assert_eq!(read_back.moves(), game.moves(), "{} as {}", text, style);
            read.set(read.get() + 1);
        }
    });
    assert!(read.get() > 16_000, "only {} were read", read.get());
}
