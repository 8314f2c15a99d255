//! The threats that one mark makes in an m,n,k game.
//!
//! The names are those of five in a row. A *four* is a line that lacks one mark, and an *open three*
//! is a row that one more mark turns into two such lines.

use ttt_core::{Mark, MnkBoard, Position, Rules, Square, SquareSet};

/// The lines through each square of a board, with the direction of each.
pub struct Lines(Vec<Vec<(Direction, SquareSet)>>);

/// The difference between the indices of two squares that follow each other in a line.
pub type Direction = usize;

/// What a player would threaten with a mark on one square.
#[derive(Clone, Copy, Default)]
pub struct Threats {
    /// The squares that would then complete a line.
    pub wins: SquareSet,
    /// The numbers of directions that would have a four, and an open three.
    pub fours: usize,
    pub open_threes: usize,
    /// The squares of the fours, and the marks of the open threes.
    pub squares: SquareSet,
}

impl Lines {
    pub fn new(rules: Rules) -> Self {
        let mut through = vec![Vec::new(); Square::INDICES];
        for line in rules.lines() {
            let indices: Vec<_> = line.iter().map(Square::index).collect();
            for &index in &indices {
                through[index].push((indices[1] - indices[0], line));
            }
        }
        Self(through)
    }

    /// The lines through a square that `mark` can still make. Those of one direction come together,
    /// in order.
    pub fn open(
        &self,
        position: MnkBoard,
        mark: Mark,
        square: Square,
    ) -> impl Iterator<Item = (Direction, SquareSet)> {
        let blockers = position.marks(!mark);
        self.0[square.index()].iter().copied().filter(move |(_, line)| line.is_disjoint(blockers))
    }

    /// What `mark` would threaten by playing an empty square, whoever's turn it is.
    pub fn threats(&self, position: MnkBoard, mark: Mark, square: Square) -> Threats {
        let own = position.marks(mark).with(square);
        let open = self.open(position, mark, square);
        let near: Vec<_> = open.filter(|&(_, line)| (line - own).len() <= 2).collect();
        let mut threats = Threats::default();
        for row in near.chunk_by(|one, next| one.0 == next.0) {
            let lines = row.iter().map(|&(_, line)| line);
            let fours = lines.clone().filter(|&line| (line - own).len() == 1);
            let fours: SquareSet = fours.flatten().collect();
            // Two lines that are one step apart make an open three if both of their ends are empty.
            let open_three = lines.clone().zip(lines.skip(1)).find(|&(one, next)| {
                (one - next).len() == 1 && (one & next & own) == (one | next) & own
            });
            if !fours.is_empty() {
                threats.wins |= fours - own;
                threats.fours += 1;
                threats.squares |= fours;
            } else if let Some((one, _)) = open_three {
                threats.open_threes += 1;
                threats.squares |= one & own;
            }
        }
        threats
    }

    /// Each square on which `mark` would make a four or an open three, with its threats.
    pub fn attacks(&self, position: MnkBoard, mark: Mark) -> Vec<(Square, Threats)> {
        let all = position.legal_moves().iter().map(|at| (at, self.threats(position, mark, at)));
        all.filter(|(_, threats)| !threats.squares.is_empty()).collect()
    }
}

impl Threats {
    /// Whether there are two ways to win at once.
    pub const fn is_fork(self) -> bool {
        self.wins.len() > 1
    }

    /// The name of two threats that are made with one move.
    pub const fn combination(self) -> Option<&'static str> {
        match (self.wins.len(), self.fours, self.open_threes) {
            (2.., 1, _) => Some("open four"),
            (2.., ..) => Some("double four"),
            (1, _, 1..) => Some("four-three"),
            (0, _, 2..) => Some("double three"),
            _ => None,
        }
    }

    pub const fn is_open_four(self) -> bool {
        self.is_fork() && self.fours == 1
    }
}
