//! `--call`: a function in a Python file, which a small adapter turns into a bot.

use std::{ffi::OsString, path::Path};

use ttt_formats::echo;

use crate::{invocation::Invocation, refusal::Refusal};

const ADAPTER: &str = include_str!("adapter.py");
/// Runs the adapter, which is its first argument. Any Python can run this much.
const LOADER: &str = "import sys
if sys.version_info < (3, 8):
    sys.stderr.write('this Python is %d.%d, and --call needs 3.8 or later' % sys.version_info[:2])
    sys.exit(76)
exec(sys.argv.pop(1))";
/// The adapter exits with this code when the fault is in the expression, and not in the file.
pub const BAD_CALL: i32 = 78;
/// It exits with this code after an error of a kind that a board of the wrong type causes.
pub const WRONG_TYPE: i32 = 77;
/// It exits with this code when the file can't be run by this Python on this machine.
pub const CANNOT_LOAD: i32 = 76;

/// The command that runs the adapter. `words` name the file, with its interpreter before it if
/// that is not `python3`, and `cells` is the text of `--cells`.
pub fn function_invocation(
    words: &[OsString],
    expression: &str,
    cells: Option<&str>,
) -> Result<Invocation, Refusal> {
    let last = words.len().checked_sub(1).ok_or_else(|| Refusal::new("the command is empty"))?;
    let file_index = words.iter().position(|word| is_python(Path::new(word))).unwrap_or(last);
    let file = Path::new(&words[file_index]);
    if !file.is_file() {
        return Err(Refusal::new(format!("there is no file `{}`", echo::path(file))));
    }
    let mut command = words[..file_index].to_vec();
    if command.is_empty() {
        command.push("python3".into());
    }
    let cells = cells.unwrap_or("X,O,None");
    command.extend(["-c", LOADER, ADAPTER, expression, cells].map(OsString::from));
    command.push(file.into());
    let name = format!("{} in {}", echo::short(expression), echo::path(file));
    Ok(Invocation::new(&command)?.for_function(name))
}

fn is_python(file: &Path) -> bool {
    file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("py"))
}
