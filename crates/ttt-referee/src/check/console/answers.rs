//! The replies to a game's opening questions that are kept in a file.

use std::path::{Path, PathBuf};

use ttt_sandbox::{Given, read_text};
use ttt_text::Limit;

use crate::findings::CheckError;

/// The file of answers that is named after a program, or after the file `main` that it starts in. A
/// link does not count, since a student's could lead to any file.
pub fn file_beside(given: Given<'_>, main: &Path) -> Option<PathBuf> {
    let mut programs = match given {
        Given::Typed(words) => words.iter().map(PathBuf::from).collect(),
        Given::Graded { path, .. } => vec![path.to_owned()],
    };
    programs.extend(given.source().map(|(path, _)| path.join(main)));
    let mut files = programs.iter().map(|program| {
        // Going through the components drops the slash at the end of a folder's name.
        let mut file: PathBuf = program.components().collect();
        file.as_mut_os_string().push(".answers");
        file
    });
    files.rfind(|file| file.is_file() && !file.is_symlink())
}

pub fn read(file: &Path) -> Result<Vec<String>, CheckError> {
    let text = read_text(file)?;
    if text.len() >= Limit::TYPED_LINE.bytes() {
        return Err(CheckError::AnswersTooLong);
    }
    Ok(text.replace("\r\n", "\n").split_terminator(['\n', '\r']).map(str::to_owned).collect())
}
