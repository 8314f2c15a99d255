//! The usual replies to a game's opening questions, and the order to try them in.
//!
//! English words only decide the order. Every reply is tried in the end, as far as the limits
//! allow.

use crate::console_game::Players;

/// Replies that are worth trying whatever the question is.
const USUAL_REPLIES: [&str; 10] = ["", "1", "y", "X", "2", "Ada", "n", "x", "yes", "3"];
const NAMES: [&str; 2] = ["Ada", "Max"];

/// Each of these is a list of words and phrases, separated by commas, that show what a question or
/// a choice in a menu is about.
const MOVE_WORDS: &str =
    "move,position,row,column,square,cell,spot,place,coordinate,1-9,0-8,1 to 9,turn,slot,box";
const FOR_ONE_WORDS: &str = "computer,ai,cpu,bot,pc,single,one player,1 player,1-player,machine";
const FOR_TWO_WORDS: &str =
    "two,2 player,2 players,2-player,friend,multiplayer,multi,pvp,vs human,vs player,another";
const STRONG_WORDS: &str = "impossible,unbeatable,expert,hard,minimax";
const START_WORDS: &str = "play,start,new game";
const LEAVE_WORDS: &str = "exit,quit,rules,help,instructions,about,load,score";

/// The last few lines that a program printed since our last reply, in lower case.
pub struct Question {
    lines: Vec<String>,
}

impl Question {
    pub fn new(output: &str) -> Self {
        let lines = output.lines().rev().filter(|line| !line.trim().is_empty()).take(12);
        let mut lines: Vec<_> = lines.map(str::to_lowercase).collect();
        lines.reverse();
        Self { lines }
    }

    pub fn last_line(&self) -> &str {
        self.lines.last().map_or("", |line| line.trim())
    }

    /// Whether it seems to ask for a move, or else comes after a drawn board.
    pub fn may_be_for_a_move(&self) -> bool {
        let last = self.last_line();
        let is_other = mentions(
            last,
            "name,first,start,press,symbol,marker,x or o,y/n,yes,level,difficulty,mode",
        );
        let rows = self.lines.iter().filter(|line| line.matches('|').count() >= 2).count();
        !is_other && (mentions(last, MOVE_WORDS) || rows >= 3 || self.lines.is_empty())
    }

    /// Whether the same question may rightly come twice, as it does for two names.
    pub fn may_be_repeated(&self) -> bool {
        mentions(self.last_line(), "name")
    }

    /// The replies to try, likeliest first. `earlier` are the replies so far.
    pub fn replies(&self, players: Players, earlier: &[String]) -> Vec<String> {
        let last = self.last_line();
        let mut replies = Vec::new();
        if mentions(last, "name,nickname") {
            replies.push(NAMES[usize::from(earlier.iter().any(|it| it == NAMES[0]))].to_owned());
        }
        if mentions(last, "size,dimension,dimensions,rows,columns,width,height") {
            replies.push("3".to_owned());
        }
        let mut choices = self.choices();
        choices.sort_by_key(|(_, text)| rank(text, players));
        replies.extend(choices.into_iter().map(|(key, _)| key));
        if mentions(last, "x") && mentions(last, "o,0") {
            replies.extend(["X", "x"].map(str::to_owned));
        }
        if mentions(last, "y,yes") {
            let is_unwanted = rank(last, players) > rank("", players);
            let words = if is_unwanted { ["n", "N", "no"] } else { ["y", "Y", "yes"] };
            replies.extend(words.map(str::to_owned));
        }
        if players == Players::Two && mentions(last, "many players,number of players") {
            replies.push("2".to_owned());
        }
        replies.extend(STRONG_WORDS.split(',').filter(|it| mentions(last, it)).map(str::to_owned));
        replies.extend(USUAL_REPLIES.map(str::to_owned));
        let mut unique = Vec::new();
        for reply in replies {
            if !unique.contains(&reply) {
                unique.push(reply);
            }
        }
        unique
    }

    /// The choices of a menu, such as `1) Play  2) Rules`, each as its key and its text.
    fn choices(&self) -> Vec<(String, String)> {
        let mut choices: Vec<(String, String)> = Vec::new();
        for line in self.lines.iter().filter(|line| !line.contains('|')) {
            let first_on_line = choices.len();
            let words: Vec<_> = line.split_whitespace().collect();
            for (index, word) in words.iter().enumerate() {
                let key = word.trim_start_matches(['(', '[']);
                let next = words.get(index + 1).copied().unwrap_or_default();
                let is_key = key.starts_with(|c: char| c.is_ascii_digit())
                    && (key[1..].starts_with(['.', ')', ']', ':'])
                        || key.len() == 1 && ["for", "to", "-", "="].contains(&next));
                if is_key {
                    choices.push((key[..1].to_owned(), key[1..].to_owned()));
                } else if let Some((_, text)) = choices[first_on_line..].last_mut() {
                    *text = format!("{text} {word}");
                }
            }
        }
        choices.retain(|(_, text)| text.contains(char::is_alphabetic));
        choices
    }
}

/// How well a choice suits the kind of game that we want. Lower is better.
fn rank(text: &str, players: Players) -> usize {
    let offered = if mentions(text, FOR_ONE_WORDS) {
        Some(Players::One)
    } else {
        mentions(text, FOR_TWO_WORDS).then_some(Players::Two)
    };
    if offered.is_some_and(|it| it != players) || mentions(text, LEAVE_WORDS) {
        20
    } else if let Some(strength) = STRONG_WORDS.split(',').position(|word| mentions(text, word)) {
        strength
    } else if offered.is_some() {
        10
    } else if mentions(text, START_WORDS) {
        11
    } else {
        12
    }
}

/// Whether the text has any of these phrases, as whole words.
fn mentions(text: &str, phrases: &str) -> bool {
    phrases.split(',').any(|phrase| {
        text.match_indices(phrase).any(|(start, _)| {
            !text[..start].ends_with(char::is_alphanumeric)
                && !text[start + phrase.len()..].starts_with(char::is_alphanumeric)
        })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn first_reply(output: &str, players: Players) -> String {
        Question::new(output).replies(players, &[]).remove(0)
    }

    #[test]
    fn a_menu_is_answered_for_the_kind_of_game_that_is_wanted() {
        let menu = "1. Rules\n2. Play with a friend\n3. Play against the computer\nChoose: ";
        assert_eq!([Players::Two, Players::One].map(|it| first_reply(menu, it)), ["2", "3"]);
        let question = "Play against the computer? (y/n) ";
        assert_eq!([Players::Two, Players::One].map(|it| first_reply(question, it)), ["n", "y"]);
    }

    #[test]
    fn the_strongest_level_is_tried_first() {
        assert_eq!(first_reply("1) Easy  2) Hard  3) Impossible\n> ", Players::One), "3");
    }

    #[test]
    fn two_players_get_two_names() {
        assert_eq!(Question::new("Name? ").replies(Players::Two, &["Ada".to_owned()])[0], "Max");
    }
}
