//! A program's command line, and what to suggest when the program can't be started.

use std::{
    ffi::OsString,
    fmt,
    io::{self, ErrorKind},
    path::{Path, PathBuf},
    process::Command,
};

use ttt_ai::Level;
use ttt_formats::echo;

use crate::{language::Language, process::Process, refusal::Refusal};

/// The command that runs each kind of source file, by the file's extension.
const INTERPRETERS: [(&str, &str); 9] = [
    ("py", "python3"),
    ("java", "java"),
    ("jar", "java -jar"),
    ("js", "node"),
    ("mjs", "node"),
    ("rb", "ruby"),
    ("pl", "perl"),
    ("lua", "lua"),
    ("sh", "sh"),
];
/// A name that is within this many typing errors of a level's is taken to be meant as that level.
const MOST_TYPOS: usize = 2;

/// A program and its arguments.
pub struct Invocation {
    /// The program as the user named it.
    program: PathBuf,
    /// Where the program was found.
    path: PathBuf,
    args: Vec<OsString>,
    /// The name to show in place of the command, if we made the command up.
    name: Option<String>,
    /// Whether this runs the adapter for a Python function.
    is_function: bool,
    /// The folder to run it in, if not ours.
    folder: Option<PathBuf>,
}

impl Invocation {
    pub fn new(words: &[OsString]) -> Result<Self, Refusal> {
        let (program, args) = words.split_first().ok_or_else(empty_command)?;
        let program = PathBuf::from(program);
        Ok(Self {
            path: locate(&program),
            program,
            args: args.to_vec(),
            name: None,
            is_function: false,
            folder: None,
        })
    }

    pub fn for_function(self, name: String) -> Self {
        Self { name: Some(name), is_function: true, ..self }
    }

    /// This command as the way to run a source file, in a folder of its own.
    pub fn for_source(self, name: String, folder: PathBuf) -> Self {
        Self { name: Some(name), folder: Some(folder), ..self }
    }

    pub fn is_function(&self) -> bool {
        self.is_function
    }

    pub fn names_a_file(&self) -> bool {
        self.args.iter().any(|arg| Path::new(arg).is_file())
    }

    pub fn command(&self) -> Command {
        let mut command = Command::new(&self.path);
        command.args(&self.args);
        if let Some(folder) = &self.folder {
            command.current_dir(folder);
        }
        command
    }

    pub fn start(&self) -> Result<Process, Refusal> {
        Process::start(self.command()).map_err(|error| self.cannot_start(&error))
    }

    /// Explains an error from starting the program.
    pub fn cannot_start(&self, error: &io::Error) -> Refusal {
        let cause = match error.kind() {
            _ if self.path.is_dir() => "it is a folder".to_owned(),
            ErrorKind::NotFound if self.path.is_file() => "its #! line names no program".to_owned(),
            ErrorKind::NotFound => "there is no such program".to_owned(),
            ErrorKind::PermissionDenied if self.path.is_file() => "it is not executable".to_owned(),
            _ => error.to_string(),
        };
        let refusal =
            Refusal::new(format!("cannot start `{}`: {cause}", echo::path(&self.program)));
        if self.program.is_file() {
            refusal.with_advice(self.how_to_run_the_file())
        } else if let Some(level) = self.similar_level() {
            refusal.with_advice(format!("Did you mean the level `{level}`?"))
        } else {
            refusal
        }
    }

    /// Explains that something which the program needs is missing, in the program's own words.
    pub fn lacks(&self, message: &str) -> Refusal {
        Refusal::new(format!("`{self}` needs something that is not there: {message}"))
    }

    fn how_to_run_the_file(&self) -> String {
        let extension = self.program.extension().unwrap_or_default();
        let interpreter = INTERPRETERS.into_iter().find(|(known, _)| extension == *known);
        let advice = match interpreter {
            Some((_, interpreter)) => {
                format!("name its interpreter too, as in `{interpreter} {self}`")
            }
            None => "compile it or make it executable, or name its interpreter first".to_owned(),
        };
        let condition = match Language::of(&self.program) {
            Some(_) => {
                "If it is a game that asks for moves, put --two-players or --console before its \
                 name.\nIf it is a bot"
            }
            None => "If it is a program",
        };
        format!("{condition}, {advice}.\nFor `ttt grade`, give the command with --run.")
    }

    fn similar_level(&self) -> Option<Level> {
        let name = self.program.to_str()?.to_lowercase();
        let typos = Level::ALL
            .iter()
            .map(|&level| (strsim::damerau_levenshtein(&name, level.name()), level));
        let (fewest, level) = typos.min_by_key(|&(count, _)| count)?;
        (fewest <= MOST_TYPOS).then_some(level)
    }
}

/// Finds a program. A bare name is looked up on the PATH first, and then in the current folder.
fn locate(program: &Path) -> PathBuf {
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

fn empty_command() -> Refusal {
    Refusal::new("the command is empty")
}

/// Splits the first of these words as a shell would, so that a command can be given in quotes. A
/// word that names a file or a folder is left whole.
pub fn split_first(words: &[OsString]) -> Result<Vec<OsString>, Refusal> {
    let (first, rest) = words.split_first().ok_or_else(empty_command)?;
    let start = match first.to_str() {
        Some(text) if !Path::new(text).exists() => split(text, cfg!(windows))?,
        _ => vec![first.clone()],
    };
    Ok([&start, rest].concat())
}

/// On Windows a backslash separates folders and escapes nothing, so we double it before splitting.
fn split(text: &str, is_windows: bool) -> Result<Vec<OsString>, Refusal> {
    let mut escaped = String::new();
    let mut open_quote = None;
    for character in text.chars() {
        match character {
            '\'' | '"' if open_quote.is_none() => open_quote = Some(character),
            _ if open_quote == Some(character) => open_quote = None,
            '\\' if is_windows && open_quote != Some('\'') => escaped.push('\\'),
            _ => {}
        }
        escaped.push(character);
    }
    let words = shlex::split(&escaped)
        .ok_or_else(|| Refusal::new(format!("`{}` has an unclosed quote", echo::long(text))))?;
    Ok(words.into_iter().map(OsString::from).collect())
}

impl fmt::Display for Invocation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(name) = &self.name {
            return f.write_str(name);
        }
        let args = self.args.iter().map(|arg| arg.to_string_lossy());
        let words: Vec<_> = [self.program.to_string_lossy()]
            .into_iter()
            .chain(args)
            .map(|word| if word.contains(' ') { format!("'{word}'") } else { word.into_owned() })
            .collect();
        f.write_str(&echo::long(&words.join(" ")))
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn on_windows_a_backslash_is_itself_in_any_quotes() {
        let words = super::split(r#"a\b 'c \d' "e's \f""#, true).unwrap();
        assert_eq!(words, [r"a\b", r"c \d", r"e's \f"]);
    }
}
