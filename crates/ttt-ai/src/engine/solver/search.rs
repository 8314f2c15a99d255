//! A depth-first search for a forced win.
//!
//! Every shortcut here relies on one fact of normal play: an extra mark never harms its owner.

use std::sync::Arc;

use ttt_core::{MnkBoard, Position, Rules, Square, SquareSet};

use super::{
    conclusion::{Conclusion, Effort, FULL_EFFORT},
    misere,
    node::Node,
    pairing::Pairing,
    transposition::{Fact, ProofTable},
    weights,
};
use crate::{Budget, budget::Result, engine::ordering::MoveOrder};

/// Once one defence has lost, the others will probably lose too. So the search first probes each
/// of them for a cheap win, with these efforts in turn. They are a choice.
const PROBE_EFFORTS: [Effort; 4] = [2, 4, 8, 12];
/// A probe is skipped if its effort and its plies from the root add up to more than this.
/// The number is a choice. With no probes, 9,4,4 took over 70% more work.
const PROBE_LIMIT: usize = 18;
/// With less effort than this left, it is cheaper to search than to look for a pairing. On 9,4,4, a
/// value of 2 took a quarter more work.
const MIN_PAIRING_EFFORT: Effort = 6;
/// Threads share out the attacker's moves up to this many plies from the root. It is a choice.
const SHARED_PLIES: usize = 12;

// What each kind of step costs the budget, for each line that it looks at. The costs are estimates.
// They are checked together on 8,4,4 and 9,4,4, where a unit came to about 9 ns.
/// Building the root from a position.
const ROOT_WORK: usize = 2;
/// One step of a threat sequence.
const THREAT_WORK: usize = 2;
/// Ordering the attacker's moves.
const ATTACK_WORK: usize = 3;
/// Making one of the attacker's moves, and ordering the replies.
const DEFENCE_WORK: usize = 6;

/// One thread's solver for one set of rules. What it learns from one position helps it with the next,
/// and it reuses its memory, so that it allocates only at a new depth.
pub(in crate::engine) struct Solver {
    /// All the threads share this.
    table: Arc<ProofTable>,
    lines: Vec<SquareSet>,
    centrality: MoveOrder,
    /// A node for each level of the search, starting with the root.
    nodes: Vec<Node>,
    pairing: Pairing,
}

impl Solver {
    pub(in crate::engine) fn new(rules: Rules) -> Self {
        Self {
            table: Arc::new(ProofTable::new()),
            lines: rules.lines().collect(),
            centrality: weights::centrality(rules),
            nodes: (0..=rules.area()).map(|_| Node::default()).collect(),
            pairing: Pairing::new(),
        }
    }

    /// Finds out whether the player to move can force a win.
    pub(super) fn find_win(
        &mut self,
        position: MnkBoard,
        effort: Effort,
        budget: &mut Budget<'_>,
    ) -> Result<Conclusion> {
        if position.rules().is_misere() {
            return misere::find_win(position, effort, &self.table, budget);
        } else if effort != FULL_EFFORT {
            return self.search(position, effort, budget);
        }
        // The other threads search the same position. Their answers are not needed, because what
        // they prove on the way reaches this thread through the table.
        let table = Arc::clone(&self.table);
        let assistant = || Self { table: Arc::clone(&table), ..Self::new(position.rules()) };
        budget.with_workers(
            |budget| _ = assistant().search(position, effort, budget),
            |budget| self.search(position, effort, budget),
        )
    }

    fn search(
        &mut self,
        position: MnkBoard,
        effort: Effort,
        budget: &mut Budget<'_>,
    ) -> Result<Conclusion> {
        budget.spend(self.lines.len() * ROOT_WORK)?;
        self.nodes[0].set(position, &self.lines);
        let mut search = WinSearch {
            all_squares: position.rules().squares(),
            centrality: &self.centrality,
            pairing: &mut self.pairing,
            table: &self.table,
            budget,
        };
        search.attack(&mut self.nodes, effort)
    }
}

/// One search in progress.
///
/// Each method takes a `path`. Its first node is the position to search, and the rest are spare
/// nodes in which the positions after each move are built.
struct WinSearch<'a, 'b> {
    all_squares: SquareSet,
    centrality: &'a MoveOrder,
    pairing: &'a mut Pairing,
    table: &'a ProofTable,
    budget: &'a mut Budget<'b>,
}

impl WinSearch<'_, '_> {
    /// Searches a position in which the attacker is to move.
    fn attack(&mut self, path: &mut [Node], effort: Effort) -> Result<Conclusion> {
        let by_threats = self.threat_sequence(path)?;
        if by_threats != Conclusion::NotYet || effort == 0 {
            return Ok(by_threats);
        }
        let key = path[0].key();
        match self.table.get(key) {
            Some(Fact::Win(square)) => return Ok(self.win(square)),
            Some(Fact::NoWin) => return Ok(Conclusion::Never),
            Some(Fact::NoWinWith(tried)) if tried >= effort => return Ok(Conclusion::NotYet),
            Some(Fact::NoWinWith(_) | Fact::InProgress) | None => {}
        }
        let conclusion = self.try_attacks(path, effort)?;
        self.table.put(key, Fact::of(conclusion, effort));
        Ok(conclusion)
    }

    /// Tries the attacker's moves, the most promising first, until one wins or the effort is used
    /// up.
    fn try_attacks(&mut self, path: &mut [Node], mut effort: Effort) -> Result<Conclusion> {
        let (node, deeper) = split(path);
        self.budget.spend(node.line_count() * ATTACK_WORK)?;
        let blocks = node.defender.wins;
        let mut moves = if blocks.is_empty() { node.live_squares() } else { blocks };
        let order = weights::for_attacker(node, self.centrality);
        let is_shared = effort == FULL_EFFORT && self.plies_from_root(deeper) <= SHARED_PLIES;
        let first = order.heaviest(moves);
        let mut conclusion = Conclusion::Never;
        let mut deferred = SquareSet::EMPTY;
        // The moves that were put off come last, and all of them are searched.
        while let Some(square) = order.heaviest(if moves.is_empty() { deferred } else { moves }) {
            // A forced block costs no effort.
            if effort != FULL_EFFORT && blocks.is_empty() {
                let Some(left) = effort.checked_sub(1) else { return Ok(Conclusion::NotYet) };
                effort = left;
            }
            deeper[0].set_after(node, Some(square), None);
            // The first move is never put off. It is the likeliest to win, and if it does, then
            // any work on the other moves is wasted.
            let may_defer = is_shared && Some(square) != first && !moves.is_empty();
            if may_defer && self.table.get(deeper[0].key().for_defender()) == Some(Fact::InProgress)
            {
                deferred = deferred.with(square);
            } else {
                deferred = deferred.without(square);
                let reply = if is_shared {
                    self.defend_shared(deeper)
                } else {
                    self.defend(deeper, effort)
                };
                match reply? {
                    Conclusion::Win { .. } => return Ok(self.win(Some(square))),
                    Conclusion::NotYet => conclusion = Conclusion::NotYet,
                    Conclusion::Never => {}
                }
            }
            // The squares in `harmless` would not win even if the attacker had them as well as this
            // one, so they can't win by themselves.
            moves &= node.alternatives_to(square) - deeper[0].harmless;
        }
        Ok(conclusion)
    }

    /// Searches the defences with full effort, and notes in the table that it is doing so.
    ///
    /// Other threads see the note and put this position off until they have tried their other
    /// moves. By then either the answer is in the table, or they join in. This way of sharing a
    /// search is known as ABDADA.
    fn defend_shared(&mut self, path: &mut [Node]) -> Result<Conclusion> {
        let key = path[0].key().for_defender();
        match self.table.get(key) {
            Some(Fact::Win(square)) => return Ok(self.win(square)),
            Some(Fact::NoWin) => return Ok(Conclusion::Never),
            Some(Fact::NoWinWith(_) | Fact::InProgress) | None => {}
        }
        self.table.put(key, Fact::InProgress);
        let conclusion = self.defend(path, FULL_EFFORT)?;
        self.table.put(key, Fact::of(conclusion, FULL_EFFORT));
        Ok(conclusion)
    }

    /// Searches a position in which the defender is to move.
    fn defend(&mut self, path: &mut [Node], effort: Effort) -> Result<Conclusion> {
        let (node, deeper) = split(path);
        self.budget.visit(node.line_count() * DEFENCE_WORK)?;
        if !node.defender.wins.is_empty() || node.attacker.lines.is_empty() {
            return Ok(Conclusion::Never);
        }
        if effort >= MIN_PAIRING_EFFORT && self.pairing.stops(&node.attacker.lines, self.budget)? {
            path[0].harmless = self.pairing.harmless(self.all_squares);
            return Ok(Conclusion::Never);
        }
        let blocks = node.attacker.wins;
        let mut moves = if blocks.is_empty() { node.live_squares() } else { blocks };
        let order = weights::for_defender(node);
        let mut has_a_defence_lost = false;
        while let Some(square) = order.heaviest(moves) {
            deeper[0].set_after(node, None, Some(square));
            let conclusion = if has_a_defence_lost && effort == FULL_EFFORT {
                self.probe_then_attack(deeper)?
            } else {
                self.attack(deeper, effort)?
            };
            match conclusion {
                // A move outside the zone would not save the game even if the defender could make
                // it as well as this one, so it need not be tried.
                Conclusion::Win { zone, .. } => moves &= zone & node.alternatives_to(square),
                Conclusion::NotYet | Conclusion::Never => return Ok(conclusion),
            }
            has_a_defence_lost = true;
        }
        Ok(self.win(None))
    }

    /// Looks for a win with each of [`PROBE_EFFORTS`], and only then with full effort.
    fn probe_then_attack(&mut self, path: &mut [Node]) -> Result<Conclusion> {
        let plies = self.plies_from_root(path);
        let is_in_reach = |&effort: &Effort| usize::from(effort) + plies <= PROBE_LIMIT;
        for effort in PROBE_EFFORTS.into_iter().filter(is_in_reach) {
            let conclusion = self.attack(path, effort)?;
            if conclusion != Conclusion::NotYet {
                return Ok(conclusion);
            }
        }
        self.attack(path, FULL_EFFORT)
    }

    /// How far from the root a path begins. The root's path has one node more than there are
    /// squares.
    fn plies_from_root(&self, path: &[Node]) -> usize {
        self.all_squares.len() + 1 - path.len()
    }

    /// Looks for a win by threats alone, in a position where the attacker is to move. Its zone has
    /// the squares that the sequence uses, and those where an extra mark would let the defender
    /// answer a threat by completing a line.
    fn threat_sequence(&mut self, path: &mut [Node]) -> Result<Conclusion> {
        let (node, deeper) = split(path);
        self.budget.visit(node.line_count() * THREAT_WORK)?;
        let win = |square, zone: SquareSet| Conclusion::Win {
            square: Some(square),
            zone: zone.with(square),
        };
        if let Some(square) = node.attacker.wins.first() {
            return Ok(win(square, SquareSet::EMPTY));
        }
        // If the defender threatens to win, the attacker's threat must also be the block.
        let moves = match node.defender.wins.len() {
            0 => node.attacker.threats,
            1 => node.attacker.threats & node.defender.wins,
            _ => SquareSet::EMPTY,
        };
        if moves.is_empty() {
            return Ok(Conclusion::NotYet);
        }
        if let Some(fork) = (node.attacker.forks() & moves).first() {
            return Ok(win(fork, node.attacker.wins_after(fork) | node.defender.threats));
        }
        // Every search tries threat sequences first, so any search that failed has ruled them out.
        let key = node.key();
        let known = self.table.get(key);
        if let Some(Fact::NoWin | Fact::NoWinWith(_)) = known {
            return Ok(Conclusion::NotYet);
        }
        for square in moves {
            let block = node.attacker.wins_after(square);
            deeper[0].set_after(node, Some(square), block.first());
            if let Conclusion::Win { zone, .. } = self.threat_sequence(deeper)? {
                return Ok(win(square, zone | block | node.defender.threats));
            }
        }
        self.table.put(key, known.unwrap_or(Fact::NoWinWith(0)));
        Ok(Conclusion::NotYet)
    }

    /// A win whose zone is the whole board, because any extra mark might spoil it for all we know.
    fn win(&self, square: Option<Square>) -> Conclusion {
        Conclusion::Win { square, zone: self.all_squares }
    }
}

/// Splits a path into the position to search and the spare nodes.
fn split(path: &mut [Node]) -> (&Node, &mut [Node]) {
    let (node, deeper) = path.split_at_mut(1);
    (&node[0], deeper)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::zobrist::Key;

    fn key(position: MnkBoard) -> Key {
        let mut node = Node::default();
        node.set(position, &position.rules().lines().collect::<Vec<_>>());
        node.key()
    }

    /// Left to itself, a search with full effort always reaches an answer. So the table is told
    /// that every position two plies ahead is undecided.
    #[test]
    fn an_undecided_defence_is_not_taken_for_a_win() {
        let rules = Rules::new(7, 7).unwrap().with_line(4).unwrap();
        let start = MnkBoard::new(rules);
        let mut solver = Solver::new(rules);
        // The second search reads what the first one stored about each defence.
        for _ in 0..2 {
            for (_, attacked) in start.successors() {
                for (_, defended) in attacked.successors() {
                    solver.table.put(key(defended), Fact::NoWinWith(FULL_EFFORT));
                }
            }
            solver.table.put(key(start), Fact::NoWinWith(0));
            let conclusion = solver.find_win(start, FULL_EFFORT, &mut Budget::unlimited());
            assert_eq!(conclusion.unwrap(), Conclusion::NotYet);
        }
    }
}
