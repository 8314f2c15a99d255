//! Splits input into lines, without ever holding more of a line than a limit allows.

use std::{
    borrow::Cow,
    io::{self, BufRead, BufReader, Read},
    mem,
};

use super::limit::Limit;

/// How far to look for the end of a line that is too long. `/dev/zero` has no end.
const LONGEST_SKIP: Limit = Limit::new(1 << 30);

/// One line of input.
#[derive(Debug, PartialEq, Eq)]
pub enum Line<'a> {
    /// The line without its ending. Bytes that aren't UTF-8 have become U+FFFD.
    Text(Cow<'a, str>),
    /// The line is longer than the limit.
    TooLong,
}

/// A reader of lines that end in LF, CRLF or CR.
#[derive(Debug)]
pub struct Lines<R> {
    input: BufReader<R>,
    limit: Limit,
    line: Vec<u8>,
    /// Whether the last line ended in CR, so that an LF now belongs to that ending.
    is_after_cr: bool,
    /// In the middle of a line, either a read has failed, or the line was refused as too long.
    reached: Reached,
}

/// How far one read from the buffer got.
#[derive(Debug, PartialEq, Eq)]
enum Reached {
    MiddleOfLine,
    EndOfLine,
    EndOfInput,
}

impl<R: Read> Lines<R> {
    /// Reads the lines of `input`, each no longer than `limit`.
    pub fn new(input: R, limit: Limit) -> Self {
        let input = BufReader::with_capacity(limit.bytes(), input);
        Self { input, limit, line: Vec::new(), is_after_cr: false, reached: Reached::EndOfLine }
    }

    /// The reader that the lines come from.
    pub fn input(&mut self) -> &mut R {
        self.input.get_mut()
    }

    /// Whether all buffered input has been used, so that reading the next line may block.
    pub fn is_drained(&self) -> bool {
        matches!(self.input.buffer(), [] | [b'\n'])
    }

    /// Reads the next line, or gives `None` at the end of the input.
    ///
    /// A line that is too long is reported at once, and the next call skips the rest of it. After
    /// an error, such as a timeout, the next call goes on with the same line.
    pub fn read_line(&mut self) -> io::Result<Option<Line<'_>>> {
        if self.line.len() > self.limit.bytes() {
            self.skip_rest_of_line()?;
        }
        if mem::replace(&mut self.reached, Reached::MiddleOfLine) != Reached::MiddleOfLine {
            self.line.clear();
        }
        while self.reached == Reached::MiddleOfLine && self.line.len() <= self.limit.bytes() {
            self.reached = self.read_piece()?;
        }

        if self.reached == Reached::EndOfInput && self.line.is_empty() {
            Ok(None)
        } else if self.line.len() > self.limit.bytes() {
            Ok(Some(Line::TooLong))
        } else {
            // The strict conversion is much faster than the lossy one, so it is tried first.
            let text = str::from_utf8(&self.line)
                .map_or_else(|_| String::from_utf8_lossy(&self.line), Cow::Borrowed);
            Ok(Some(Line::Text(text)))
        }
    }

    fn skip_rest_of_line(&mut self) -> io::Result<()> {
        let (kept, mut skipped) = (self.line.len(), 0);
        while self.reached == Reached::MiddleOfLine {
            if skipped > LONGEST_SKIP.bytes() {
                return Err(io::Error::other(format!("a line has not ended after {LONGEST_SKIP}")));
            }
            self.reached = self.read_piece()?;
            skipped += self.line.drain(kept..).len();
        }
        Ok(())
    }

    /// Adds to `line` as much of the line as one buffer holds.
    fn read_piece(&mut self) -> io::Result<Reached> {
        let buffered = match self.input.fill_buf() {
            Ok([]) => return Ok(Reached::EndOfInput),
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {
                return Ok(Reached::MiddleOfLine);
            }
            buffered => buffered?,
        };
        let start = usize::from(self.is_after_cr && buffered[0] == b'\n');
        let end = memchr::memchr2(b'\n', b'\r', &buffered[start..]).map(|offset| start + offset);
        self.line.extend_from_slice(&buffered[start..end.unwrap_or(buffered.len())]);
        self.is_after_cr = end.is_some_and(|end| buffered[end] == b'\r');
        let used = end.map_or(buffered.len(), |end| end + 1);
        self.input.consume(used);
        Ok(if end.is_some() { Reached::EndOfLine } else { Reached::MiddleOfLine })
    }
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    #[test]
    fn a_line_goes_on_after_a_timeout() {
        struct Late(bool);
        impl Read for Late {
            fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
                if std::mem::take(&mut self.0) {
                    Err(io::ErrorKind::TimedOut.into())
                } else {
                    Ok(0)
                }
            }
        }
        let mut lines = Lines::new(b"A1\nB".chain(Late(true)).chain(&b"2\nC3"[..]), Limit::new(10));
        assert_eq!(lines.read_line().unwrap(), Some(Line::Text("A1".into())));
        assert!(lines.read_line().is_err());
        assert_eq!(lines.read_line().unwrap(), Some(Line::Text("B2".into())));
        assert_eq!(lines.read_line().unwrap(), Some(Line::Text("C3".into())));
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 500,
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
            fn lines_are_split_the_same_whatever_the_limit(text in "[ab\r\n]{0,40}", limit in 1..8_usize) {
                let mut lines = Lines::new(text.as_bytes(), Limit::new(limit));
                for expected in text.replace("\r\n", "\n").replace('\r', "\n").lines() {
                    let expected = if expected.len() > limit { Line::TooLong } else { Line::Text(expected.into()) };
                    assert_eq!(lines.read_line().unwrap(), Some(expected));
                }
                assert_eq!(lines.read_line().unwrap(), None);
            }
    }
}
