//! Keeping dead ends from jamming, when each tick is decided as it comes.
//!
//! A pocket is all that lies behind a bridge on a unit's way to its goal. Its room is what is left beside that way. If it has
//! more units than room, no pushing will get the unit through. So the unit owns it: it waits outside, and those nearest to the
//! bridge come out, at its priority. While the pocket is full, no other unit goes in. That is measured to work, not proved.
//!
//! ```text
//! . . . # # # #      The pocket east of A has no room beside the way to its goal, `a`. So B comes out first.
//! . . A . B . a
//! . . . # # # #
//! ```

use std::collections::{HashSet, VecDeque};

use super::bridges::{BlockId, BridgeTree};
use super::fleet::{Fleet, UnitId};
use super::pibt::{Choice, Pibt, Policy, Tick};
use super::roads::{Node, Roads};
use crate::solver::{Result, Work};

/// A unit in the open owns a pocket only from this near, beyond the pocket's depth.
const REACH: usize = 3;

/// One way across a bridge.
#[derive(Clone, Copy)]
struct Entrance {
    /// The block that is below the bridge, and whether the way leads down into it.
    block: BlockId,
    is_downward: bool,
}

impl Entrance {
    fn index(self) -> usize {
        2 * self.block as usize + usize::from(self.is_downward)
    }
}

pub(super) struct Pockets {
    tree: BridgeTree,
    /// By block, the units in its subtree.
    units_under: Vec<u32>,
    /// By entrance, the latest tick in which it was closed to all but one unit, and that unit.
    owners: Vec<(u32, Option<UnitId>)>,
    now: u32,
    /// A unit that must take a certain step if it can, and else wait.
    directed: Option<(UnitId, Node)>,
    /// An owner that those it evicts may push.
    retreating: Option<UnitId>,
}

impl Pockets {
    pub fn new(fleet: &Fleet, starts: &[Node]) -> Result<Self> {
        fleet
            .memory
            .take(fleet.roads.node_count() * BridgeTree::BYTES_FOR_A_NODE)?;
        let tree = BridgeTree::new(fleet.roads, starts, fleet.work)?;
        let mut units_under = vec![0; tree.blocks.len()];
        for &start in starts {
            units_under[tree.block_of(start) as usize] += 1;
        }
        for (id, block) in tree.blocks.iter().enumerate() {
            if let Some(parent) = block.parent {
                units_under[parent as usize] += units_under[id];
            }
        }
        Ok(Self {
            owners: vec![(0, None); 2 * tree.blocks.len()],
            tree,
            units_under,
            now: 1,
            directed: None,
            retreating: None,
        })
    }

    /// Ends a tick, in which units have moved from `before` to `after`.
    pub fn follow(&mut self, before: &[Node], after: &[Node]) {
        self.now += 1;
        for (&from, &to) in before.iter().zip(after) {
            if let Some(Entrance { block, is_downward }) = self.entrance(from, to) {
                let units = &mut self.units_under[block as usize];
                *units = if is_downward { *units + 1 } else { *units - 1 };
            }
        }
    }

    #[inline]
    fn entrance(&self, from: Node, to: Node) -> Option<Entrance> {
        let (from, to) = (self.tree.block_of(from), self.tree.block_of(to));
        (from != to).then_some(Entrance {
            block: from.min(to),
            is_downward: to < from,
        })
    }

    /// The nodes before and behind it.
    fn ends_of(&self, entrance: Entrance) -> [Node; 2] {
        let [lower, upper] = self.tree.block(entrance.block).bridge;
        if entrance.is_downward {
            [upper, lower]
        } else {
            [lower, upper]
        }
    }

    /// The nodes and the units that lie behind it.
    fn behind(&self, Entrance { block, is_downward }: Entrance) -> (u32, u32) {
        let under = |block: BlockId| {
            (
                self.tree.block(block).nodes,
                self.units_under[block as usize],
            )
        };
        let (below, all) = (under(block), under(self.tree.block(block).root));
        if is_downward {
            below
        } else {
            (all.0 - below.0, all.1 - below.1)
        }
    }

    /// Decides a unit's move. First it closes the full pockets on its way, and evicts from the outermost that is overfull.
    pub fn decide(&mut self, fleet: &mut Fleet, pibt: &mut Pibt, unit: UnitId) -> Result<()> {
        let here = pibt.tick.node_of(unit);
        let goal = fleet.goal(unit).unwrap_or(here);
        let mut full = self.pockets_to_own(fleet, here, goal)?;
        let mut first_step = None;
        if let Some(&(outermost, _)) = full.iter().rfind(|&&(_, excess)| excess > 0)
            && let Some([step, siding]) = self.siding_instead_of(fleet, [here, goal], outermost)?
        {
            (full, first_step) = (self.pockets_to_own(fleet, here, siding)?, Some(step));
        }
        for &(entrance, excess) in &full {
            self.owners[entrance.index()] = (self.now, (excess == 0).then_some(unit));
        }
        if let Some((entrance, excess)) = full.into_iter().rfind(|&(_, excess)| excess > 0) {
            self.retreating = Some(unit);
            self.evict(fleet, pibt, entrance, excess)?;
            self.retreating = None;
        }
        self.decide_towards(fleet, pibt, unit, first_step)
    }

    fn decide_towards(
        &mut self,
        fleet: &mut Fleet,
        pibt: &mut Pibt,
        unit: UnitId,
        step: Option<Node>,
    ) -> Result<()> {
        self.directed = step.map(|step| (unit, step));
        pibt.decide(fleet, unit, self)?;
        self.directed = None;
        Ok(())
    }

    /// The full ones on the way to a goal, the innermost first, each with the units that it has too many. There are none if
    /// they are still far, or if another unit owns one.
    fn pockets_to_own(
        &self,
        fleet: &Fleet,
        here: Node,
        goal: Node,
    ) -> Result<Vec<(Entrance, u32)>> {
        let (own_block, mut block) = (self.tree.block_of(here), self.tree.block_of(goal));
        let (mut depth, mut full, mut is_at_a_bridge) = (0, Vec::new(), false);
        while block != own_block {
            fleet.work.spend(Work(20))?;
            let is_downward = !self.tree.is_under(own_block, block);
            let below = if is_downward {
                block
            } else {
                self.tree.child_towards(block, own_block)
            };
            let entrance = Entrance {
                block: below,
                is_downward,
            };
            depth += 1;
            let (nodes, units) = self.behind(entrance);
            let room = nodes - depth;
            if room as usize >= fleet.members.len() {
                break;
            }
            if units >= room {
                full.push((entrance, units - room));
            }
            let outside = self.ends_of(entrance)[0];
            (block, is_at_a_bridge) = (self.tree.block_of(outside), outside == here);
        }
        let is_near = full.last().is_some_and(|&(outermost, _)| {
            let (mouth, cell) = (
                fleet.roads.cell(self.ends_of(outermost)[0]),
                fleet.roads.cell(here),
            );
            is_at_a_bridge
                || mouth.row.abs_diff(cell.row) + mouth.col.abs_diff(cell.col) <= REACH + full.len()
        });
        if !is_near
            || full
                .iter()
                .any(|&(entrance, _)| self.owners[entrance.index()].0 == self.now)
        {
            full.clear();
        }
        Ok(full)
    }

    /// Nobody can be evicted past a unit that is in a dead end itself. So it first makes for a side branch of the next junction.
    /// Returns its next step, and that branch's first node.
    fn siding_instead_of(
        &self,
        fleet: &Fleet,
        [here, goal]: [Node; 2],
        entrance: Entrance,
    ) -> Result<Option<[Node; 2]>> {
        let [outside, inside] = self.ends_of(entrance);
        if outside != here || !corridor_end(fleet, inside, outside)?.1.is_empty() {
            return Ok(None);
        }
        let (junction, branches) = corridor_end(fleet, outside, inside)?;
        let leads_to_goal = |&branch: &Node| {
            let is_behind = |Entrance { block, is_downward }| {
                self.tree.is_under(self.tree.block_of(goal), block) == is_downward
            };
            self.entrance(junction, branch).is_some_and(is_behind)
        };
        let sidings = branches.into_iter().filter(|branch| !leads_to_goal(branch));
        let smallest = sidings.min_by_key(|&branch| self.nodes_behind(junction, branch));
        Ok(smallest.map(|siding| [inside, siding]))
    }

    /// 0 unless the move crosses a bridge.
    fn nodes_behind(&self, from: Node, to: Node) -> u32 {
        self.entrance(from, to)
            .map_or(0, |entrance| self.behind(entrance).0)
    }

    /// Moves so many units a step towards an entrance, the nearest first.
    fn evict(
        &mut self,
        fleet: &mut Fleet,
        pibt: &mut Pibt,
        entrance: Entrance,
        mut count: u32,
    ) -> Result<()> {
        let [outside, inside] = self.ends_of(entrance);
        let (mut queue, mut seen) = (
            VecDeque::from([(inside, outside)]),
            HashSet::from([outside, inside]),
        );
        let mut neighbours = Vec::new();
        while count > 0
            && let Some((node, way_out)) = queue.pop_front()
        {
            fleet.work.spend(Work::CELL)?;
            if let Some(unit) = pibt.tick.occupant(node) {
                count -= 1;
                self.decide_towards(fleet, pibt, unit, Some(way_out))?;
            }
            fleet.roads.list_either_way(node, &mut neighbours);
            queue.extend(
                neighbours
                    .iter()
                    .filter(|&&next| seen.insert(next))
                    .map(|&next| (next, node)),
            );
        }
        Ok(())
    }
}

impl Policy for Pockets {
    fn lets_stay(&self, _: &Roads, _: UnitId, _: Node) -> bool {
        self.directed.is_none()
    }

    #[inline]
    fn adjust(
        &mut self,
        _: &mut Fleet,
        tick: &Tick,
        unit: UnitId,
        choices: &mut Vec<Choice>,
    ) -> Result<Option<UnitId>> {
        let here = tick.node_of(unit);
        let is_closed = |entrance: Entrance| {
            let (closed_at, owner) = self.owners[entrance.index()];
            closed_at == self.now && owner != Some(unit)
        };
        choices.retain(|choice| !self.entrance(here, choice.to).is_some_and(is_closed));
        if let Some((_, step)) = self.directed.filter(|&(directed, _)| directed == unit) {
            choices.sort_by_key(|choice| (choice.to != step, choice.to != here));
        } else if self.retreating == Some(unit) {
            // It leaves the larger branches to the others.
            choices.sort_by_key(|choice| {
                (
                    tick.occupant(choice.to).is_some(),
                    self.nodes_behind(here, choice.to),
                )
            });
        }
        Ok(None)
    }
}

/// Follows a corridor that starts with a bridge. Returns its last node, and the ways on from there: none, or several.
fn corridor_end(fleet: &Fleet, mut came_from: Node, mut node: Node) -> Result<(Node, Vec<Node>)> {
    let mut ways = Vec::new();
    loop {
        fleet.work.spend(Work(20))?;
        fleet.roads.list_either_way(node, &mut ways);
        ways.retain(|&next| next != came_from);
        match ways[..] {
            [only] => (came_from, node) = (node, only),
            _ => return Ok((node, ways)),
        }
    }
}
