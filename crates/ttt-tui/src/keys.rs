//! What each key and click does. All other input, including pasted text, is ignored.

use std::time::Duration;

use ratatui::crossterm::event::{
    Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use ttt_coach::{Choice, Practice};

use super::{
    action::Action,
    canvas::Targets,
    state::{KeyMove, Mode, Screen},
};

/// Many people press Enter after a digit. For this long, that Enter is part of the same move.
const ENTER_AFTER_DIGIT: Duration = Duration::from_millis(700);

/// `targets` is what can be clicked in the last frame.
pub fn handle(screen: &mut Screen, event: &Event, targets: &Targets) {
    match event {
        Event::Key(key) if key.kind == KeyEventKind::Release => {}
        Event::Key(key) if is_quit(key) => screen.perform(Action::Quit),
        Event::Key(key) if !(key.modifiers - KeyModifiers::SHIFT).is_empty() => {}
        Event::Key(key) if !targets.is_too_small => handle_key(screen, key.code),
        Event::Key(key) if lower_case(key.code) == KeyCode::Char('m') => {
            screen.perform(Action::OpenMenu)
        }
        Event::Mouse(mouse) => handle_mouse(screen, *mouse, targets),
        _ => {}
    }
}

fn handle_key(screen: &mut Screen, key: KeyCode) {
    let since_digit = screen.digit_played_at.take().map(|then| screen.now.saturating_sub(then));
    let is_stray =
        key == KeyCode::Enter && since_digit.is_some_and(|time| time < ENTER_AFTER_DIGIT);
    // If the key makes the computer's move appear, and means something else after that move, it does
    // no more. The person had not yet seen what it would do.
    let seen = action_of(screen, key);
    screen.skip_wait();
    if let Some(action) = action_of(screen, key).filter(|&action| Some(action) == seen && !is_stray)
    {
        if let (Action::Play(_), KeyCode::Char('0'..='9')) = (action, key) {
            screen.digit_played_at = Some(screen.now);
        }
        screen.perform(action);
    }
}

pub const fn is_click(event: &Event) -> bool {
    matches!(event, Event::Mouse(MouseEvent { kind: MouseEventKind::Down(_), .. }))
}

#[cfg(unix)]
pub fn is_suspend(event: &Event) -> bool {
    *event == Event::Key(KeyEvent::new(KeyCode::Char('z'), KeyModifiers::CONTROL))
}

fn is_quit(key: &KeyEvent) -> bool {
    let letter = if key.modifiers.contains(KeyModifiers::CONTROL) { 'c' } else { 'q' };
    lower_case(key.code) == KeyCode::Char(letter) && !key.modifiers.contains(KeyModifiers::ALT)
}

fn lower_case(code: KeyCode) -> KeyCode {
    code.as_char().map_or(code, |letter| KeyCode::Char(letter.to_ascii_lowercase()))
}

fn action_of(screen: &Screen, key: KeyCode) -> Option<Action> {
    use KeyCode::{Char, Down, End, Enter, Esc, Home, Left, Right, Tab, Up};
    Some(match (&screen.mode, lower_case(key)) {
        (Mode::Question(_), Char('y') | Enter) | (Mode::Offer(_), Char('n')) => Action::Confirm,
        (Mode::Help, _)
        | (Mode::Question(_), Char('n') | Esc)
        | (Mode::Offer(_), Char('y' | 'c' | ' ') | Enter | Esc)
        | (Mode::Menu(_), Char('m') | Esc)
        | (Mode::Review(_), Char('r') | Esc) => Action::Back,
        (Mode::Menu(_), Up) => Action::MoveInMenu(-1),
        (Mode::Menu(_), Down | Tab) => Action::MoveInMenu(1),
        (Mode::Menu(_), Left) => Action::ChangeInMenu(-1),
        (Mode::Menu(_), Right | Char(' ')) => Action::ChangeInMenu(1),
        (Mode::Menu(_), Enter) => Action::AcceptMenu,
        (Mode::Menu(_), Char('n')) => Action::StartFromMenu,
        (Mode::Menu(_) | Mode::Question(_) | Mode::Offer(_), _) => return None,

        (Mode::Play, Char(letter @ 'l'..='n')) if screen.has_column(letter) => {
            Action::Type(key.as_char()?)
        }
        (_, Char('?')) => Action::Help,
        (_, Char('m')) => Action::OpenMenu,
        (Mode::Play, _) if screen.practice.is_some() => return action_in_practice(screen, key),
        (_, Char('.')) => Action::MoreSteps,
        (_, Char('v')) => Action::ToggleValues,
        (_, Char('n')) => Action::NewGame,
        (_, Char('s')) => Action::Save,
        (Mode::Review(shown), Left | Up) => Action::Review(shown - 1),
        (Mode::Review(shown), Right | Down | Enter | Char(' ')) => Action::Review(shown + 1),
        (Mode::Review(_), Home) => Action::Review(1),
        (Mode::Review(_), End) => Action::Review(usize::MAX),
        (Mode::Review(_), Char('t')) => Action::ReviewAt(KeyMove::TurningPoint),
        (Mode::Review(_), Tab) => Action::ReviewAt(KeyMove::NextMistake),
        (Mode::Review(_), Char('p')) => Action::PlayFromHere,
        (Mode::Review(_), _) => return None,
        (Mode::Play, _) => return action_in_play(screen, key),
    })
}

fn action_in_play(screen: &Screen, key: KeyCode) -> Option<Action> {
    Some(match key {
        KeyCode::Char('H') if screen.has_column('h') => Action::Type('H'),
        KeyCode::Char('h' | 'H') => Action::Hint,
        KeyCode::Char('u' | 'U') => Action::Undo,
        KeyCode::Char('r' | 'R') => Action::ReviewAt(KeyMove::Worst),
        KeyCode::Char('l') => Action::ChangeLevel(1),
        KeyCode::Char('L') => Action::ChangeLevel(-1),
        KeyCode::Char('y' | 'Y') if screen.memory.level_to_offer(&screen.controller).is_some() => {
            Action::MoveUp
        }
        KeyCode::Enter | KeyCode::Char(' ')
            if screen.waits_for_coach() && screen.typed_command().is_none() =>
        {
            Action::GoOn
        }
        _ => return action_on_board(screen, key),
    })
}

fn action_in_practice(screen: &Screen, key: KeyCode) -> Option<Action> {
    let choices = screen.page()?.choices;
    let choose = |choice| choices.contains(&choice).then_some(Action::Choose(choice));
    match lower_case(key) {
        // A hint would spoil the puzzle, so an h that may begin a name waits for Enter.
        KeyCode::Char('h') if key == KeyCode::Char('H') && screen.has_column('h') => {
            Some(Action::Type('H'))
        }
        KeyCode::Char('h') if screen.has_digits() || !screen.has_column('h') => {
            choose(Choice::Hint)
        }
        KeyCode::Char('n') => choose(Choice::Next),
        KeyCode::Char('p') => Some(Action::Back),
        KeyCode::Tab => {
            let lesson = screen.practice.as_ref().and_then(Practice::lesson)?;
            Some(Action::OpenLesson(lesson.following()))
        }
        KeyCode::Enter | KeyCode::Char(' ')
            if !screen.is_a_persons_turn() && screen.typed_command().is_none() =>
        {
            choose(*choices.first()?)
        }
        _ => action_on_board(screen, key),
    }
}

/// The keys that choose a square.
fn action_on_board(screen: &Screen, key: KeyCode) -> Option<Action> {
    Some(match key {
        KeyCode::Enter | KeyCode::Char(' ') => match (screen.typed_command(), &*screen.typed) {
            (Some((command, _)), _) => command,
            (None, "") if screen.is_cursor_hidden => Action::MoveCursor(0, 0),
            // A lone h was left by the hint key, and is not part of a name.
            (None, "" | "h") => Action::Play(screen.cursor),
            (None, _) => Action::PlayTyped,
        },
        KeyCode::Char(character) if character.is_ascii_alphanumeric() => {
            let digit = character.to_digit(10).filter(|_| screen.typed.is_empty());
            let square = digit.and_then(|digit| screen.square_of_digit(digit));
            square.map_or(Action::Type(character), Action::Play)
        }
        KeyCode::Backspace | KeyCode::Esc => Action::Erase,
        KeyCode::Left => Action::MoveCursor(-1, 0),
        KeyCode::Right => Action::MoveCursor(1, 0),
        KeyCode::Up => Action::MoveCursor(0, -1),
        KeyCode::Down => Action::MoveCursor(0, 1),
        _ => return None,
    })
}

fn handle_mouse(screen: &mut Screen, mouse: MouseEvent, targets: &Targets) {
    match (mouse.kind, targets.at(mouse.column, mouse.row)) {
        // If a click on the board makes the computer's move appear, it plays nothing, because the
        // person had not yet seen that move.
        (MouseEventKind::Down(MouseButton::Left), Some(Action::Play(_)) | None)
            if screen.skip_wait() => {}
        (MouseEventKind::Down(MouseButton::Left), Some(action)) => {
            screen.skip_wait();
            screen.perform(action);
        }
        // The last frame may show a larger board than that of a game which has just begun.
        (MouseEventKind::Moved, Some(Action::Play(square)))
            if screen.typed.is_empty()
                && screen.game().start().grid().squares().contains(square) =>
        {
            screen.point_at(square);
        }
        _ => {}
    }
}
