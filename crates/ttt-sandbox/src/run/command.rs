//! A command as the user types it.

use std::{
    ffi::OsString,
    path::{Path, PathBuf},
};

use ttt_text::echo;

use crate::error::RunError;

/// Finds a program. A bare name is looked up on the PATH first, and then in the current folder.
pub fn locate(program: &Path) -> PathBuf {
    let in_current_folder = Path::new(".").join(program);
    let is_bare_name = program.components().count() == 1;
    if is_bare_name
        && let Ok(path) = which::which_global(program).or_else(|_| which::which(&in_current_folder))
    {
        path
    } else if program.exists() {
        in_current_folder
    } else {
        program.to_owned()
    }
}

/// Splits the first of these words as a shell would, so that a command can be given in quotes. A
/// word that names a file or a folder is left whole.
pub fn split_first(words: &[OsString]) -> Result<Vec<OsString>, RunError> {
    let (first, rest) = words.split_first().ok_or(RunError::EmptyCommand)?;
    let start = match first.to_str() {
        Some(text) if !Path::new(text).exists() => split(text, cfg!(windows))?,
        _ => vec![first.clone()],
    };
    Ok([&start, rest].concat())
}

/// On Windows a backslash separates folders and escapes nothing. So while the text is split, a zero
/// byte stands in for it, which no argument can hold.
fn split(text: &str, is_windows: bool) -> Result<Vec<OsString>, RunError> {
    let hidden = if is_windows { &text.replace('\\', "\0") } else { text };
    let words = shlex::split(hidden).ok_or_else(|| RunError::UnclosedQuote(echo::long(text)))?;
    Ok(words.into_iter().map(|word| word.replace('\0', "\\").into()).collect())
}

/// A command on one line, safe to print.
pub fn name_of(words: &[OsString]) -> String {
    let words: Vec<_> = words
        .iter()
        .map(|word| word.to_string_lossy())
        .map(|word| if word.contains(' ') { format!("'{word}'") } else { word.into_owned() })
        .collect();
    echo::long(&words.join(" "))
}

#[cfg(test)]
mod tests {
    #[test]
    fn on_windows_a_backslash_is_itself_in_any_quotes() {
        let words = super::split(r#"a\b 'c \d' "e's \f""#, true).unwrap();
        assert_eq!(words, [r"a\b", r"c \d", r"e's \f"]);
    }
}
