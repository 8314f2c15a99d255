//! Ultimate, by its known move counts and against a plain model of its rules.

use ttt_core::{
    Mark, Outcome, ParseUltimateError, PlayError, SetupError, Square, SquareSet, UltimateBoard,
    UltimateRules,
};

const START: UltimateBoard = UltimateBoard::new(UltimateRules::USUAL);
const LINES: [[usize; 3]; 8] =
    [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8], [0, 4, 8], [2, 4, 6]];

fn games(position: &UltimateBoard, depth: u32) -> usize {
    if depth == 1 {
        position.children().len()
    } else {
        position.children().map(|next| games(&next, depth - 1)).sum()
    }
}

#[test]
fn the_numbers_of_move_sequences_are_the_known_ones() {
    assert_eq!([1, 2, 3, 4, 5].map(|depth| games(&START, depth)), [81, 720, 6336, 55_080, 473_256]);
}

/// The cells of each board, and the board that the last move pointed to.
#[derive(Default)]
struct Model {
    boards: [[Option<Mark>; 9]; 9],
    pointed_to: Option<usize>,
}

fn owner(cells: [Option<Mark>; 9]) -> Option<Mark> {
    [Mark::X, Mark::O]
        .into_iter()
        .find(|&mark| LINES.iter().any(|line| line.iter().all(|&cell| cells[cell] == Some(mark))))
}

fn square(board: usize, cell: usize) -> Square {
    let [column, row] = [board % 3 * 3 + cell % 3, board / 3 * 3 + cell / 3]
        .map(|place| u8::try_from(place).unwrap());
    Square::new(column, row).unwrap()
}

impl Model {
    fn moves(&self) -> Vec<(usize, usize)> {
        let is_open = |&board: &usize| {
            owner(self.boards[board]).is_none() && self.boards[board].contains(&None)
        };
        let sent_to = self.pointed_to.filter(is_open);
        let boards =
            (0..9).filter(is_open).filter(|&board| sent_to.is_none_or(|only| only == board));
        let cells = boards.flat_map(|board| (0..9).map(move |cell| (board, cell)));
        cells
            .filter(|&(board, cell)| {
                self.boards[board][cell].is_none() && owner(self.boards.map(owner)).is_none()
            })
            .collect()
    }

    fn outcome(&self, most_boards: bool) -> Outcome {
        let owners = self.boards.map(owner);
        let count = |mark| owners.iter().filter(|&&owner| owner == Some(mark)).count();
        let leader =
            [Mark::X, Mark::O].into_iter().find(|&mark| most_boards && count(mark) > count(!mark));
        owner(owners).or(leader).map_or(Outcome::Draw, Outcome::Won)
    }
}

#[test]
fn random_games_go_as_in_a_plain_model_and_every_position_reads_back() {
    let mut seed = 1_u64;
    for game in 0..400 {
        let first = if game % 3 == 0 { Mark::O } else { Mark::X };
        let rules = UltimateRules::USUAL.with_most_boards(game % 2 == 0).with_first(first);
        let (mut position, mut model, mut turn) =
            (UltimateBoard::new(rules), Model::default(), first);
        loop {
            let moves = model.moves();
            let expected: SquareSet =
                moves.iter().map(|&(board, cell)| square(board, cell)).collect();
            assert_eq!((position.legal_moves(), position.turn()), (expected, turn), "{position}");
            assert_eq!(UltimateBoard::parse(&position.to_string(), rules), Ok(position));
            assert_eq!(
                position.outcome(),
                moves.is_empty().then(|| model.outcome(rules.is_most_boards()))
            );
            let wins = expected
                .iter()
                .filter(|&square| position.play(square).unwrap().completed_line().is_some());
            assert_eq!(position.winning_squares(turn), wins.collect());
            if moves.is_empty() {
                break;
            }
            seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            let index = usize::try_from(seed >> 40).unwrap() % moves.len();
            let (board, cell) = moves[index];
            let child = position.children().nth(index);
            position = position.play(square(board, cell)).unwrap();
            assert_eq!(child, Some(position));
            (model.boards[board][cell], model.pointed_to, turn) = (Some(turn), Some(cell), !turn);
        }
    }
}

#[test]
fn an_illegal_move_is_refused_with_its_reason() {
    let [centre, off] = ["E5", "J1"].map(|name| name.parse().unwrap());
    let position = START.play(centre).unwrap();
    let errors = [centre, off, Square::A1].map(|square| position.play(square).unwrap_err());
    assert_eq!(
        errors,
        [PlayError::Taken(centre), PlayError::OffBoard(off), PlayError::WrongBoard(Square::A1, 4)]
    );
}

#[test]
fn a_malformed_or_impossible_position_is_refused() {
    let rest = "/.........".repeat(7);
    for (top, end, error) in [
        ("X......../.........", "", ParseUltimateError::Shape),
        ("X......../........", "@1", ParseUltimateError::Shape),
        ("X......../.........", "@0", ParseUltimateError::Shape),
        ("é......../.........", "@1", ParseUltimateError::Character('é')),
        ("X......../.........", "@2", ParseUltimateError::NotSentThere),
        ("X......../.........", "@*", ParseUltimateError::NotSentThere),
        ("XX......./.........", "@1", ParseUltimateError::Impossible(SetupError::XMovedTwice)),
        ("XXX....../OOO......", "@4", ParseUltimateError::Impossible(SetupError::PlayedOn)),
    ] {
        assert_eq!(format!("{top}{rest}{end}").parse::<UltimateBoard>(), Err(error), "{top}{end}");
    }
}

#[test]
fn a_position_that_no_last_move_leads_to_is_refused() {
    let text = format!("X......../{}/........O@9", ["........."; 7].join("/"));
    assert_eq!(text.parse::<UltimateBoard>(), Err(ttt_core::ParseUltimateError::NotSentThere));
}
