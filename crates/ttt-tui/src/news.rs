//! What there is to read beside the board, and the buttons that go with it.

use ttt_coach::{Review, outlook, phrases, ultimate};
use ttt_core::{Square, UltimateBoard, variant::Playable};

use super::{
    action::Action,
    jobs::Job,
    state::{KeyMove, Mode, Screen},
};

/// The most important paragraph comes first, because a short panel cuts off the later ones.
pub fn paragraphs(screen: &Screen) -> Vec<String> {
    let controller = &screen.controller;
    let mut news = Vec::from_iter(screen.save_error.as_ref().map(|it| format!("Sorry, I {it:#}")));
    let fault = screen.latest_fault().filter(|_| screen.thoughts.is_bot_broken);
    news.extend(fault.map(|(_, fault)| (screen.host.describe_fault)(fault)));
    news.extend(screen.notice.clone());
    if let Mode::Review(shown) = screen.mode {
        return [news, review(screen, shown)].concat();
    }
    news.extend(typing(screen));
    if let Some(annotation) = screen.annotation() {
        let speaker = if screen.thoughts.hint.is_some() { "Hint" } else { "Coach" };
        let offer = if screen.waits_for_coach() { " Click the star to play there." } else { "" };
        news.push(format!("{speaker}: {}{offer}", annotation.text));
    }
    if screen.is_decided() {
        news.push(if controller.position().is_over() {
            phrases::ending(controller)
        } else {
            "No line can be made any more, so this game is a draw.".to_owned()
        });
        news.extend(phrases::praise(controller).map(str::to_owned));
        let level = screen.memory.level_to_offer(controller);
        news.extend(level.map(|level| format!("You keep winning! Are you ready for {level}?")));
    } else if matches!(screen.job(), Some(Job::Hint | Job::Values)) {
        news.push("Looking ahead…".to_owned());
    } else if let Some(position) = controller.position().ultimate()
        && screen.annotation().is_none()
        && !screen.shows_values
    {
        let is_new = controller.game().moves().len() < 4;
        news.extend(is_new.then(|| ultimate::RULES.to_owned()));
        news.extend(screen.is_a_persons_turn().then(|| guide(&position, screen.cursor)));
    } else if news.is_empty() {
        news.extend(legend(screen).or_else(|| welcome(screen)));
    }
    news
}

pub fn buttons(screen: &Screen) -> Vec<(&'static str, Action)> {
    let (controller, annotation) = (&screen.controller, screen.annotation());
    let is_coach_speaking = annotation.is_some() && screen.thoughts.hint.is_none();
    let has_more_steps = annotation.is_some_and(|it| it.steps.len() > screen.steps_shown());
    let mut buttons =
        Vec::from_iter(has_more_steps.then_some(("More moves (.)", Action::MoreSteps)));
    if let Mode::Review(shown) = screen.mode {
        buttons.push(("Next mistake", Action::ReviewAt(KeyMove::NextMistake)));
        buttons.push(("Play from here", Action::PlayFromHere));
        if screen.finished_review().and_then(Review::turning_point).is_some_and(|at| at != shown) {
            buttons.push(("Turning point (t)", Action::ReviewAt(KeyMove::TurningPoint)));
        }
    } else if screen.is_decided() {
        buttons = vec![("New game", Action::NewGame), ("Review", Action::ReviewAt(KeyMove::Worst))];
        if screen.memory.level_to_offer(controller).is_some() {
            buttons.insert(0, ("Yes (y)", Action::MoveUp));
        }
    } else if screen.waits_for_coach() || is_coach_speaking {
        let go_on = if screen.waits_for_coach() { "Go on (Enter)" } else { "Go on" };
        buttons.extend([("Undo (u)", Action::Undo), (go_on, Action::GoOn)]);
    } else if annotation.is_none() && !controller.has_human_moved() {
        buttons.push(("Learn never to lose", Action::Learn));
        buttons.push(("Puzzles", Action::Puzzles(controller.rules())));
        let coach = if controller.is_coached { "Coach: on" } else { "Coach: off" };
        buttons.push((coach, Action::ToggleCoach));
    }
    buttons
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

/// Says where to play in Ultimate, and where the square under the cursor leads.
fn guide(position: &UltimateBoard, cursor: Square) -> String {
    let other = !position.turn();
    let sending = match position.play(cursor).ok().filter(|next| !next.is_over()) {
        Some(next) if ultimate::stays(position, &next) => {
            format!(" {cursor} sends {other} to this board too.")
        }
        Some(next) => {
            format!(" {cursor} sends {other} to {} (dashed).", ultimate::destination(&next))
        }
        None => String::new(),
    };
    format!("{} plays on {}.{sending}", position.turn(), ultimate::destination(position))
}

fn welcome(screen: &Screen) -> Option<String> {
    let key = if screen.controller.rules().grid().is_3x3() { "number" } else { "name" };
    let is_new = !screen.controller.has_human_moved();
    is_new.then(|| format!("Click a square, type its {key}, or use the arrows and Enter."))
}

/// What the review says about one move, and then about the whole game.
fn review(screen: &Screen, number: usize) -> Vec<String> {
    let Some(review) = &screen.thoughts.review else {
        return vec!["Going over the game…".to_owned()];
    };
    let played = &review.moves[number - 1];
    let verdict = if screen.shows_values {
        let (mover, square) = (played.analysis().position().turn(), played.square());
        let outlook = outlook(played);
        format!("The squares show what {mover} could have played instead of {square} ({outlook}).")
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
