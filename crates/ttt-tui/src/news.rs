//! What there is to read beside the board, and the buttons that go with it.

use ttt_coach::{Job, Review, outlook, phrases, ultimate};
use ttt_core::{
    UltimateBoard,
    variant::{Playable, VariantPosition},
};

use super::{
    action::Action,
    state::{KeyMove, Mode, Screen},
};

#[derive(Default)]
pub struct News {
    /// The most important paragraph comes first, because a short panel cuts off the later ones.
    pub paragraphs: Vec<String>,
    pub buttons: Vec<(&'static str, Action)>,
}

pub fn news(screen: &Screen, has_more_steps: bool) -> News {
    let mut news = News::default();
    if let Some(error) = &screen.save_error {
        news.paragraphs.push(format!("Sorry, I {error:#}"));
    }
    news.paragraphs.extend(screen.current_fault().map(screen.host.describe_fault));
    news.paragraphs.extend(screen.notice.clone());
    if has_more_steps {
        news.buttons.push(("More moves (.)", Action::MoreSteps));
    }
    if let Mode::Review(shown) = screen.mode {
        let turning_point = screen.finished_review().and_then(Review::turning_point);
        news.paragraphs.extend(review(screen, shown));
        news.buttons.push(("Next mistake", Action::ReviewAt(KeyMove::NextMistake)));
        news.buttons.push(("Play from here", Action::PlayFromHere));
        if turning_point.is_some_and(|number| number != shown) {
            news.buttons.push(("Turning point (t)", Action::ReviewAt(KeyMove::TurningPoint)));
        }
        return news;
    }
    news.paragraphs.extend(typing(screen));
    let annotation = screen.annotation().map_or("", |annotation| &annotation.text);
    if screen.thoughts.hint.is_some() {
        news.paragraphs.push(format!("Hint: {annotation}"));
    } else if screen.thoughts.objection.is_some() {
        let speaker = if screen.hinted_objection().is_some() { "Hint" } else { "Coach" };
        let offer = if screen.waits_for_coach() { " Click the star to play there." } else { "" };
        news.paragraphs.push(format!("{speaker}: {annotation}{offer}"));
        news.buttons.push(("Undo (u)", Action::Undo));
        let go_on = if screen.waits_for_coach() { "Go on (Enter)" } else { "Go on" };
        news.buttons.push((go_on, Action::GoOn));
    }
    if screen.is_decided() {
        news.paragraphs.push(if screen.controller.position().is_over() {
            phrases::ending(&screen.controller)
        } else {
            "No line can be made any more, so this game is a draw.".to_owned()
        });
        news.buttons =
            vec![("New game", Action::NewGame), ("Review", Action::ReviewAt(KeyMove::Worst))];
        news.paragraphs.extend(phrases::praise(&screen.controller).map(str::to_owned));
        if let Some(level) = screen.memory.level_to_offer(&screen.controller) {
            news.paragraphs.push(format!("You keep winning! Are you ready for {level}?"));
            news.buttons.insert(0, ("Yes (y)", Action::MoveUp));
        }
    } else if matches!(screen.job(), Some(Job::Hint | Job::Values)) {
        news.paragraphs.push("Looking ahead…".to_owned());
    } else if let VariantPosition::Ultimate(position) = screen.controller.position()
        && annotation.is_empty()
        && !screen.shows_values
    {
        news.paragraphs.extend(guide(screen, &position));
    } else if news.paragraphs.is_empty() {
        news.paragraphs.extend(legend(screen).or_else(|| welcome(screen)));
    }
    if !screen.controller.has_human_moved() && annotation.is_empty() && !screen.is_decided() {
        let coach = if screen.controller.is_coached { "Coach: on" } else { "Coach: off" };
        news.buttons.push(("Learn never to lose", Action::Learn));
        news.buttons.extend([("Puzzles", Action::Puzzles), (coach, Action::ToggleCoach)]);
    }
    news
}

/// Shows the name that is being typed.
pub fn typing(screen: &Screen) -> Vec<String> {
    let command =
        screen.typed_command().map(|(_, purpose)| format!("Or press Enter for {purpose}."));
    let is_name = command.is_some() || !matches!(&*screen.typed, "" | "h");
    let name = is_name.then(|| format!("Square: {}_", screen.typed.to_uppercase()));
    name.into_iter().chain(command).collect()
}

/// Says what the values on the board mean, if they are shown.
fn legend(screen: &Screen) -> Option<String> {
    let values = screen.thoughts.values.as_ref().filter(|_| screen.shows_values)?;
    let turn = values.analysis.position().turn();
    Some(if let Some(estimate) = &values.estimate {
        format!(
            "{turn}'s chance is {}. ~1, ~2 and ~3 are estimates of the best moves, and L or loss is proved to lose.",
            estimate.chance()
        )
    } else if values.analysis.moves().any(|(_, score)| score.is_none()) {
        format!("The squares show what is proved for {turn}: a win, a draw or a loss.")
    } else {
        format!("Each square shows a win, draw or loss for {turn}, with best play.")
    })
}

/// Says where to play in Ultimate, and where the square under the cursor leads. The rules come
/// first, for the first few moves.
fn guide(screen: &Screen, position: &UltimateBoard) -> Vec<String> {
    let mover = position.turn();
    let mut paragraphs = Vec::new();
    if screen.controller.game().moves().len() < 4 {
        paragraphs.push(ultimate::RULES.to_owned());
    }
    if screen.controller.computer_to_move().is_none() {
        let next = position.play(screen.cursor).ok().filter(|next| next.outcome().is_none());
        let sending = next.map(|next| {
            let board = if ultimate::stays(position, &next) {
                "this board too".to_owned()
            } else {
                format!("{} (dashed)", ultimate::destination(&next))
            };
            format!(" {} sends {} to {board}.", screen.cursor, !mover)
        });
        paragraphs.push(format!(
            "{mover} plays on {}.{}",
            ultimate::destination(position),
            sending.unwrap_or_default()
        ));
    }
    paragraphs
}

fn welcome(screen: &Screen) -> Option<String> {
    let way =
        if screen.controller.rules().grid().is_3x3() { "type its number" } else { "type its name" };
    let is_new = !screen.controller.has_human_moved();
    is_new.then(|| format!("Click a square, {way}, or use the arrows and Enter."))
}

/// What the review says about one move, and then about the whole game.
fn review(screen: &Screen, number: usize) -> Vec<String> {
    let Some(review) = &screen.thoughts.review else {
        return vec!["Going over the game…".to_owned()];
    };
    let played = &review.moves[number - 1];
    let verdict = if screen.shows_values {
        let (mover, square) = (played.analysis().position().turn(), played.square());
        format!(
            "The squares show what {mover} could have played instead of {square} ({}).",
            outlook(played)
        )
    } else if review.turning_point() == Some(number) {
        format!("Turning point: {}", review.verdict(number))
    } else if screen.worst_move() == Some(number) {
        format!("Your worst move: {}", review.verdict(number))
    } else {
        review.verdict(number)
    };
    let progress = review.progress.map(|percent| format!("Going over the game… {percent}%"));
    vec![verdict, progress.unwrap_or_else(|| review.summary())]
}
