//! What the crate's values print and serialize as.

use ttt_ai::{Budget, Level, Rng, Strategy, choose, hint};
use ttt_core::{Board, Square};

#[test]
fn an_explanation_prints_as_a_sentence() {
    for (position, sentence) in [
        ("XX./.O./...", "C1 blocks a line, threatens A3 and keeps the draw."),
        ("XX./OO./...", "C1 completes a line."),
    ] {
        let hint = hint(position.parse::<Board>().unwrap(), &mut Budget::unlimited()).unwrap();
        assert_eq!(hint.recommended().to_string(), sentence);
    }
}

#[test]
fn a_boxed_strategy_can_be_sent_to_another_thread() {
    let mut boxed: Box<dyn Strategy + Send> = Box::new(Level::default());
    let thread = std::thread::spawn(move || {
        choose(&mut boxed, "XX./.O./...".parse().unwrap(), &mut Rng::new(1))
    });
    assert_eq!(thread.join().unwrap().unwrap(), Square::C1);
}

#[cfg(feature = "serde")]
#[test]
fn a_generator_goes_on_from_where_it_was_saved() {
    let mut rng = Rng::new(1);
    rng.fraction();
    let mut restored: Rng = serde_json::from_str(&serde_json::to_string(&rng).unwrap()).unwrap();
    assert_eq!(restored.pick_from(0..u32::MAX), rng.pick_from(0..u32::MAX));
}

#[cfg(feature = "serde")]
#[test]
fn mistakes_and_blunders_serialize() {
    let budget = &mut Budget::unlimited();
    let moves = ttt_ai::review(&"A1 B1 A2 C3".parse().unwrap(), budget);
    let mistakes = serde_json::to_value(ttt_ai::mistakes(&moves)).unwrap();
    assert_eq!(mistakes[0]["better"]["recommended"]["square"], "B2");
    let blunders = serde_json::to_value(ttt_ai::blunders(&moves, budget)).unwrap();
    assert_eq!(blunders[0]["alternative"]["square"], "A3");
}
