//! The record of a conversation with a program.

use ttt_formats::echo;

/// How many lines of a conversation are shown.
const SHOWN_LINES: usize = 24;

/// What we typed, what came back, and what the program did then. The first exchange of a
/// conversation has nothing typed, and holds all of the opening questions and their answers.
#[derive(Clone, Debug)]
pub struct Exchange {
    /// One line, or two with a line break between them.
    pub typed: Option<String>,
    /// Plain text, without colours.
    pub output: String,
    pub pause: Pause,
}

/// Why we stopped listening.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pause {
    /// It waits for a line.
    Asks,
    /// It ended with this exit code.
    Exited(i32),
    /// It was ended by a signal.
    Killed,
    /// It neither asked nor ended before we stopped waiting.
    Timeout,
    /// We stopped waiting, and it had printed more than we keep.
    Flood,
}

/// The first lines of a conversation, safe to print.
pub fn beginning(transcript: &[Exchange]) -> Vec<String> {
    let text = whole(transcript);
    let lines: Vec<_> = text.trim_start_matches('\n').lines().take(2 * SHOWN_LINES).collect();
    echo::last_lines(&lines.join("\n"), usize::MAX)
}

/// The last lines of a conversation, safe to print.
pub fn end(transcript: &[Exchange]) -> Vec<String> {
    echo::last_lines(&whole(transcript), SHOWN_LINES)
}

/// The terminal echoes what is typed, so the output alone is the whole conversation.
fn whole(transcript: &[Exchange]) -> String {
    transcript.iter().map(|exchange| exchange.output.as_str()).collect()
}
