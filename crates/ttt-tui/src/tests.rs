//! The screen as it is drawn after keys and clicks, with each job done on the spot.

mod learning;

use std::{sync::Mutex, time::Duration};

use insta::assert_snapshot;
use ratatui::{
    Terminal,
    backend::TestBackend,
    crossterm::event::{Event, KeyCode, KeyModifiers, MouseButton, MouseEvent, MouseEventKind},
    style::Color,
};
use ttt_ai::{Level, Rng};
use ttt_coach::{Controller, Letters, Opponent, ProgressFile, SavedGame};
use ttt_core::{
    Mark, Rules, Square,
    variant::{Playable, Variant},
};

use super::{
    action::Action,
    canvas::Targets,
    jobs::Job,
    keys,
    state::{Host, Screen},
    theme::Theme,
    timing::{ANIMATION, REPLY_DELAY},
    view,
};

const FIRST_EMPTY: Opponent = Opponent::Level { mark: Mark::O, level: Level::FirstEmpty };

struct TestWindow {
    screen: Screen,
    terminal: Terminal<TestBackend>,
    theme: Theme,
    clock: Duration,
}

impl TestWindow {
    fn new(opponent: Opponent, side: u8, change: fn(&mut SavedGame)) -> Self {
        let rules = Variant::from(Rules::new(side, side).unwrap());
        let mut saved = SavedGame::new(rules.start(), opponent);
        change(&mut saved);
        let host = Host {
            describe_fault: ToString::to_string,
            reopen_command: Box::new(|_, _| String::new()),
        };
        let screen = Screen::new(
            Controller::new(saved, None, None, Rng::new(1)),
            host,
            ProgressFile::default(),
            Rng::new(1),
        );
        Self {
            screen,
            terminal: Terminal::new(TestBackend::new(80, 24)).unwrap(),
            theme: Theme { has_color: true },
            clock: Duration::ZERO,
        }
    }

    fn classic() -> Self {
        Self::new(FIRST_EMPTY, 3, |_| {})
    }

    fn coached(mut self) -> Self {
        self.screen.controller.is_coached = true;
        self
    }

    fn sized(mut self, width: u16, height: u16) -> Self {
        self.terminal.backend_mut().resize(width, height);
        self
    }

    fn draw(&mut self) -> Targets {
        let mut targets = Targets::default();
        self.terminal
            .draw(|frame| targets = view::draw(frame.buffer_mut(), &self.screen, self.theme))
            .unwrap();
        targets
    }

    fn send(&mut self, event: &Event) {
        let targets = self.draw();
        keys::handle(&mut self.screen, event, &targets);
    }

    /// Does every job, and then lets this much time pass.
    fn wait(&mut self, time: Duration) {
        while let Some(job) = self.screen.job() {
            let controller = &self.screen.controller;
            let computer = controller.computer_to_move().cloned();
            self.screen.receive(job.run(
                controller.game(),
                computer,
                &self.screen.wording(),
                || true,
                drop,
            ));
        }
        self.clock += time;
        self.screen.tick(self.clock);
    }

    fn settle(mut self) -> Self {
        (0..8).for_each(|_| self.wait(2 * ANIMATION));
        self
    }

    /// `<`, `>`, `^` and `_` are the arrows.
    fn press(mut self, keys: &str) -> Self {
        for key in keys.chars() {
            let code = match key {
                '<' => KeyCode::Left,
                '>' => KeyCode::Right,
                '^' => KeyCode::Up,
                '_' => KeyCode::Down,
                '\n' => KeyCode::Enter,
                '\t' => KeyCode::Tab,
                _ => KeyCode::Char(key),
            };
            self.send(&Event::Key(code.into()));
            self = self.settle();
        }
        self
    }

    fn play(self, names: &str) -> Self {
        names.split(' ').fold(self, |window, name| window.press(name).press("\n"))
    }

    fn click_at(&mut self, column: u16, row: u16) {
        let kind = MouseEventKind::Down(MouseButton::Left);
        self.send(&Event::Mouse(MouseEvent { kind, column, row, modifiers: KeyModifiers::NONE }));
    }

    /// Clicks where each of these texts last stands on the screen.
    fn click(mut self, texts: &[&str]) -> Self {
        for text in texts {
            let screen = self.text();
            let places = screen
                .lines()
                .zip(0..)
                .filter_map(|(line, row)| Some((line.rsplit_once(text)?.0, row)));
            let (before, row) = places.last().unwrap_or_else(|| panic!("no `{text}` in\n{screen}"));
            // Each line of the text begins with a quote.
            self.click_at(u16::try_from(before.chars().count() - 1).unwrap(), row);
            self = self.settle();
        }
        self
    }

    fn click_square(mut self, square: Square) -> Self {
        let targets = self.draw();
        let (cell, _) =
            targets.areas.iter().find(|(_, action)| *action == Action::Play(square)).unwrap();
        self.click_at(cell.x, cell.y);
        self.settle()
    }

    fn text(&mut self) -> String {
        self.draw();
        self.terminal.backend().to_string()
    }

    fn moves(&self) -> String {
        format!("{:?}", self.screen.controller.game().moves())
    }
}

#[test]
fn each_view_at_80x24() {
    assert_snapshot!("start", TestWindow::classic().text());
    assert_snapshot!("hint_and_values", TestWindow::classic().press("52hv").text());
    assert_snapshot!("won", TestWindow::classic().press("528").text());
    assert_snapshot!("review", TestWindow::classic().press("528r").text());
    let mut blunder = TestWindow::new(Opponent::Person, 11, |_| {}).play("f5 f6 g5 g4 e5 d5 H5");
    blunder.screen.controller.is_coached = true;
    let mut blunder = blunder.play("k11");
    assert_snapshot!("menu", TestWindow::classic().press("m").text());
    assert_snapshot!("blunder", blunder.text());
    assert_snapshot!("help", TestWindow::classic().press("?").text());
    assert_snapshot!(
        "coach",
        TestWindow::new(Opponent::Person, 3, |_| {}).coached().press("12").text()
    );
    assert_snapshot!("seven", TestWindow::new(FIRST_EMPTY, 7, |_| {}).press(" > ").text());
    assert_snapshot!("gomoku", TestWindow::new(FIRST_EMPTY, 15, |_| {}).press(" > ^").text());
}

#[test]
fn other_windows() {
    assert_snapshot!("large", TestWindow::classic().sized(150, 45).press("52").text());
    assert_snapshot!("narrow", TestWindow::classic().sized(32, 24).press("5").text());
}

#[test]
fn no_size_of_window_does_harm() {
    for side in [3, 15] {
        let mut window = TestWindow::new(FIRST_EMPTY, side, |_| {}).press(" ");
        for width in (0..90).step_by(3).chain([400]) {
            for height in (0..28).chain([150]) {
                window = window.sized(width, height).press("?x");
            }
        }
        assert_eq!(window.screen.controller.game().moves().len(), 2);
    }
}

#[test]
fn a_window_too_small_says_so_and_takes_no_move() {
    let mut window = TestWindow::classic().sized(20, 5).press("5");
    assert!(window.text().contains("Too small"));
    assert_eq!(window.moves(), "[]");
}

#[test]
fn a_click_plays_the_square_under_it_and_nothing_else() {
    let mut window = TestWindow::new(Opponent::Person, 3, |saved| saved.letters = Letters::Rows);
    for (x, y) in [(0, 0), (79, 23), (u16::MAX, u16::MAX), (5, 20)] {
        window.click_at(x, y);
    }
    assert_eq!(window.moves(), "[C1]");
}

#[test]
fn a_game_can_be_set_up_played_and_studied_with_the_mouse_alone() {
    let window =
        TestWindow::classic().click(&["menu", "two players", " 4x4", "3 [4]", "on  ", "New game"]);
    let mut window =
        [Square::A1, Square::A3, Square::B1].into_iter().fold(window, TestWindow::click_square);
    assert_eq!(window.screen.controller.rules().to_string(), "4x4 board, 3 in a row");
    assert!(window.screen.controller.is_coached && window.text().contains("O to move"));
    let window = window.click(&["O A3", "Play from here", "Yes, leave"]);
    assert_eq!(window.moves(), "[A1]");
}

#[test]
fn a_typed_name_plays_that_square_or_none() {
    for side in [3, 7, 11, 15] {
        for letter in ('a'..='o')
            .chain('A'..='O')
            .filter(|letter| side == 15 || letter.to_ascii_lowercase() < 'l')
        {
            for number in [1, 3, 8, 11, 15, 111] {
                let name = format!("{letter}{number}");
                let mut window = TestWindow::new(Opponent::Person, side, |_| {});
                for key in name.chars().map(KeyCode::Char).chain([KeyCode::Enter]) {
                    keys::handle(&mut window.screen, &Event::Key(key.into()), &Targets::default());
                }
                let square = name
                    .parse::<Square>()
                    .ok()
                    .filter(|square| square.column() < side && square.row() < side);
                // On 3x3, an h asks for a hint, and a digit after it stands alone.
                if side > 3 || !letter.eq_ignore_ascii_case(&'h') {
                    assert_eq!(
                        window.screen.controller.game().moves(),
                        Vec::from_iter(square),
                        "{name}"
                    );
                }
            }
        }
    }
}

#[test]
fn a_letter_that_is_also_a_column_is_a_command_only_with_enter() {
    let gomoku = || TestWindow::new(FIRST_EMPTY, 15, |_| {});
    let window = gomoku().play("l12 m1 n9");
    assert_eq!(window.moves(), "[L12, A1, M1, A2, N9, A3]");
    assert_eq!(window.screen.controller.level(), Some(Level::FirstEmpty));
    assert!(gomoku().press("m").text().contains("Or press Enter for the menu."));
    assert!(gomoku().press("m\n").text().contains("[gomoku]"));
}

#[test]
fn the_reply_comes_a_moment_later_unless_a_key_skips_the_wait() {
    for skips in [false, true] {
        let mut window = TestWindow::classic();
        window.screen.perform(Action::Play(Square::B2));
        window.wait(REPLY_DELAY / 2);
        assert_eq!(window.moves(), "[B2]");
        if skips {
            window.send(&Event::Key(KeyCode::Left.into()))
        } else {
            window.wait(REPLY_DELAY / 2)
        }
        assert_eq!(
            (window.moves().as_str(), window.screen.time_to_next_tick()),
            ("[B2, A1]", None)
        );
    }
}

#[test]
fn the_end_of_a_game_is_animated_and_then_the_screen_is_idle() {
    let mut window = TestWindow::classic().press("52");
    window.screen.perform(Action::Play(Square::B3));
    window.wait(ANIMATION / 4);
    let early = window.text();
    assert!(window.screen.time_to_next_tick().is_some());
    window.wait(ANIMATION);
    assert!(window.text() != early && window.screen.time_to_next_tick().is_none());
}

#[test]
fn the_computer_waits_while_the_coach_objects() {
    let opponent = Opponent::Level { mark: Mark::X, level: Level::FirstEmpty };
    let mut window = TestWindow::new(opponent, 3, |_| {}).coached().settle().press("2");
    assert!(window.moves() == "[A1, B1]" && window.text().contains("Coach"));
    let mut window = window.press("\n");
    assert!(window.moves() == "[A1, B1, A2]" && !window.text().contains("Coach"));
}

#[test]
fn a_review_finds_the_mistake_and_plays_on_from_before_it() {
    let window = TestWindow::classic().press("528r\tu");
    assert_eq!(window.moves(), "[B2, A1, B1, A2, B3]");
    assert_eq!(
        window.press("p").screen.controller.game().moves()[..3],
        [Square::B2, Square::A1, Square::B1]
    );
}

#[test]
fn an_unfinished_game_is_left_only_after_a_question() {
    assert_eq!(TestWindow::classic().press("5nn").moves(), "[B2, A1]");
    let next = TestWindow::classic().press("5ny");
    assert!(next.moves() == "[A1]" && next.screen.controller.is_computer(Mark::O));
}

#[test]
fn a_game_with_no_line_left_says_so_and_offers_a_new_one() {
    let mut window = TestWindow::new(Opponent::Person, 3, |_| {}).press("12354786");
    assert!(window.text().contains("No line can be made"));
    assert_eq!(window.click(&["New game"]).moves(), "[]");
}

#[test]
fn arrows_and_digits_go_by_the_drawing() {
    let flipped = TestWindow::new(Opponent::Person, 3, |saved| saved.letters = Letters::Rows);
    assert_eq!(flipped.press(">>> 7").moves(), "[B3, C1]");
}

#[test]
fn pasted_text_and_unknown_keys_do_nothing() {
    let mut window = TestWindow::classic().press("é0#");
    window.send(&Event::Paste("5 q".to_owned()));
    assert_eq!(window.text(), TestWindow::classic().text());
}

#[test]
fn the_score_follows_new_games_and_an_undone_ending() {
    assert!(TestWindow::classic().press("528").text().contains("you 1, me 0"));
    assert!(TestWindow::classic().press("528u").text().contains("you 0, me 0"));
    assert!(TestWindow::classic().press("528n23").text().contains("you 1, me 1"));
}

#[test]
fn a_new_level_is_one_key_away_and_leaves_a_finished_game_as_it_was() {
    let level = |keys| TestWindow::classic().press(keys).screen.controller.level().unwrap();
    assert_eq!(["l", "ll", "llL"].map(level), [Level::Easy, Level::Medium, Level::Easy]);
    assert_eq!(["528l", "528ln"].map(level), [Level::FirstEmpty, Level::Easy]);
}

#[test]
fn undo_calls_off_the_computers_move() {
    let mut window = TestWindow::classic();
    window.screen.perform(Action::Play(Square::B2));
    window.wait(Duration::ZERO);
    assert!(window.screen.time_to_next_tick().is_some() && window.text().contains("Thinking"));
    assert_eq!(window.press("u").moves(), "[]");
}

#[test]
fn without_colour_the_winning_line_still_stands_out() {
    let mut window =
        TestWindow { theme: Theme { has_color: false }, ..TestWindow::classic() }.press("528");
    assert!(window.text().contains('┣'));
    assert!(
        window.terminal.backend().buffer().content().iter().all(|cell| cell.fg == Color::Reset)
    );
}

fn stopped_by_the_coach() -> TestWindow {
    let opponent = Opponent::Level { mark: Mark::X, level: Level::FirstEmpty };
    TestWindow::new(opponent, 3, |_| {}).coached().settle().press("2")
}

#[test]
fn while_the_coach_waits_a_hint_works_and_its_star_is_played_in_place_of_the_move() {
    let mut window = stopped_by_the_coach().press("h");
    assert!(window.text().contains("Hint: ★ B2"));
    assert_eq!(window.click(&["★ here"]).moves(), "[A1, B2, A2]");
}

#[test]
fn a_lost_game_is_reviewed_from_its_turning_point_and_a_click_on_the_chart_goes_to_that_move() {
    let mut window = TestWindow::new(Opponent::Person, 11, |_| {})
        .play("F6 E5 A1 E6 A11 E7 K1 E8 K11 E4")
        .press("r");
    assert!(window.text().contains("Turning point: A1"), "{}", window.text());
    let targets = window.draw();
    let (bar, _) = targets.areas.iter().find(|(_, action)| *action == Action::Review(9)).unwrap();
    window.click_at(bar.x, bar.y);
    assert!(bar.height > 1 && window.text().contains("move 9 of 10"));
}

#[test]
fn a_review_against_the_computer_opens_at_your_own_worst_move_and_counts_the_bad_ones() {
    // X lets a win go with its second move, and wins all the same.
    let mut window = TestWindow::classic().press("1859r");
    let text = window.text();
    assert!(text.contains("Your worst move: X") && text.contains("Bad moves: X 1, O"), "{text}");
    assert!(window.press("t").text().contains("Turning point: "));
}

#[test]
fn a_review_shows_every_chance_and_its_progress_before_it_is_done() {
    let mut window = TestWindow::new(Opponent::Person, 11, |_| {}).play("F6 E5 G6 G5");
    window.screen.perform(Action::Review(1));
    let first = Mutex::new(None);
    let (game, wording) = (window.screen.controller.game(), window.screen.wording());
    let keep_first = |answer| _ = first.lock().unwrap().get_or_insert(answer);
    _ = Job::Review.run(game, None, &wording, || first.lock().unwrap().is_none(), keep_first);
    window.screen.receive(first.into_inner().unwrap().unwrap());
    let moves = &window.screen.thoughts.review.as_ref().unwrap().moves;
    assert!(moves.iter().all(|played| played.chance().is_some()));
    let text = window.text();
    assert!(
        text.contains("Going over the game… 0%") && text.contains("X's chance: about"),
        "{text}"
    );
    assert_eq!(window.screen.job(), Some(Job::Review));
}

#[test]
fn a_replay_does_not_count_in_the_score() {
    let mut window = TestWindow::classic().press("528r>>>>p8");
    assert!(window.screen.controller.position().is_over() && window.text().contains("you 1, me 0"));
}

#[test]
fn the_menu_gives_5x5_four_in_a_row_and_says_which_choices_are_drawn() {
    let mut window = TestWindow::classic().click(&["menu", " 5x5"]);
    assert!(window.text().contains("[4]"));
    assert!(window.click(&[" 4x4"]).text().contains("a draw with best play"));
}

fn ultimate() -> TestWindow {
    TestWindow::classic().click(&["menu", "two players", "Ultimate", "New game"])
}

#[test]
fn ultimate_fits_and_shows_its_rules_its_won_boards_and_where_play_goes() {
    assert_snapshot!("ultimate_start", ultimate().text());
    assert_snapshot!("ultimate", ultimate().press("\n15253<").text());
    assert_snapshot!("ultimate_hint", ultimate().press("\n1525h").text());
}

#[test]
fn in_ultimate_a_click_on_the_wrong_board_is_refused_with_the_reason() {
    let mut window = ultimate().press("\n").click_square(Square::A1);
    assert!(window.moves() == "[E5]" && window.text().contains("A1 is not on the centre board"));
}

#[test]
fn no_size_of_window_harms_ultimate() {
    let mut window = ultimate().press("\n15253");
    for width in (0..130).step_by(7) {
        for height in (0..50).step_by(3) {
            window = window.sized(width, height).press("?x");
        }
    }
    assert_eq!(window.screen.controller.game().moves().len(), 6);
}

#[test]
fn in_ultimate_a_digit_after_a_hint_plays_that_cell_and_its_enter_plays_nothing_more() {
    let mut window = ultimate().press("\n3h");
    for key in [KeyCode::Char('3'), KeyCode::Enter] {
        window.send(&Event::Key(key.into()));
    }
    assert_eq!(window.moves(), "[E5, F4, I1]");
}

#[test]
fn a_digit_plays_nothing_on_a_board_that_was_not_yet_shown() {
    let mut window = TestWindow::classic().click(&["menu", "Ultimate", "New game"]);
    window.screen.perform(Action::Play(Square::new(4, 4).unwrap()));
    window.wait(Duration::ZERO);
    window.send(&Event::Key(KeyCode::Char('9').into()));
    assert_eq!(window.moves(), "[E5, D4]");
}

#[test]
fn a_window_too_small_names_a_size_that_will_do_and_its_menu_works() {
    for (width, height) in [(60, 20), (30, 8)] {
        let mut window = ultimate().sized(width, height);
        assert!(window.text().contains("61x15"), "{}", window.text());
        let mut window = window.press("m__");
        assert!(window.text().contains("[Ultimate]"), "{}", window.text());
        assert_eq!(window.press(">\n").screen.controller.rules(), Variant::CLASSIC);
    }
    assert!(!ultimate().sized(61, 15).draw().is_too_small);
}

#[test]
fn the_marks_of_ultimate_grow_with_the_window() {
    assert!(!ultimate().press("\n").text().contains('█'));
    assert!(ultimate().sized(200, 60).press("\n").text().contains('█'));
}
