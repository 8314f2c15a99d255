//! Why a program gets no verdict, and what the user can do about it.

use std::{fmt, path::Path};

use ttt_ai::Level;
use ttt_referee::{CallError, Check, CheckError, Checklist, Doubt, Grade, LearnError, Players};
use ttt_sandbox::{BuildError, RunError, StartError, Status};
use ttt_text::{echo, words};

use super::{checklist, console_game};

/// A name that is within this many typing errors of a level's is taken to be meant as that level.
const MOST_TYPOS: usize = 2;

const GIVE_ANSWERS: &str = "If it asks questions before the game, give each reply in order with \
    --answer, as in --answer Ada --answer 1.";
const DRAW_THE_BOARD: &str = "It must draw the board as the game goes on, with one character for each \
    mark. If that question is not for a move, give the replies to its opening questions with --answer.";
const NAME_A_FUNCTION: &str = "If it is a Python file of functions, name one with --call.";
const TRUST_IT: &str = "If you trust the program, --no-sandbox lets it do all that you can.";
const GET_LINUX: &str = if cfg!(target_os = "linux") {
    ""
} else if cfg!(windows) {
    "To get Linux, type `wsl --install`. Then install ttt in the Ubuntu that this gives you (WSL 2), \
     where your files are under /mnt/c. The manual's checking.md has the steps. "
} else {
    "To get Linux, start a container in the program's folder, as with `docker run -it -v \
     \"$PWD\":/work rust`, and install ttt there. The manual's checking.md has the steps. "
};

/// The reason for giving no verdict, in words.
#[derive(Debug, Default)]
pub struct NoVerdict {
    /// The reason on one line, which is all that a table shows.
    pub cause: String,
    /// Some lines of what the program or its compiler printed.
    excerpt: Vec<String>,
    advice: String,
    /// As much as is known, if any games were played.
    checklist: Checklist,
    is_out_of_time: bool,
}

impl NoVerdict {
    fn new(cause: impl Into<String>) -> Self {
        Self { cause: cause.into(), ..Self::default() }
    }

    /// What is known of the program, which is too little for a verdict.
    pub fn known(&self) -> Check {
        let checklist = self.checklist.clone();
        Check { checklist, was_cut_short: self.is_out_of_time, ..Check::default() }
    }

    fn showing(self, excerpt: Vec<String>) -> Self {
        Self { excerpt, ..self }
    }

    fn adding(self, words: &str) -> Self {
        Self { cause: self.cause + words, ..self }
    }

    fn advising(self, advice: impl Into<String>) -> Self {
        Self { advice: advice.into(), ..self }
    }
}

/// Lets a check through only if it has a verdict.
pub fn decided(check: Result<Check, CheckError>) -> Result<Check, NoVerdict> {
    let check = check?;
    if check.verdict().is_some() {
        return Ok(check);
    }
    let unknown = words::series(&checklist::names_with(Grade::Unknown, &check.checklist), "and");
    let mut doubts = check.console().into_iter().flat_map(|console| &console.doubts);
    let reason = match doubts.find(|doubt| !doubt.criterion.is_optional()) {
        _ if check.was_cut_short => {
            // A bot never answered its last question.
            let answered = check.positions().saturating_sub(1);
            let positions = check.console().map_or(answered, |console| console.positions);
            let positions = words::count(positions, "position");
            NoVerdict::from(CheckError::Run(RunError::OutOfTime))
                .adding(&format!(", with no verdict after {positions}"))
        }
        Some(Doubt { error: Some(error), .. }) => CheckError::Run(error.clone()).into(),
        Some(Doubt { reason, transcript, .. }) => NoVerdict::new(console_game::misreading(*reason))
            .showing(transcript.end(console_game::LAST_LINES))
            .advising(console_game::how_to_see(transcript)),
        None => NoVerdict::new(format!("no game that it played shows whether it meets {unknown}"))
            .advising("If a computer player uses chance, --samples 5 plays more games."),
    };
    Err(NoVerdict { checklist: check.checklist, ..reason })
}

impl fmt::Display for NoVerdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.cause)?;
        if !self.excerpt.is_empty() {
            write!(f, ":\n{}", words::indented(&self.excerpt).trim_end())?;
        }
        if !self.advice.is_empty() {
            write!(f, "\n{}", words::wrap(&self.advice))?;
        }
        if !self.checklist.is_empty() {
            let lines = words::indented(&checklist::lines(&self.checklist));
            write!(f, "\nThis much is known:\n{}", lines.trim_end())?;
        }
        Ok(())
    }
}

impl std::error::Error for NoVerdict {}

impl From<CheckError> for NoVerdict {
    fn from(error: CheckError) -> Self {
        let plain = Self::new(error.to_string());
        match error {
            CheckError::Build(error) => not_built(plain, error),
            CheckError::Run(error) => not_run(plain, error),
            CheckError::Call(error) => plain.advising(how_to_call(&error)),
            CheckError::Learn(error) => not_learned(plain, error),
            CheckError::NotABot(reply) => {
                plain.showing(reply).advising(format!("{GET_LINUX}{NAME_A_FUNCTION}"))
            }
            CheckError::NeedsLinux => plain.advising(GET_LINUX),
            CheckError::NeverPlays(_) => {
                plain.adding(", which --as asks for; whoever moves first counts as X")
            }
            _ => plain,
        }
    }
}

fn not_learned(plain: NoVerdict, error: LearnError) -> NoVerdict {
    match error {
        LearnError::NoQuestion { status, conversation, is_confined } => {
            let flag = if status == Status::TimedOut { " (--timeout)" } else { "" };
            let advice = is_confined.then(|| format!("It ran in a sandbox. {TRUST_IT}"));
            plain.adding(flag).showing(conversation).advising(advice.unwrap_or_default())
        }
        LearnError::NotLearned { conversation, has_found_a_move, .. } => {
            let advice = if has_found_a_move { DRAW_THE_BOARD } else { GIVE_ANSWERS };
            plain.showing(conversation).advising(advice)
        }
        LearnError::MissedAGame => {
            plain.advising("To check the game for two alone, give --two-players.")
        }
        LearnError::TooManyOpenings(_) => {
            plain.advising("Choose one, by giving each reply in order with --answer.")
        }
        LearnError::OtherKind(Players::Two) => plain.adding("; check it with --two-players"),
        LearnError::OtherKind(Players::One) => {
            plain.adding("; check it with --console, and not --two-players")
        }
        LearnError::LargerBoard => plain,
    }
}

fn not_built(plain: NoVerdict, error: BuildError) -> NoVerdict {
    match error {
        BuildError::Syntax(message) => plain.showing(message),
        BuildError::NoProgram => plain.advising(
            "Those are Python, Java, C, C++, JavaScript and Ruby, as source files or in a zip.",
        ),
        BuildError::ToolFailed { message, .. } => plain.showing(message).advising(format!(
            "It may be written for another version or for Windows, or need a library. If it has \
             more files, name their folder. {TRUST_IT}"
        )),
        BuildError::OtherLanguage(_) => {
            plain.adding("; give the command that starts it with --run").advising(
                "That is an option of `ttt grade`, as in --run \"lua {}\". For `ttt check`, type \
                 the command in place of the file, after --console or --two-players.",
            )
        }
        BuildError::Run(error) => not_run(plain, error),
        _ => plain,
    }
}

fn not_run(plain: NoVerdict, error: RunError) -> NoVerdict {
    match error {
        RunError::MissingPart { is_confined: true, .. } => plain.advising(format!(
            "The sandbox holds only a copy of the program. If it has more files, name their \
             folder. {TRUST_IT}"
        )),
        RunError::NoSandbox => plain.advising(format!(
            "The sandbox needs Linux 5.13 or later, with Landlock turned on. {GET_LINUX}{TRUST_IT}"
        )),
        RunError::CannotStart { program, reason: StartError::NotFound } => {
            let level = similar_level(&echo::path(&program));
            let question = level.map(|level| format!("Did you mean the level `{level}`?"));
            plain.advising(question.unwrap_or_default())
        }
        RunError::CannotStart { program, .. } => plain.advising(how_to_run(&program)),
        // The flag is in the cause, because a table of grades shows nothing else.
        RunError::Blocked(why) => {
            plain.adding(&format!(" (see --no-sandbox): {why}")).advising(TRUST_IT)
        }
        RunError::Hidden => plain.advising(
            "/proc/PID/syscall must be readable. It is not for a program that is setuid or that \
             you may not read, or in some containers.",
        ),
        RunError::WebPage => plain.adding(", even with --run"),
        RunError::DiskFull => plain
            .advising("Make room for temporary files, or name a folder on another disk in TMPDIR."),
        RunError::OutOfTime => NoVerdict { is_out_of_time: true, ..plain.adding(" (--time)") },
        _ => plain,
    }
}

fn similar_level(name: &str) -> Option<Level> {
    let typos = |level: &Level| strsim::damerau_levenshtein(&name.to_lowercase(), level.name());
    Level::ALL.iter().copied().min_by_key(typos).filter(|level| typos(level) <= MOST_TYPOS)
}

fn how_to_run(file: &Path) -> String {
    let extension = file.extension().unwrap_or_default();
    if extension.eq_ignore_ascii_case("zip") {
        return format!("If it holds a class, use `ttt grade --class {}`.", echo::path(file));
    }
    let how = if extension == "jar" {
        format!("give its command, as in `java -jar {}`", echo::path(file))
    } else {
        "compile it or make it executable, or name its interpreter first".to_owned()
    };
    format!("If it is a program, {how}. For `ttt grade`, give the command with --run.")
}

const fn how_to_call(error: &CallError) -> &'static str {
    match error {
        CallError::NotLoaded(_) => "",
        CallError::Expression(_) => {
            "The expression sees board, cells, mark, and the names that the file defines before it \
             asks for input."
        }
        CallError::NotYetDefined(_) => {
            "Define that name earlier, or check the whole game, without --call."
        }
        CallError::WrongBoard(_) => {
            "See that it gets the board that it expects: `board` has rows, `cells` is flat, and an \
             empty square is None unless --cells says otherwise, as in --cells \"X,O, \". If it \
             returns a score too, pick the move out, as in --call \"minimax(board)[1]\"."
        }
        CallError::ReturnsScore => {
            "Give --call the function that chooses the move, or pick the move out, as in --call \
             \"minimax(board)[1]\"."
        }
    }
}
