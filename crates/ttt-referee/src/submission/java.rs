//! Java ties a class to the name of its file, which beginners' programs often ignore.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use super::sources::Sources;

/// Copies each source into `folder`, under the name that the compiler insists on.
pub fn copy_sources(sources: &Sources, folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut copies = Vec::new();
    for (index, (_, text)) in sources.files.iter().enumerate() {
        // Each has a folder of its own, since two packages may have a class of one name.
        let folder = folder.join(index.to_string());
        fs::create_dir(&folder)?;
        let name = public_type(&code_words(text)).unwrap_or("Main").to_owned();
        copies.push(folder.join(format!("{name}.java")));
        fs::write(&copies[index], text)?;
    }
    Ok(copies)
}

/// The full name of the class that has the `main` method.
pub fn main_class(text: &str) -> Option<String> {
    let words = code_words(text);
    let main = words.windows(2).position(|pair| pair[0].0 == "void" && pair[1].0 == "main")?;
    let class = words[..main].windows(2).rfind(|pair| is_top_level_type(pair))?[1].0;
    match words[..] {
        [("package", _), (package, _), ..] => Some(format!("{package}.{class}")),
        _ => Some(class.to_owned()),
    }
}

fn public_type<'a>(words: &[(&'a str, usize)]) -> Option<&'a str> {
    let public = words.iter().position(|&word| word == ("public", 0))?;
    Some(words[public..].windows(2).find(|pair| is_top_level_type(pair))?[1].0)
}

fn is_top_level_type(pair: &[(&str, usize)]) -> bool {
    matches!(pair[0], ("class" | "interface" | "enum" | "record", 0))
}

/// The words outside comments and quotes, each with the number of braces that are open around it.
fn code_words(text: &str) -> Vec<(&str, usize)> {
    let mut words = Vec::new();
    let mut depth = 0_usize;
    let mut rest = text;
    while let Some(first) = rest.chars().next() {
        let length = match first {
            '/' if rest.starts_with("//") => rest.find(['\n', '\r']),
            '/' if rest.starts_with("/*") => rest.find("*/").map(|end| end + 2),
            '"' | '\'' => quoted_length(rest, first),
            _ if is_word_character(first) => rest.find(|character| !is_word_character(character)),
            _ => Some(first.len_utf8()),
        };
        let (token, after) = rest.split_at(length.unwrap_or(rest.len()));
        match token {
            "{" => depth += 1,
            "}" => depth = depth.saturating_sub(1),
            _ if is_word_character(first) => words.push((token, depth)),
            _ => {}
        }
        rest = after;
    }
    words
}

fn is_word_character(character: char) -> bool {
    character.is_alphanumeric() || "_$.".contains(character)
}

fn quoted_length(text: &str, quote: char) -> Option<usize> {
    let mut characters = text.char_indices().skip(1);
    loop {
        match characters.next()? {
            (_, '\\') => drop(characters.next()),
            (at, character) if character == quote => return Some(at + 1),
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_classes_are_found_past_comments_quotes_and_inner_classes() {
        let text = "/* public class Old { */ package a.b;
            class Cell { char open = '{'; String s = \"\\\" class No {\"; }
            public final class Game { // }
                public static class Inner {}
                public static void main(String[] args) {}
            }";
        assert_eq!(public_type(&code_words(text)), Some("Game"));
        assert_eq!(main_class(text).as_deref(), Some("a.b.Game"));
    }
}
