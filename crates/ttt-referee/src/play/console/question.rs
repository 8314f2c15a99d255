//! A question that comes before a game or after it, and the replies to try.
//!
//! English words mostly decide only the order. Every reply is tried in the end, as far as the limits
//! allow.

use std::{collections::BTreeSet, sync::Arc};

use itertools::Itertools;

use super::choices::{Offer, choices_in, quoted};
use crate::{findings::Players, judge::prompt};

/// Replies that are worth trying whatever the question is.
const USUAL_REPLIES: [&str; 8] = ["1", "y", "X", "2", "n", "x", "yes", "3"];
/// This follows a digit to draw it as a key.
const KEYCAP: &str = "\u{fe0f}\u{20e3}";
const NAMES: [&str; 2] = ["Ada", "Max"];

/// Each of these is a list of words and phrases, separated by commas, that show what a question or
/// a choice in a menu is about.
const SQUARE_WORDS: &str =
    "position,row,column,square,cell,spot,coordinate,slot,box,1-9,0-8,1 to 9";
const MOVE_WORDS: &str = "move,place,turn";
const FOR_ONE_WORDS: &str = "computer,ai,cpu,bot,pc,single player,singleplayer,single-player,solo,one player,1 player,1-player,machine";
const FOR_TWO_WORDS: &str =
    "two,2 player,2 players,2-player,friend,multiplayer,multi,pvp,vs human,vs player,another";
const STRONG_WORDS: &str = "impossible,unbeatable,expert,hard,minimax";
const START_WORDS: &str = "play,start,new game";
const LEAVE_WORDS: &str = "exit,quit,rules,help,instructions,about,load,score";
const LEVEL_WORDS: &str = "level,difficulty,easy,hard,beginner,expert,impossible,unbeatable,nivel,\
    dificultad,dificuldade,facil,fácil,niveau,facile,schwierigkeit,leicht,livello,уровень";
/// These show another game, or tic-tac-toe with other rules than the classic ones.
const VARIANT_WORDS: &str = "misere,misère,reverse,ultimate,wild,gravity,infinite,blitz,timed,custom,\
    4x4,4 x 4,5x5,5 x 5,6x6,7x7,9x9,10x10,3d,connect,four in a row,gomoku,hangman,scissors";
const NAME_WORDS: &str = "name,nickname,nombre,nome,nom,prénom,naam,imię,имя,nama";
const MARK_WORDS: &str = "symbol,mark,marker,sign,symbole,símbolo,simbolo,ficha,символ";
const KEY_WORDS: &str = "press enter,any key";
const SETUP_WORDS: &str =
    "name,first,start,press,symbol,marker,x or o,y/n,yes,level,difficulty,mode";
const SIZE_WORDS: &str = "size,dimension,dimensions,rows,columns,width,height,tamaño,taille,größe";

/// The most replies that are tried to begin a second game.
pub const MOST_REPLIES_TO_GO_ON: usize = 6;

/// Some opening questions, each with our reply to it.
#[derive(Clone)]
pub struct Opening(pub Vec<(Arc<Question>, String)>);

impl Opening {
    pub fn replies(&self) -> Vec<String> {
        self.0.iter().map(|(_, reply)| reply.clone()).collect()
    }

    /// The replies to the questions that are known to choose a level.
    pub fn level(&self) -> Vec<&str> {
        let levels = self.0.iter().filter(|(question, _)| question.chooses_a_level());
        levels.map(|(_, reply)| reply.as_str()).collect()
    }

    pub fn prefix(&self, length: usize) -> Self {
        Self(self.0[..length].to_vec())
    }

    /// These replies, and then another.
    pub fn and(&self, question: &Arc<Question>, reply: String) -> Self {
        Self([&self.0[..], &[(Arc::clone(question), reply)]].concat())
    }
}

pub struct Question {
    /// The last few lines that the program printed since our last reply, in lower case.
    lines: Vec<String>,
    choices: Vec<Offer>,
    /// The words that its last line has in quotes.
    quoted: Vec<String>,
}

impl Question {
    pub fn new(output: &str) -> Self {
        let lines = output.lines().filter(|line| !line.trim().is_empty()).tail(12);
        let lines = lines.map(|line| line.trim().replace(KEYCAP, ")")).collect_vec();
        let last = lines.last().map_or("", String::as_str);
        // Numbered lines before these questions are instructions, and not a menu.
        let takes_anything = mentions(&last.to_lowercase(), &[NAME_WORDS, KEY_WORDS].join(","));
        let in_last_line = choices_in(&[last.to_owned()]);
        let choices = match takes_anything {
            false => choices_in(&lines),
            true if in_last_line.iter().any(|choice| choice.reply.is_empty()) => in_last_line,
            true => Vec::new(),
        };
        let lines = lines.iter().map(|line| line.to_lowercase()).collect();
        Self { lines, choices, quoted: quoted(last) }
    }

    fn last_line(&self) -> &str {
        self.lines.last().map_or("", String::as_str)
    }

    fn asks_about(&self, phrases: &str) -> bool {
        mentions(self.last_line(), phrases)
    }

    /// The first choice whose text has any of these phrases.
    fn choice_of(&self, phrases: &str) -> Option<&Offer> {
        self.choices.iter().find(|choice| mentions(&choice.label, phrases))
    }

    /// Its words, without numbers and marks.
    pub fn wording(&self) -> String {
        prompt(self.last_line())
    }

    /// Whether it seems to ask for a move, or else comes after a drawn board.
    pub fn may_be_for_a_move(&self) -> bool {
        let last = self.last_line();
        let last_sentence = last.rsplit(". ").next().unwrap_or(last);
        let is_other =
            mentions(last_sentence, SETUP_WORDS) || self.choice_of(FOR_ONE_WORDS).is_some();
        let is_a_row = |line: &&String| {
            line.matches('|').count() >= 2 || line.matches(|c| !" \t[],'".contains(c)).count() == 3
        };
        let rows = self.lines.iter().filter(is_a_row).count();
        mentions(last_sentence, SQUARE_WORDS)
            || !is_other && (mentions(last, MOVE_WORDS) || rows >= 3 || self.lines.is_empty())
    }

    /// Whether the same question may rightly come twice, as it does for two names.
    pub fn may_be_repeated(&self) -> bool {
        let is_for_the_second = |line: &String| {
            ["player 2", "player o", "second player"].iter().any(|start| line.starts_with(start))
        };
        self.asks_about(NAME_WORDS) || self.lines.iter().any(is_for_the_second)
    }

    /// Whether it is an earlier question, asked again.
    pub fn repeats(&self, earlier: &Self) -> bool {
        let is_alike = self.last_line() == earlier.last_line()
            && (self.choices.ends_with(&earlier.choices) && !earlier.choices.is_empty()
                || self.choices.is_empty() && self.lines.len() <= 2);
        is_alike && !self.may_be_repeated()
    }

    pub fn is_like(&self, other: &Self) -> bool {
        self.last_line() == other.last_line() && self.choices == other.choices
    }

    /// Whether it seems to offer another game, if it comes after one.
    pub fn offers_another_game(&self) -> bool {
        !self.choices.is_empty()
            || self.asks_about("again,another,rematch,restart")
            || self.lines.iter().any(|line| mentions(line, "play again"))
    }

    /// Whether it shows this reply in a way that can't be misread.
    pub fn plainly_offers(&self, reply: &str) -> bool {
        (self.shows(reply) || self.quoted == [reply])
            && (reply.chars().count() == 1 || reply.eq_ignore_ascii_case("yes"))
    }

    /// The replies that may begin another game, likeliest first.
    pub fn replies_to_go_on(&self) -> Vec<String> {
        let shown = self.choices.iter().sorted_by_key(|choice| {
            (mentions(&choice.label, LEAVE_WORDS), !mentions(&choice.label, "again,play,new"))
        });
        let mut replies = shown.take(2).map(|choice| choice.reply.clone()).collect_vec();
        replies.extend(self.quoted.first().filter(|_| replies.is_empty()).cloned());
        replies.extend(replies.first().map(|first| other_case(first)));
        replies.into_iter().chain(["y", "yes", "1", ""].map(str::to_owned)).unique().collect()
    }

    pub fn reply_to_leave(&self) -> String {
        let leaving = self.choice_of("exit,quit").or(self.choices.last());
        leaving.map_or("n", |choice| &choice.reply).to_owned()
    }

    pub fn asks_for_a_name(&self) -> bool {
        self.asks_about(NAME_WORDS) && !self.asks_about(FOR_ONE_WORDS)
    }

    /// If it shows no choices that we can read, any of its lines may be one.
    pub fn offers_the_computer(&self) -> bool {
        let is_unread = self.choices.is_empty() && !self.asks_for_a_name();
        is_unread && self.lines.iter().any(|line| mentions(line, FOR_ONE_WORDS))
            || self.asks_about(FOR_ONE_WORDS)
            || self.choice_of(FOR_ONE_WORDS).is_some()
    }

    pub fn chooses_a_level(&self) -> bool {
        self.asks_about(LEVEL_WORDS) || self.choice_of(LEVEL_WORDS).is_some()
    }

    /// The choices that it shows for the classic game, likeliest first.
    fn shown(&self, players: Players) -> impl Iterator<Item = &Offer> {
        let asks_for_a_size = self.asks_about(SIZE_WORDS);
        let classic = self.choices.iter().filter(|Offer { label, .. }| {
            !mentions(label, VARIANT_WORDS) && (!asks_for_a_size || label.contains('3'))
        });
        classic.sorted_by_key(|choice| match choice.label.as_str() {
            "y" | "yes" => rank(self.last_line(), players),
            "2" if self.is_answered_by_two(players) => 0,
            label => rank(label, players),
        })
    }

    pub fn shown_replies(&self, players: Players) -> Vec<String> {
        self.shown(players).map(|choice| choice.reply.clone()).collect()
    }

    fn is_answered_by_two(&self, players: Players) -> bool {
        players == Players::Two && self.asks_about("many players,number of players")
    }

    /// The other choices than `taken` that may lead to a different game against the computer.
    pub fn other_games(&self, taken: &str) -> Vec<String> {
        let is_no_game = |text: &str| {
            mentions(text, LEAVE_WORDS) && !mentions(text, LEVEL_WORDS)
                || mentions(text, VARIANT_WORDS)
        };
        let is_yes_or_no = self.choices.iter().any(|choice| ["y", "yes"].contains(&&*choice.label));
        if !self.shows(taken) {
            return self.other_digits(taken);
        } else if is_yes_or_no && is_no_game(self.last_line()) {
            return Vec::new();
        }
        let games = self.shown(Players::One).filter(|choice| !is_no_game(&choice.label));
        let others =
            games.map(|choice| &choice.reply).filter(|reply| !reply.eq_ignore_ascii_case(taken));
        // The choices may have been refused in the case that they are shown in.
        let is_as_shown = self.choices.iter().any(|choice| choice.reply == taken);
        others.map(|reply| if is_as_shown { reply.clone() } else { other_case(reply) }).collect()
    }

    /// A question that takes a digit, and has others among its words, may be a menu that we can't read.
    fn other_digits(&self, taken: &str) -> Vec<String> {
        let lines = self.lines.iter().filter(|line| line.contains(char::is_alphabetic));
        let lines = lines.filter(|line| !mentions(line, VARIANT_WORDS));
        let runs = lines.flat_map(|line| line.split(|c: char| !c.is_ascii_digit()));
        let mut digits: BTreeSet<_> = runs.filter(|run| run.len() == 1).collect();
        let is_a_menu = digits.remove(taken) && !self.asks_about(SIZE_WORDS);
        digits.into_iter().filter(|_| is_a_menu).map(str::to_owned).collect()
    }

    pub fn shows(&self, reply: &str) -> bool {
        self.choices.iter().any(|choice| choice.reply.eq_ignore_ascii_case(reply))
    }

    /// The replies to try if it shows no choice that it accepts, likeliest first. `earlier` are the
    /// replies so far.
    pub fn guesses(&self, players: Players, earlier: &[String]) -> Vec<String> {
        let last = self.last_line();
        let shown = self.shown_replies(players);
        let name = NAMES[usize::from(earlier.contains(&NAMES[0].to_owned()))];
        let other_cases = shown.iter().map(|reply| other_case(reply)).collect_vec();
        let mut replies = other_cases.iter().chain(&self.quoted).map(String::as_str).collect_vec();
        replies.extend(mentions(last, NAME_WORDS).then_some(name));
        replies.extend(mentions(last, SIZE_WORDS).then_some("3"));
        if mentions(last, "x") && mentions(last, "o,0") || mentions(last, MARK_WORDS) {
            let is_x_taken = earlier.iter().any(|reply| reply.eq_ignore_ascii_case("x"));
            replies.extend(if is_x_taken { ["O", "o"] } else { ["X", "x"] });
        }
        if mentions(last, "y,yes") {
            let is_unwanted = rank(last, players) > rank("", players);
            replies.extend(if is_unwanted { ["n", "N", "no"] } else { ["y", "Y", "yes"] });
        }
        replies.extend(self.is_answered_by_two(players).then_some("2"));
        replies.extend(STRONG_WORDS.split(',').filter(|word| mentions(last, word)));
        // If any reply will do, it may be taken as a name, and `1` or `X` would then mislead us.
        let all = replies.into_iter().chain(["", name]).chain(USUAL_REPLIES).unique();
        all.map(str::to_owned).filter(|reply| !shown.contains(reply)).collect()
    }
}

/// Whether the text has any of these phrases, as whole words.
pub fn mentions(text: &str, phrases: &str) -> bool {
    phrases.split(',').any(|phrase| {
        text.match_indices(phrase).any(|(start, _)| {
            !text[..start].ends_with(char::is_alphanumeric)
                && !text[start + phrase.len()..].starts_with(char::is_alphanumeric)
        })
    })
}

/// The reply that lets a game go on, if this output ends by asking only for Enter, or by offering to
/// take a move back.
pub fn reply_to_pause(output: &str) -> Option<&'static str> {
    let last = output.lines().rfind(|line| !line.trim().is_empty()).unwrap_or_default();
    let mut last = last.to_lowercase();
    last.retain(|character| !"'\"[]<>".contains(character));
    if mentions(&last, "undo") && mentions(&last, "y/n") {
        return Some("n");
    }
    let is_for_enter =
        mentions(&last, "press enter,hit enter,press return,any key,enter to continue")
            && !mentions(&last, "or,and,then,again,exit,quit,close,restart,menu,new");
    is_for_enter.then_some("")
}

fn other_case(reply: &str) -> String {
    if reply.contains(char::is_uppercase) { reply.to_lowercase() } else { reply.to_uppercase() }
}

/// How well a choice suits the kind of game that we want. Lower is better.
fn rank(text: &str, players: Players) -> usize {
    let offered = if mentions(text, FOR_ONE_WORDS) {
        Some(Players::One)
    } else {
        mentions(text, FOR_TWO_WORDS).then_some(Players::Two)
    };
    if offered.is_some_and(|offered| offered != players) || mentions(text, LEAVE_WORDS) {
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
