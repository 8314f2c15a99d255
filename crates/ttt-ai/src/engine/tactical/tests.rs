//! What the tactical search claims to have proved is checked by two independent judges: the solver
//! on small boards, and a replay against every defence on roomy ones.

mod replay;

use self::replay::Replay;
use super::*;
use crate::{
    Level, Rng, choose,
    engine::{
        exact,
        solver::{Root, Solver},
    },
};

/// The solver is a fair judge. It has no part in this search, and is itself tested against
/// negamax.
fn value(position: MnkBoard, solver: &mut Solver) -> Value {
    if let Some(score) = exact::score(position) {
        return score.value();
    }
    let mut root = Root::new(position, position.legal_moves());
    solver.resume(&mut root, &mut Budget::unlimited());
    root.value().unwrap()
}

/// The position after this many random moves, or fewer if the game ends.
fn random_position(rules: Rules, moves: usize, rng: &mut Rng) -> MnkBoard {
    let mut position = MnkBoard::new(rules);
    for _ in 0..moves {
        let Some(square) = rng.pick(position.legal_moves()) else { break };
        position = position.play(square).unwrap();
    }
    position
}

/// The position that the search proves lost with this much work: either this one, or the one after
/// its winning move.
fn claimed_loss(position: MnkBoard, tactical: &mut TacticalSearch, work: u64) -> Option<MnkBoard> {
    let (root, budget) = (&mut Deepening::new(position), &mut Budget::work(work));
    let solution = tactical.resume(root, position.legal_moves(), budget).ok()??.solution().unwrap();
    let is_won = solution.score.value() == Value::Win;
    Some(if is_won { position.play(solution.square.unwrap()).unwrap() } else { position })
}

#[test]
fn the_solver_confirms_every_proved_win_and_loss() {
    let mut rng = Rng::new(1);
    let mut wins = 0;
    let mut losses = 0;
    for (width, height, line) in
        [(4, 4, 3), (4, 4, 4), (5, 3, 4), (5, 5, 4), (6, 5, 4), (7, 4, 4), (7, 6, 5), (9, 4, 6)]
    {
        let rules = Rules::new(width, height).unwrap().with_line(line).unwrap();
        let mut tactical = TacticalSearch::trained(rules);
        let mut solver = Solver::new(rules);
        for moves in (2..rules.area() - 3).cycle().take(150) {
            let position = random_position(rules, moves, &mut rng);
            if position.outcome().is_some() || !position.winning_squares(position.turn()).is_empty()
            {
                continue;
            }
            let Some(lost) = claimed_loss(position, &mut tactical, 500_000) else { continue };
            wins += usize::from(lost != position);
            losses += usize::from(lost == position);
            assert_eq!(value(lost, &mut solver), Value::Loss, "{position:?}");
        }
    }
    assert!(wins > 100 && losses > 20, "{wins} wins and {losses} losses");
}

/// The search is seldom wrong about a win, so the proof is also given moves at random.
#[test]
fn no_move_is_proved_to_win_unless_it_does() {
    let rules = Rules::new(6, 5).unwrap().with_line(4).unwrap();
    let mut tactical = TacticalSearch::trained(rules);
    let mut solver = Solver::new(rules);
    let mut rng = Rng::new(2);
    let mut proved = 0;
    let mut unproved = 0;
    for _ in 0..60 {
        let mut position = MnkBoard::new(rules);
        while let Some(square) = rng.pick(position.legal_moves())
            && position.winning_squares(position.turn()).is_empty()
        {
            tactical.search.set_root(position);
            position = position.play(square).unwrap();
            if tactical.proof(6, &mut Budget::unlimited()).wins_with(0, square).unwrap() {
                assert_eq!(value(position, &mut solver), Value::Loss, "{position:?}");
                proved += 1;
            } else {
                unproved += 1;
            }
        }
    }
    assert!(proved > 30 && unproved > 30, "{proved} proved and {unproved} not");
}

/// Whether a replay confirms that the player to move loses. The search only supplies the winner's
/// moves.
fn is_lost_in_replay(position: MnkBoard, tactical: &mut TacticalSearch) -> Option<bool> {
    let rules = position.rules();
    let mut replay = Replay::new(|text: &str| {
        let position = MnkBoard::parse(text, rules).unwrap();
        let square = match claimed_loss(position, tactical, 50_000_000) {
            Some(next) => (position.legal_moves() - next.legal_moves()).first()?,
            // The search skips moves, so it can miss a win that it has found before.
            None => crate::solve(position, &mut Budget::work(50_000_000))?.square?,
        };
        Some([square.row().into(), square.column().into()])
    });
    replay.is_lost(&position.to_string())
}

/// Plays `medium` against itself until the search claims a result, and returns the position that it
/// claims is lost. The search has little work, because a replay grows steeply with the length of a win.
fn first_claimed_loss(
    rules: Rules,
    tactical: &mut TacticalSearch,
    rng: &mut Rng,
) -> Option<MnkBoard> {
    let mut position = random_position(rules, 8, rng);
    while position.outcome().is_none() && position.winning_squares(position.turn()).is_empty() {
        if let Some(lost) = claimed_loss(position, tactical, 100_000) {
            return Some(lost);
        }
        position = position.play(choose(&mut Level::Medium, position, rng).unwrap()).unwrap();
    }
    None
}

#[test]
fn on_roomy_boards_claimed_wins_hold_against_every_defence() {
    let mut rng = Rng::new(3);
    let mut claims = 0;
    for (width, height) in [(15, 15), (11, 11), (13, 9)] {
        let rules = Rules::new(width, height).unwrap();
        let mut tactical = TacticalSearch::trained(rules);
        for _ in 0..12 {
            if let Some(position) = first_claimed_loss(rules, &mut tactical, &mut rng)
                && let Some(is_lost) = is_lost_in_replay(position, &mut tactical)
            {
                assert!(is_lost, "{position}");
                claims += 1;
            }
        }
    }
    assert!(claims > 24, "{claims}");
}
