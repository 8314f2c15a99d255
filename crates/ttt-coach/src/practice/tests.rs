//! The course and the puzzles, with each job done on the spot.

use std::collections::BTreeSet;

use ttt_ai::Budget;
use ttt_core::{MnkBoard, Rules, UltimateRules, variant::Playable};

use super::*;
use crate::{Wording, rule::Rule};

struct Pupil {
    practice: Practice,
    file: ProgressFile,
}

impl Pupil {
    fn in_lesson(number: usize, seed: u64) -> Self {
        let file = ProgressFile::default();
        let mut practice = Practice::course(file.get(), Rng::new(seed));
        practice.open(Lesson::all().nth(number - 1).unwrap(), file.get());
        Self { practice, file }
    }

    fn with_puzzles(rules: Variant, file: ProgressFile) -> Self {
        let practice = Practice::puzzles(rules, None, file.get(), Rng::new(1));
        let mut pupil = Self { practice, file };
        pupil.settle();
        pupil
    }

    fn settle(&mut self) {
        if let Some((exercise, square)) = self.practice.move_to_judge() {
            let judgement = exercise.judge(square, &mut Budget::unlimited());
            self.practice.receive_judgement(judgement, &mut self.file);
        }
        while let Some(request) = self.practice.puzzle_to_find() {
            self.practice.receive_puzzle(request.find(|| true), self.file.get());
        }
        while self.practice.has_move_to_show() {
            self.practice.show_next_move();
        }
    }

    fn play(&mut self, square: Square) {
        self.practice.play(square);
        self.settle();
    }

    fn choose(&mut self, choice: Choice) {
        self.practice.choose(choice, self.file.get());
        self.settle();
    }

    fn exercise(&self) -> Exercise {
        self.practice.attempt.as_ref().unwrap().current
    }

    fn wrong_moves(&self) -> Vec<Square> {
        (self.exercise().position().legal_moves() - self.exercise().solutions()).iter().collect()
    }

    /// Finishes the exercise, by the rules if they apply. Gives the positions that it met.
    fn solve(&mut self) -> Vec<VariantPosition> {
        let mut met = Vec::new();
        while self.practice.is_asking() {
            let exercise = self.exercise();
            let by_rule = Rule::first_to_fit(exercise.position())
                .filter(|_| self.practice.lesson().is_some());
            met.push(exercise.position());
            self.play(by_rule.map_or(exercise.solutions(), |(_, moves)| moves).first().unwrap());
        }
        assert_eq!(self.page().choices, [Choice::Next]);
        met
    }

    fn solve_and_go_on(&mut self, count: usize) {
        for _ in 0..count {
            self.solve();
            self.choose(Choice::Next);
        }
    }

    fn page(&self) -> Page {
        self.practice.page(self.file.get(), &Wording::default())
    }
}

fn exercise(position: &str, moves: u8) -> Exercise {
    let board = MnkBoard::parse(position, Rules::CLASSIC).unwrap();
    Exercise::new(board.into(), exercise::Goal::WinIn(moves), &mut Budget::unlimited()).unwrap()
}

#[test]
fn a_rule_is_passed_after_its_example_and_three_right_answers_in_a_row() {
    for number in 1..=5 {
        let mut pupil = Pupil::in_lesson(number, 1);
        while pupil.page().annotation.star.is_some() {
            pupil.solve_and_go_on(1);
        }
        pupil.solve_and_go_on(2);
        pupil.play(pupil.wrong_moves()[0]);
        assert_eq!(pupil.page().score, Some((0, 3, "in a row")));
        pupil.choose(Choice::TryAgain);
        pupil.solve_and_go_on(3);
        assert!(!pupil.file.get().has_passed(number));
        pupil.solve_and_go_on(1);
        assert!(pupil.file.get().has_passed(number));
        assert_eq!(pupil.practice.lesson().unwrap().number(), number + 1);
    }
}

#[test]
fn every_exercise_needs_its_rule_and_every_wrong_answer_is_played_out_and_names_it() {
    for rule in Rule::ALL {
        let mut pupil = Pupil::in_lesson(rule.number(), 2);
        for _ in 0..60 {
            let exercise = pupil.exercise();
            assert_eq!(Rule::first_to_fit(exercise.position()), Some((rule, exercise.solutions())));
            for square in pupil.wrong_moves() {
                pupil.play(square);
                assert!(pupil.page().annotation.text.ends_with(&format!("Remember {rule}.")));
                let game = pupil.practice.game();
                assert!(
                    game.position().is_over()
                        || exercise.win_in().is_some() && game.moves().len() == 2
                );
                pupil.choose(Choice::TryAgain);
            }
            pupil.solve_and_go_on(1);
        }
    }
}

#[test]
fn the_test_springs_every_trap_on_a_pupil_who_follows_the_rules() {
    for seed in 0..20 {
        let mut pupil = Pupil::in_lesson(6, seed);
        let mut met = BTreeSet::new();
        for _ in 0..6 {
            assert!(!pupil.file.get().has_passed(6));
            met.extend(
                pupil
                    .solve()
                    .into_iter()
                    .map(|it| ttt_core::Position::canonical(it.mnk().unwrap())),
            );
            pupil.choose(Choice::Next);
        }
        assert!(pupil.file.get().has_passed(6) && trap::all().is_subset(&met));
    }
}

#[test]
fn a_game_of_the_test_that_needed_a_hint_is_set_again() {
    let mut pupil = Pupil::in_lesson(6, 1);
    let goal = pupil.exercise().goal;
    pupil.choose(Choice::Hint);
    pupil.solve_and_go_on(6);
    assert_eq!((pupil.exercise().goal, pupil.page().score), (goal, Some((5, 6, "games"))));
}

#[test]
fn a_hint_leaves_the_count_as_it_is() {
    let mut pupil = Pupil::in_lesson(2, 1);
    pupil.solve_and_go_on(3);
    pupil.choose(Choice::Hint);
    pupil.solve_and_go_on(1);
    assert_eq!(pupil.page().score, Some((2, 3, "in a row")));
}

#[test]
fn each_way_to_stop_a_fork_has_its_example() {
    for seed in 0..10 {
        let mut pupil = Pupil::in_lesson(4, seed);
        assert!(pupil.page().annotation.text.contains("spoils it"));
        pupil.solve_and_go_on(1);
        assert!(pupil.page().annotation.text.contains("too many forks"));
    }
}

#[test]
fn a_second_try_in_the_test_begins_at_the_wrong_move() {
    let mut pupil = Pupil::in_lesson(6, 1);
    pupil.solve_and_go_on(2);
    pupil.play(Rule::first_to_fit(pupil.exercise().position()).unwrap().1.first().unwrap());
    let trap = pupil.exercise();
    pupil.play(pupil.wrong_moves()[0]);
    pupil.choose(Choice::TryAgain);
    assert!(pupil.exercise() == trap && pupil.page().annotation.text.contains("Use rule 4"));
}

#[test]
fn the_course_goes_on_at_the_first_lesson_that_is_not_passed() {
    let mut pupil = Pupil::in_lesson(1, 1);
    pupil.solve_and_go_on(4);
    assert_eq!(Practice::course(pupil.file.get(), Rng::new(1)).lesson().unwrap().name(), "Block");
}

#[test]
fn a_slower_win_is_told_apart_from_a_wrong_move() {
    let verdict = |square| exercise("XO./XO./...", 1).judge(square, &mut Budget::unlimited()).0;
    assert_eq!([Square::A3, Square::C1].map(verdict), [Verdict::Solved, Verdict::Wrong]);
    let slower = exercise("XO./.X./O..", 1).judge(Square::C2, &mut Budget::unlimited());
    assert_eq!(slower.0, Verdict::Slower);
}

#[test]
fn the_defender_makes_the_winner_use_every_move_in_every_game() {
    let ultimate = UltimateRules::USUAL.with_most_boards(true).into();
    let misere = Rules::new(4, 4).unwrap().with_misere(true).into();
    for rules in [Rules::GOMOKU.into(), ultimate, misere] {
        let mut finder = PuzzleFinder::new(rules, Rng::new(3));
        for moves in 1..=LONGEST_WIN {
            let mut pupil = Pupil::in_lesson(6, 1);
            pupil.practice.attempt =
                finder.find(moves, || true).map(|puzzle| Attempt::new(puzzle, true));
            pupil.practice.source = Source::Puzzles(Box::new(Puzzles::new(None, Rng::new(1))));
            let mover = pupil.exercise().position().turn();
            assert_eq!(pupil.solve().len(), usize::from(moves));
            assert_eq!(
                pupil.practice.game().position().outcome(),
                Some(ttt_core::Outcome::Won(mover))
            );
        }
    }
}

#[test]
fn puzzles_get_harder_as_far_as_the_game_allows() {
    let mut pupil = Pupil::with_puzzles(Variant::CLASSIC, ProgressFile::default());
    let lengths = [0, 3, 7, 12].map(|count| {
        pupil.solve_and_go_on(count);
        pupil.exercise().win_in().unwrap()
    });
    assert_eq!((lengths, pupil.file.get().puzzles_solved(Variant::CLASSIC)), ([1, 2, 3, 3], 22));
}

#[test]
fn the_next_puzzle_is_ready_before_it_is_asked_for() {
    let mut pupil = Pupil::with_puzzles(Variant::CLASSIC, ProgressFile::default());
    pupil.solve();
    pupil.practice.choose(Choice::Next, pupil.file.get());
    assert!(pupil.practice.is_asking());
}

#[test]
fn a_failed_puzzle_comes_back_until_it_is_solved() {
    let mut file = ProgressFile::default();
    let missed = exercise("XO./XO./...", 1).position();
    file.update(move |progress| progress.miss_win(missed));
    let mut pupil = Pupil::with_puzzles(Variant::CLASSIC, file);
    pupil.play(Square::C1);
    pupil.choose(Choice::TryAgain);
    pupil.solve();
    let mut pupil = Pupil::with_puzzles(Variant::CLASSIC, pupil.file);
    assert_eq!(pupil.solve(), [missed]);
    assert!(!pupil.file.get().has_missed(missed));
}

#[test]
fn a_hint_on_3x3_names_its_rule_or_says_that_it_does_better() {
    for board in ttt_ai::positions(MnkBoard::default()).unwrap().filter(|board| !board.is_over()) {
        let hint =
            crate::Annotation::of_hint(board.into(), &Wording::default(), &mut Budget::unlimited());
        let (hint, (rule, moves)) = (hint.unwrap(), Rule::first_to_fit(board).unwrap());
        let best = ttt_ai::analyze(board, &mut Budget::unlimited()).best();
        assert!(best.contains(hint.star.unwrap()));
        assert_eq!(hint.text.ends_with(&format!("{rule}.")), moves.contains(hint.star.unwrap()));
        assert_eq!(hint.text.contains("does better than rule"), best.is_disjoint(moves));
    }
}
