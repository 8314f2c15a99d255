//! Learns what a game for two calls its players, from the way that it asks each of them to move.

use std::collections::BTreeSet;

use super::vocabulary::{is_number, words_of};

/// The words that stand for X, and those that stand for O.
pub type Names = [Vec<String>; 2];

/// A word of a prompt, after the words on either side of it.
type NameSlot = ([String; 2], String);

/// A name is a word that stands in every prompt of one player, in the place where another word
/// stands in every prompt of the other. Each prompt is the lines that came before one move.
pub fn names_in<'a>(prompts: [impl Iterator<Item = &'a [String]>; 2]) -> Names {
    let [for_x, for_o] = prompts.map(|prompts| {
        prompts.map(slots_in).reduce(|shared, slots| &shared & &slots).unwrap_or_default()
    });
    let mut names = Names::default();
    for (place, x_word) in for_x.difference(&for_o) {
        for (_, o_word) in for_o.difference(&for_x).filter(|(other, _)| other == place) {
            names[0].push(x_word.clone());
            names[1].push(o_word.clone());
        }
    }
    // A line such as `Ann against Bob, Ann to move` names each player in both prompts.
    let [x_names, o_names] = names.clone();
    names[0].retain(|name| !o_names.contains(name));
    names[1].retain(|name| !x_names.contains(name));
    names
}

fn slots_in(lines: &[String]) -> BTreeSet<NameSlot> {
    let mut slots = BTreeSet::new();
    for line in lines {
        let words = words_of(line);
        for (index, word) in words.iter().enumerate() {
            let before = index.checked_sub(1).and_then(|index| words.get(index));
            slots.insert(([before, words.get(index + 1)].map(neighbour), word.clone()));
        }
    }
    slots
}

/// Numbers and marks are all alike as neighbours, because they change along with the name.
fn neighbour(word: Option<&String>) -> String {
    match word {
        Some(word) if is_number(word) || word == "x" || word == "o" => "#".to_owned(),
        _ => word.cloned().unwrap_or_default(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The names in the prompts of a game, which have ` / ` between their lines.
    fn names_of(prompts: [&str; 4]) -> [String; 2] {
        let prompts = prompts.map(|text| text.split(" / ").map(str::to_owned).collect::<Vec<_>>());
        let of_side = |side| prompts.iter().skip(side).step_by(2).map(Vec::as_slice);
        names_in([of_side(0), of_side(1)]).map(|names| names.join(" "))
    }

    #[test]
    fn a_name_may_stand_in_any_line_and_beside_a_heading_that_has_both() {
        let [x, o] = [1, 2].map(|n| format!("Player 1 - Player 2 / Player {n}, go on / Square?"));
        assert_eq!(names_of([&x, &o, &x, &o]), ["1", "2"]);
    }

    #[test]
    fn the_player_who_has_just_moved_is_not_taken_for_the_one_to_move() {
        let prompts = ["Ann and Bob", "Ann took 5", "Bob took 1", "Ann took 3"];
        assert_eq!(names_of(prompts), ["", ""]);
        let prompts = ["Ann?", "Ann took 5 / Bob?", "Bob took 1 / Ann?", "Ann took 3 / Bob?"];
        assert_eq!(names_of(prompts), ["ann", "bob"]);
    }

    #[test]
    fn the_number_of_the_move_is_no_name() {
        assert_eq!(names_of(["Move 1:", "Move 2:", "Move 3:", "Move 4:"]), ["", ""]);
    }
}
