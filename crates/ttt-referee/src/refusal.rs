//! Why a program gets no verdict.

use std::fmt;

/// The reason that a program could not be started, called or understood. It blames nobody.
#[derive(Clone, Debug)]
pub struct Refusal {
    cause: String,
    excerpt: Option<Excerpt>,
    advice: Option<String>,
}

/// Some lines of what a program printed, safe to print.
#[derive(Clone, Debug)]
struct Excerpt {
    heading: &'static str,
    lines: Vec<String>,
}

impl Refusal {
    /// A refusal for this cause, which must fit on one line.
    pub fn new(cause: impl fmt::Display) -> Self {
        Self { cause: cause.to_string(), excerpt: None, advice: None }
    }

    /// Adds lines of the program's output, under a heading such as `It begins`.
    pub(crate) fn with_excerpt(self, heading: &'static str, lines: Vec<String>) -> Self {
        Self { excerpt: Some(Excerpt { heading, lines }), ..self }
    }

    /// Adds what the user can do about it.
    pub(crate) fn with_advice(self, advice: impl Into<String>) -> Self {
        Self { advice: Some(advice.into()), ..self }
    }

    /// The cause alone, for a row of a table.
    pub fn cause(&self) -> &str {
        &self.cause
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.cause)?;
        if let Some(Excerpt { heading, lines }) = &self.excerpt {
            if !heading.is_empty() {
                write!(f, ". {heading}")?;
            }
            f.write_str(if lines.is_empty() { ":\n  (it printed nothing)" } else { ":" })?;
            for line in lines {
                write!(f, "\n{}", format!("  {line}").trim_end())?;
            }
        }
        match &self.advice {
            Some(advice) => write!(f, "\n{advice}"),
            None => Ok(()),
        }
    }
}

impl std::error::Error for Refusal {}
