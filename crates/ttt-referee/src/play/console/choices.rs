//! Finds the choices that a question shows.

use itertools::Itertools;

/// What may stand between a key and its text, as in `1. Easy` and `2 for hard`.
const AFTER_A_KEY: [char; 6] = ['.', ')', ']', ':', '-', '='];
const WORDS_AFTER_A_KEY: [&str; 9] = ["for", "to", "para", "pour", "-", "=", ":", "->", "=>"];
/// The words for `or`. Spanish and Italian have `o`, which would be taken for a mark in upper case.
const OR: [&str; 5] = ["or", "o", "ou", "oder", "или"];
/// Of a range with more numbers than this, only the two ends are tried.
const LONGEST_RANGE: u32 = 10;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Offer {
    /// What is typed for it.
    pub reply: String,
    /// What the question calls it, in lower case.
    pub label: String,
}

/// The choices in the last lines that a program printed.
pub fn choices_in(lines: &[String]) -> Vec<Offer> {
    let menu = menu(lines);
    // A last line such as `>` only follows the question.
    let question = lines.iter().rev().take(2).find(|line| line.contains(char::is_alphanumeric));
    let question = question.map_or("", String::as_str);
    let replies = match [slashed, range, quoted].iter().find_map(|find| several(find(question))) {
        Some(replies) if replies.len() >= menu.len() => replies,
        _ if menu.is_empty() => match several(listed(question)) {
            Some(replies) => replies,
            None => return quoted_menu(lines),
        },
        _ => return menu,
    };
    let choice = |reply: String| match menu.iter().find(|item| item.reply == reply) {
        Some(item) => item.clone(),
        None => Offer { label: reply.to_lowercase(), reply },
    };
    replies.into_iter().map(choice).collect()
}

fn several<T>(items: Vec<T>) -> Option<Vec<T>> {
    (items.len() > 1).then_some(items)
}

/// The items of a menu, such as `1) Play  2) Rules` or `[E]asy [H]ard`.
fn menu(lines: &[String]) -> Vec<Offer> {
    let mut items: Vec<Offer> = Vec::new();
    for line in lines {
        let mut is_in_item = false;
        let words = line.split([' ', '\t', '|', '/']).filter(|word| !word.is_empty()).collect_vec();
        for index in 0..words.len() {
            let item = key_at(&words, index);
            let reply = item.as_ref().map(|item| &item.reply);
            let is_repeated = items.iter().any(|earlier| Some(&earlier.reply) == reply);
            // The last key of `Choose 1 or 2:` or of `Choose (1, 2, 3)` belongs to the question.
            let ends_a_question = (is_repeated || words[index].ends_with(':'))
                && words[index..].concat().matches(char::is_alphanumeric).count() == 1;
            if let Some(item) = item.filter(|_| !ends_a_question) {
                // Any other key that comes again begins the menu that is being asked about.
                if is_repeated {
                    items.clear();
                }
                items.push(item);
                is_in_item = true;
            } else if is_in_item && let Some(item) = items.last_mut() {
                item.label = format!("{} {}", item.label, words[index].to_lowercase());
            }
        }
    }
    let has_text = |item: &Offer| item.label.contains(char::is_alphabetic);
    if !items.iter().any(has_text) {
        return Vec::new();
    }
    // In `Easy (1), Hard (2)`, each text comes before its key, so none that we took is right.
    if !items.iter().all(has_text) {
        for item in &mut items {
            item.label.clear();
        }
    }
    several(items).unwrap_or_default()
}

/// The items of a menu that has a line for each, such as `To play alone, type "S"`.
fn quoted_menu(lines: &[String]) -> Vec<Offer> {
    let items = lines.iter().filter_map(|line| {
        let [reply] = quoted(line).try_into().ok()?;
        let is_a_mark = ["X", "O", "0"].contains(&&*reply.to_uppercase());
        (!is_a_mark).then(|| Offer { reply, label: line.to_lowercase() })
    });
    several(items.collect()).unwrap_or_default()
}

/// The item that begins at this word, with as much of its text as the word holds.
fn key_at(words: &[&str], index: usize) -> Option<Offer> {
    let word = words[index].trim_start_matches(['(', '[']);
    let is_bracketed = word.len() < words[index].len();
    let next = words.get(index + 1).copied().unwrap_or_default();
    if word.trim_end_matches([')', ']']).eq_ignore_ascii_case("enter") {
        let empty_line = Offer { reply: String::new(), label: String::new() };
        return WORDS_AFTER_A_KEY.contains(&next).then_some(empty_line);
    }
    let key = word.chars().next().filter(char::is_ascii_alphanumeric)?;
    let rest = &word[1..];
    let begins_a_phrase = index == 0 || is_bracketed || words[index - 1].ends_with(',');
    let is_followed = match rest {
        "" if key.is_ascii_digit() && begins_a_phrase && next.len() > 1 => !OR.contains(&next),
        "" => WORDS_AFTER_A_KEY.contains(&next),
        _ => rest.starts_with(AFTER_A_KEY) && !rest[1..].starts_with(|c: char| c.is_ascii_digit()),
    };
    // `Player 1: X` and `X - you` are no items.
    let names_a_player = index > 0
        && words[index - 1].eq_ignore_ascii_case("player")
        && !rest.starts_with(['.', ')'])
        || "xoXO".contains(key) && !is_bracketed;
    let label = if key.is_ascii_digit() { rest } else { word };
    let label = label.replace([')', ']'], "").to_lowercase();
    (is_followed && !names_a_player).then(|| Offer { reply: key.to_string(), label })
}

/// The choices in `(y/n)` or `easy / medium / hard`.
fn slashed(line: &str) -> Vec<String> {
    let line = line.replace(" / ", "/");
    let mut runs = line.split(|c: char| !c.is_alphanumeric() && c != '/');
    let run = runs.rfind(|run| run.contains('/')).unwrap_or_default();
    run.split('/').filter(|word| !word.is_empty()).map(str::to_owned).collect()
}

/// The numbers in `(1-3)` or `from 1 to 3`.
fn range(line: &str) -> Vec<String> {
    let line = [" - ", " to ", "..", "–", "~"]
        .iter()
        .fold(line.to_owned(), |line, dash| line.replace(dash, "-"));
    let ends = line.split(|c: char| !c.is_ascii_digit() && c != '-').find_map(|run| {
        let (low, high) = run.split_once('-')?;
        Some((low.parse::<u32>().ok()?, high.parse::<u32>().ok()?))
    });
    let numbers = match ends {
        Some((low, high)) if high.saturating_sub(low) > LONGEST_RANGE => vec![low, high],
        Some((low, high)) => (low..=high).collect(),
        None => Vec::new(),
    };
    numbers.iter().map(u32::to_string).collect()
}

/// The single words in quotes, as in `Type 'easy' or 'hard'`.
pub fn quoted(line: &str) -> Vec<String> {
    let words = line.split_whitespace().filter_map(|word| {
        let word = word.trim_start_matches(['(', '[']).strip_prefix(['\'', '"', '`'])?;
        Some(word.split_once(['\'', '"', '`'])?.0)
    });
    words.filter(|word| !word.is_empty()).map(str::to_owned).collect()
}

/// The words of a list such as `easy, medium or hard`, or `[easy, hard]`.
fn listed(line: &str) -> Vec<String> {
    let inner = line.rsplit_once(['(', '[']).and_then(|(_, rest)| rest.split([')', ']']).next());
    let inner = inner.filter(|inner| inner.contains([',', ' ', '|']));
    let text = inner.unwrap_or(line).replace([',', '|'], " , ");
    let words = text.split(|c: char| !c.is_alphanumeric() && c != ',');
    let words = words.filter(|word| !word.is_empty()).collect_vec();
    let is_joint = |word: &str| word == "," || OR.contains(&word);
    let is_last_joint =
        |index: &usize| OR.contains(&words[*index]) || inner.is_some() && words[*index] == ",";
    let Some(joint) = (1..words.len().saturating_sub(1)).rfind(is_last_joint) else {
        return Vec::new();
    };
    // The list begins at the last word that follows no joint.
    let start = (1..joint).rfind(|&at| !is_joint(words[at - 1]) && !is_joint(words[at]));
    let earlier = words[start.unwrap_or(0)..joint].iter().filter(|word| !is_joint(word));
    earlier.chain([&words[joint + 1]]).map(|&word| word.to_owned()).collect()
}
