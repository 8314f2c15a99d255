//! The order in which the solver tries moves. Each square gets a weight, and the heaviest is first.

use ttt_core::Rules;

use super::node::{COMPLETE_POTENTIAL, Node, OpenLine};
use crate::engine::ordering::{MoveOrder, offsets_from_centre};

/// The weights count a complete line's potential as this, so that its square fits in an `i32`.
const COMPLETE: i32 = 2048;
/// A square's centrality is minus its squared distance from the centre. Distances are measured in
/// half squares, so the squared distance is divided by this.
const CENTRALITY_DIVISOR: i32 = 4;
/// What a line's potential is multiplied by in the attacker's order. It is a choice, which leaves
/// centrality to decide only between squares of much the same potential.
const ATTACK_WEIGHT: i32 = 4;
/// What the potential of an attacker's line is multiplied by in the defender's order. It is a
/// choice, which sets the scale for the next two.
const BLOCK_WEIGHT: i32 = 3;
/// What blocking a line is worth on top of its potential. On 8,7,5, having no bonus took a third
/// more work, and twice this bonus took a little less.
const BLOCK_BONUS: i32 = COMPLETE / 16;
/// What the squared potential of the defender's own line is multiplied by. On 8,7,5, a weight of 48
/// took 40% more work, and 12 took 13% less. But on 9,4,4, a weight of 12 with twice the bonus
/// tripled the work.
const COUNTER_WEIGHT: i32 = 24;

/// Small weights that favour the centre. They break the attacker's ties, of which there are many on
/// a board with a lot of room.
pub(super) fn centrality(rules: Rules) -> MoveOrder {
    let mut order = MoveOrder::EVEN;
    for square in rules.squares() {
        let [across, down] = offsets_from_centre(square, rules);
        order.add(square.into(), -(across.pow(2) + down.pow(2)) / CENTRALITY_DIVISOR);
    }
    order
}

/// The attacker first tries the squares with the most potential, counting both sides' lines.
pub(super) fn for_attacker(node: &Node, centrality: &MoveOrder) -> MoveOrder {
    let mut order = *centrality;
    for line in node.lines() {
        order.add(line.needs, ATTACK_WEIGHT * potential(line));
    }
    order
}

/// The size of a proof depends on the defender choosing well. Trials showed that it pays to block
/// many lines rather than strong ones, so each of the attacker's lines gets a fixed bonus. It also
/// pays to make a threat, but not merely to start on one, so the potential of the defender's own
/// lines is squared.
pub(super) fn for_defender(node: &Node) -> MoveOrder {
    let mut order = MoveOrder::EVEN;
    for line in &node.attacker.lines {
        order.add(line.needs, BLOCK_WEIGHT * potential(line) + BLOCK_BONUS);
    }
    for line in &node.defender.lines {
        order.add(line.needs, COUNTER_WEIGHT * potential(line) * potential(line) / COMPLETE);
    }
    order
}

const fn potential(line: &OpenLine) -> i32 {
    line.potential / (COMPLETE_POTENTIAL / COMPLETE)
}
