//! The labels along the edges of a drawn grid.

use std::ops::Range;

use super::{is_blank, is_strokes};

/// Labels in a run, such as `A B C` or `3 2 1`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Labels {
    pub count: usize,
    pub are_letters: bool,
    pub are_reversed: bool,
}

impl Labels {
    /// The labels that make up this line, if it has nothing else.
    pub fn of_line(line: &str) -> Option<Self> {
        Self::of(words(line).map(|word| &line[word]))
    }

    fn of<'a>(words: impl Iterator<Item = &'a str>) -> Option<Self> {
        let plain = |word: &str| word.trim_end_matches([':', '.', ')']).to_ascii_uppercase();
        let words: Vec<_> = words.map(plain).collect();
        let count = words.len();
        let runs: [Vec<String>; 3] = [
            ('A'..='Z').take(count).map(String::from).collect(),
            (0..count).map(|number| number.to_string()).collect(),
            (1..=count).map(|number| number.to_string()).collect(),
        ];
        let run = runs.iter().position(|run| *run == words || run.iter().rev().eq(&words))?;
        let labels = Self { count, are_letters: run == 0, are_reversed: runs[run] != words };
        (count >= 3).then_some(labels)
    }
}

/// The lines of a grid, with blanks where its labels were.
#[derive(Clone, Default)]
pub struct Drawing {
    pub lines: Vec<String>,
    /// The labels of the columns and of the rows.
    pub across: Option<Labels>,
    pub down: Option<Labels>,
    /// Where each column's label stands, and where those to the left of the rows end.
    pub headings: Vec<Range<usize>>,
    pub indent: usize,
}

impl Drawing {
    /// Each way to read the lines. What looks like labels could also be cells.
    pub fn all(lines: Vec<String>) -> Vec<Self> {
        let mut all: Vec<_> = lines.iter().filter_map(|line| Self::under(line, &lines)).collect();
        all.insert(0, Self { lines, ..Self::default() });
        all.extend(all.iter().filter_map(Self::without_sides).collect::<Vec<_>>());
        all
    }

    /// Takes out the columns' labels, if `header` has them. They may stand above the rest, below it, or both.
    fn under(header: &str, lines: &[String]) -> Option<Self> {
        let across = Some(Labels::of_line(header)?);
        let lines = lines.iter().filter(|line| Labels::of_line(line) != across).cloned().collect();
        Some(Self { lines, across, headings: words(header).collect(), ..Self::default() })
    }

    /// Takes out the labels at the left edge, the right edge or both, inside a frame or outside it.
    fn without_sides(&self) -> Option<Self> {
        let mut lines: Vec<_> = self.lines.iter().filter(|line| !is_blank(line)).cloned().collect();
        let mut rows: Vec<_> = lines.iter_mut().filter(|line| !is_strokes(line)).collect();
        let left = Labels::of(rows.iter().filter_map(|row| Some(&row[words(row).next()?])));
        let right = Labels::of(rows.iter().filter_map(|row| Some(&row[words(row).last()?])));
        let down = left.or(right).filter(|&labels| right.is_none_or(|right| right == labels))?;
        let mut indent = 0;
        for row in &mut rows {
            if let Some(label) = words(row).next().filter(|_| left.is_some()) {
                row.replace_range(..label.end, &" ".repeat(label.end));
                indent = indent.max(label.end);
            }
            if let Some(label) = words(row).last().filter(|_| right.is_some()) {
                row.truncate(label.start);
            }
            // A line that had a label is no rule, so its strokes are empty squares.
            if is_strokes(row) {
                **row = row.replace(['-', '_'], ".");
            }
        }
        Some(Self { lines, down: Some(down), indent, ..self.clone() })
    }
}

/// Where each word of a line stands, between spaces and bars.
fn words(line: &str) -> impl Iterator<Item = Range<usize>> + use<> {
    let ranges = line.split([' ', '|']).scan(0, |next, word| {
        let start = std::mem::replace(next, *next + word.len() + 1);
        Some(start..start + word.len())
    });
    ranges.filter(|word| !word.is_empty()).collect::<Vec<_>>().into_iter()
}
