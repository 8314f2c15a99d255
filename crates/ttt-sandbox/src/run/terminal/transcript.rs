//! The record of a conversation with a program.

use ttt_text::echo;

use crate::run::Status;

/// How many lines are kept from the beginning of a conversation, and from its end.
const FIRST_LINES: usize = 48;
const LAST_LINES: usize = 200;

/// What we typed, what came back, and what the program did then. The first exchange of a
/// conversation has nothing typed, and holds all of the opening questions and their answers.
#[derive(Clone, Debug)]
pub struct Exchange {
    /// One line, or two with a line break between them.
    pub typed: Option<String>,
    /// How often Enter was pressed after that, to get past a pause.
    pub enters: usize,
    /// Plain text, without colours.
    pub output: String,
    /// What the program did then.
    pub status: Status,
}

impl Exchange {
    /// An exchange that ends in a question.
    pub fn new(typed: Option<&str>, output: &str) -> Self {
        Self {
            typed: typed.map(str::to_owned),
            enters: 0,
            output: output.to_owned(),
            status: Status::Waiting,
        }
    }

    /// The output without its first line, which is the echo of what was typed.
    pub fn without_echo(&self) -> &str {
        self.output.split_once('\n').map_or(&self.output, |(_echo, rest)| rest)
    }

    /// Each line that was typed.
    pub fn lines(&self) -> impl Iterator<Item = &str> {
        self.typed
            .iter()
            .flat_map(|text| text.split('\n'))
            .chain(std::iter::repeat_n("", self.enters))
    }
}

/// The first lines of a conversation, safe to print.
pub fn beginning(transcript: &[Exchange]) -> Vec<String> {
    let text = whole(transcript);
    let lines: Vec<_> = text.trim_start_matches('\n').lines().take(FIRST_LINES).collect();
    echo::last_lines(&lines.join("\n"), usize::MAX)
}

/// The last lines of a conversation, safe to print.
pub fn end(transcript: &[Exchange]) -> Vec<String> {
    echo::last_lines(&whole(transcript), LAST_LINES)
}

/// The terminal echoes what is typed, so the output alone is the whole conversation.
fn whole(transcript: &[Exchange]) -> String {
    transcript.iter().map(|exchange| exchange.output.as_str()).collect()
}
