//! What each key and click does. All other input, including pasted text, is ignored.

use std::time::Duration;

use ratatui::crossterm::event::{
    Event,
    KeyCode::{self, Backspace, Char, Down, End, Enter, Esc, Home, Left, Right, Tab, Up},
    KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use ttt_coach::Choice;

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
        Event::Key(key) if lower_case(key.code) == Char('m') => screen.perform(Action::OpenMenu),
        Event::Mouse(mouse) => handle_mouse(screen, *mouse, targets),
        _ => {}
    }
}

fn handle_key(screen: &mut Screen, key: KeyCode) {
    let since_digit = screen.digit_played_at.take().map(|then| screen.now.saturating_sub(then));
    let is_stray = key == Enter && since_digit.is_some_and(|time| time < ENTER_AFTER_DIGIT);
    // If the key makes the computer's move appear, and means something else after that move, it does
    // no more. The person had not yet seen what it would do.
    let seen = action_of(screen, key);
    screen.skip_wait();
    if let Some(action) = action_of(screen, key).filter(|&action| Some(action) == seen && !is_stray)
    {
        if let (Action::Play(_), Char('0'..='9')) = (action, key) {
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
    *event == Event::Key(KeyEvent::new(Char('z'), KeyModifiers::CONTROL))
}

fn is_quit(key: &KeyEvent) -> bool {
    let letter = if key.modifiers.contains(KeyModifiers::CONTROL) { 'c' } else { 'q' };
    lower_case(key.code) == Char(letter) && !key.modifiers.contains(KeyModifiers::ALT)
}

fn lower_case(code: KeyCode) -> KeyCode {
    code.as_char().map_or(code, |letter| Char(letter.to_ascii_lowercase()))
}

fn action_of(screen: &Screen, key: KeyCode) -> Option<Action> {
    Some(match (&screen.mode, lower_case(key)) {
        (Mode::Question(_), Char('y') | Enter) | (Mode::Offer(_), Char('n')) => Action::Confirm,
        (Mode::Help, _)
        | (Mode::Question(_), Char('n') | Esc)
        | (Mode::Offer(_), Char('y' | 'c' | ' ') | Enter | Esc)
        | (Mode::Menu(_), Char('m') | Esc)
        | (Mode::Review(_), Char('r') | Esc) => Action::Back,
        (Mode::Menu(menu), Up) => menu.move_by(-1),
        (Mode::Menu(menu), Down | Tab) => menu.move_by(1),
        (Mode::Menu(menu), Left) => menu.change_by(-1),
        (Mode::Menu(menu), Right | Char(' ')) => menu.change_by(1),
        (Mode::Menu(_), Enter) => Action::AcceptMenu,
        (Mode::Menu(_), Char('n')) => Action::StartFromMenu,
        (Mode::Menu(_) | Mode::Question(_) | Mode::Offer(_), _) => return None,

        (Mode::Play, Char(letter @ 'l'..='n')) if screen.has_column(letter) => {
            Action::Type(key.as_char()?)
        }
        (Mode::Play, _) if key == Char('H') && screen.has_column('h') => Action::Type('H'),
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
        Char('h' | 'H') => Action::Hint,
        Char('u' | 'U') => Action::Undo,
        Char('r' | 'R') => Action::ReviewAt(KeyMove::Worst),
        Char('l') => Action::ChangeLevel(1),
        Char('L') => Action::ChangeLevel(-1),
        Char('y' | 'Y') if screen.memory.level_to_offer(&screen.controller).is_some() => {
            Action::MoveUp
        }
        Enter | Char(' ') if screen.waits_for_coach() && screen.typed_command().is_none() => {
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
        Char('h') if screen.has_digits() || !screen.has_column('h') => choose(Choice::Hint),
        Char('n') => choose(Choice::Next),
        Char('p') => Some(Action::Back),
        Tab => Some(Action::OpenLesson(screen.lesson()?.following())),
        Enter | Char(' ') if !screen.is_a_persons_turn() && screen.typed_command().is_none() => {
            choose(*choices.first()?)
        }
        _ => action_on_board(screen, key),
    }
}

/// The keys that choose a square.
fn action_on_board(screen: &Screen, key: KeyCode) -> Option<Action> {
    Some(match key {
        Enter | Char(' ') => match (screen.typed_command(), &*screen.typed) {
            (Some((command, _)), _) => command,
            (None, "") if screen.is_cursor_hidden => Action::MoveCursor(0, 0),
            // A lone h was left by the hint key, and is not part of a name.
            (None, "" | "h") => Action::Play(screen.cursor),
            (None, _) => Action::PlayTyped,
        },
        Char(character) if character.is_ascii_alphanumeric() => {
            let digit = character.to_digit(10).filter(|_| screen.typed.is_empty());
            let square = digit.and_then(|digit| screen.square_of_digit(digit as usize));
            square.map_or(Action::Type(character), Action::Play)
        }
        Backspace | Esc => Action::Erase,
        Left => Action::MoveCursor(-1, 0),
        Right => Action::MoveCursor(1, 0),
        Up => Action::MoveCursor(0, -1),
        Down => Action::MoveCursor(0, 1),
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
