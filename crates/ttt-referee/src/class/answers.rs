//! The replies to a game's opening questions that are kept in a file beside it.

use std::path::{Path, PathBuf};

use ttt_sandbox::read_text;
use ttt_text::Limit;

use crate::findings::Refusal;

/// The replies in the file that is named after the last of these programs that has one. A
/// link does not count, since a student's could lead to any file.
pub fn answers_beside(programs: &[PathBuf]) -> Result<Option<Vec<String>>, Refusal> {
    let Some(file) = programs
        .iter()
        .map(|path| answers_file(path))
        .rfind(|file| file.is_file() && !file.is_symlink())
    else {
        return Ok(None);
    };
    let text = read_text(&file)?;
    if text.len() >= Limit::TYPED_LINE.bytes() {
        return Err(Refusal::AnswersTooLong);
    }
    Ok(Some(text.replace("\r\n", "\n").split_terminator(['\n', '\r']).map(str::to_owned).collect()))
}

pub fn answers_file(program: &Path) -> PathBuf {
    // Going through the components drops the slash at the end of a folder's name.
    let mut file: PathBuf = program.components().collect();
    file.as_mut_os_string().push(".answers");
    file
}
