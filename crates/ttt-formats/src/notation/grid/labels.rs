//! The labels along the edges of a drawn grid.

/// Which way the rows and columns of a drawing run, according to its labels.
#[derive(Clone, Copy, Default)]
pub struct Axes {
    pub is_upward: bool,
    pub is_leftward: bool,
    /// Whether the letters run down the side. Our letters name columns, so such a drawing is
    /// transposed.
    pub is_flipped: bool,
}

/// Labels in a run, such as `A B C` or `3 2 1`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Labels {
    pub count: usize,
    are_letters: bool,
    are_reversed: bool,
}

impl Axes {
    /// `across` are the labels of the columns, and `down` those of the rows.
    pub fn of(across: Option<Labels>, down: Option<Labels>) -> Self {
        Self {
            is_upward: down.is_some_and(|labels| labels.are_reversed),
            is_leftward: across.is_some_and(|labels| labels.are_reversed),
            is_flipped: down.is_some_and(|labels| labels.are_letters)
                && !across.is_some_and(|labels| labels.are_letters),
        }
    }
}

impl Labels {
    /// The labels that make up this line, if it has nothing else.
    pub fn of_line(line: &str) -> Option<Self> {
        Self::of(line.split([' ', '|']).filter(|word| !word.is_empty()))
    }

    pub fn of<'a>(words: impl Iterator<Item = &'a str>) -> Option<Self> {
        let words: Vec<_> =
            words.map(|word| word.trim_end_matches([':', '.', ')']).to_ascii_uppercase()).collect();
        let count = words.len();
        let runs: [Vec<String>; 3] = [
            ('A'..='Z').take(count).map(String::from).collect(),
            (0..count).map(|number| number.to_string()).collect(),
            (1..=count).map(|number| number.to_string()).collect(),
        ];
        let run = runs.iter().position(|run| *run == words || run.iter().rev().eq(&words))?;
        (count >= 3).then(|| Self {
            count,
            are_letters: run == 0,
            are_reversed: runs[run] != words,
        })
    }
}
