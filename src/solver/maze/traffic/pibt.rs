//! Moving every unit by one tick, by priority inheritance with backtracking (Okumura, Machida, Défago and Tamura, IJCAI 2019).
//!
//! Each unit in turn claims the node that it likes best. If another stands there, that one moves next, and may push a third.
//! If it cannot, the first tries its next choice. Of equal choices, a unit takes one that keeps out of its neighbours' way
//! (Okumura and Nagai, SoCS 2025).

use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Random;

use super::distances::Move;
use super::fleet::{Fleet, UnitId};
use super::roads::{Node, Roads};
use crate::solver::{Direction, Result, Work};

const UNDECIDED: Node = Node::MAX;
/// What being in the way of one neighbour adds to a tie break.
const HINDRANCE: u32 = 1 << 7;
const WORK_FOR_A_CHOICE: Work = Work(25);

/// Where the units are, and where they will be after this tick.
pub(super) struct Tick {
    /// These two are by unit.
    here: Vec<Node>,
    next: Vec<Node>,
    /// These two are by node. Each is one more than a unit, or 0.
    occupants: Vec<UnitId>,
    claimants: Vec<UnitId>,
}

impl Tick {
    #[inline(always)]
    pub fn node_of(&self, unit: UnitId) -> Node {
        self.here[usize::from(unit)]
    }

    #[inline(always)]
    pub fn next_of(&self, unit: UnitId) -> Option<Node> {
        Some(self.next[usize::from(unit)]).filter(|&next| next != UNDECIDED)
    }

    #[inline(always)]
    pub fn occupant(&self, node: Node) -> Option<UnitId> {
        self.occupants[node as usize].checked_sub(1)
    }

    #[inline(always)]
    fn is_taken(&self, from: Node, to: Node) -> bool {
        self.occupant(from)
            .is_some_and(|unit| self.next[usize::from(unit)] == to)
    }

    /// Whether a move would collide with none that has been decided.
    #[inline(always)]
    fn allows(&self, roads: &Roads, from: Node, to: Node) -> bool {
        let is_crossed =
            |[one, other]: [Node; 2]| self.is_taken(one, other) || self.is_taken(other, one);
        self.claimants[to as usize] == 0
            && (to == from || !self.is_taken(to, from))
            && !roads.crossing(from, to).is_some_and(is_crossed)
    }

    #[inline(always)]
    fn claim(&mut self, unit: UnitId, to: Node) {
        self.next[usize::from(unit)] = to;
        self.claimants[to as usize] = unit + 1;
    }
}

/// A move, and its place among a unit's choices.
#[derive(Clone, Copy, Default)]
pub(super) struct Choice {
    pub delay: u32,
    /// How much it is in the way of others, above some random bits.
    pub tie_break: u32,
    pub to: Node,
}

/// What a planner adds to the rules.
pub(super) trait Policy {
    /// Whether a unit that is content where it is may stay there, with no need to list its choices.
    fn lets_stay(&self, roads: &Roads, unit: UnitId, node: Node) -> bool;

    /// It may reorder a unit's `choices`, which are sorted, or take some away. Returns another unit that should follow it
    /// into its node, if it gets its first choice.
    fn adjust(
        &mut self,
        fleet: &mut Fleet,
        tick: &Tick,
        unit: UnitId,
        choices: &mut Vec<Choice>,
    ) -> Result<Option<UnitId>>;
}

/// A unit that has claimed a node, and waits to hear whether its occupant can leave.
struct Pusher {
    unit: UnitId,
    follower: Option<UnitId>,
    /// Its choices, and how many it has tried.
    choices: Vec<Choice>,
    tried: usize,
}

pub(super) struct Pibt {
    pub tick: Tick,
    pub random: Random,
    /// The chain may be as long as there are units, so it is not kept on the call stack. Those past `depth` are spares.
    pushers: Vec<Pusher>,
    moves: Vec<Move>,
}

impl Pibt {
    pub fn new(fleet: &Fleet, seed: u64) -> Self {
        let (units, nodes) = (fleet.members.len(), fleet.roads.node_count());
        Self {
            tick: Tick {
                here: vec![0; units],
                next: vec![UNDECIDED; units],
                occupants: vec![0; nodes],
                claimants: vec![0; nodes],
            },
            random: Random::seed_from_u64(seed),
            pushers: Vec::new(),
            moves: Vec::new(),
        }
    }

    pub fn begin(&mut self, units: &[UnitId], nodes: &[Node]) {
        for (&unit, &node) in units.iter().zip(nodes) {
            self.tick.here[usize::from(unit)] = node;
            self.tick.occupants[node as usize] = unit + 1;
        }
    }

    /// Clears the tick, and returns where each of its units has gone.
    pub fn end(&mut self, units: &[UnitId]) -> Vec<Node> {
        let Tick {
            here,
            next,
            occupants,
            claimants,
        } = &mut self.tick;
        let clear = |&unit: &UnitId| {
            let to = std::mem::replace(&mut next[usize::from(unit)], UNDECIDED);
            occupants[here[usize::from(unit)] as usize] = 0;
            if let Some(claimant) = claimants.get_mut(to as usize) {
                *claimant = 0;
            }
            to
        };
        units.iter().map(clear).collect()
    }

    /// Decides a unit's move, and pushes nobody. Returns whether it is allowed.
    pub fn pin(&mut self, roads: &Roads, unit: UnitId, to: Node) -> bool {
        let is_allowed = self.tick.allows(roads, self.tick.node_of(unit), to);
        if is_allowed {
            self.tick.claim(unit, to);
        }
        is_allowed
    }

    /// Decides the move of a unit, unless it has one, and those of any that it pushes. It fails only if a pinned unit
    /// has claimed its node, and it cannot leave.
    pub fn decide(
        &mut self,
        fleet: &mut Fleet,
        unit: UnitId,
        policy: &mut impl Policy,
    ) -> Result<bool> {
        if self.tick.next_of(unit).is_some() {
            return Ok(true);
        }
        let here = self.tick.node_of(unit);
        if fleet.is_content_at(unit, here)
            && policy.lets_stay(fleet.roads, unit, here)
            && self.pin(fleet.roads, unit, here)
        {
            return Ok(true);
        }
        let mut depth = 0;
        self.list_choices(fleet, unit, depth, policy)?;
        loop {
            let pusher = &mut self.pushers[depth];
            let (unit, from) = (pusher.unit, self.tick.node_of(pusher.unit));
            let Some(&Choice { to, .. }) = pusher.choices.get(pusher.tried) else {
                // It stays, and takes its node back from the unit that pushed it.
                self.tick.claim(unit, from);
                if depth == 0 {
                    return Ok(false);
                }
                depth -= 1;
                continue;
            };
            pusher.tried += 1;
            if !self.tick.allows(fleet.roads, from, to) {
                continue;
            }
            self.tick.claim(unit, to);
            let Some(pushed) = self
                .tick
                .occupant(to)
                .filter(|&other| self.tick.next_of(other).is_none())
            else {
                break;
            };
            depth += 1;
            self.list_choices(fleet, pushed, depth, policy)?;
        }
        for level in (0..=depth).rev() {
            if let Pusher {
                unit,
                follower: Some(follower),
                tried: 1,
                ..
            } = self.pushers[level]
                && self.tick.next_of(follower).is_none()
            {
                self.pin(fleet.roads, follower, self.tick.node_of(unit));
            }
        }
        Ok(true)
    }

    fn list_choices(
        &mut self,
        fleet: &mut Fleet,
        unit: UnitId,
        depth: usize,
        policy: &mut impl Policy,
    ) -> Result<()> {
        let (roads, from) = (fleet.roads, self.tick.node_of(unit));
        self.moves.clear();
        fleet.list_moves(unit, from, &mut self.moves)?;
        fleet.work.spend(WORK_FOR_A_CHOICE * self.moves.len())?;
        if depth == self.pushers.len() {
            self.pushers.push(Pusher {
                unit,
                follower: None,
                choices: Vec::new(),
                tried: 0,
            });
        }
        let mut choices = std::mem::take(&mut self.pushers[depth].choices);
        choices.clear();
        let mut bits = self.random.next_u64();
        choices.extend(self.moves.iter().map(|&Move { to, delay }| {
            bits = bits.rotate_left(7);
            Choice {
                delay,
                tie_break: bits as u32 % HINDRANCE,
                to,
            }
        }));
        for side in roads.steps_from(from).sides() {
            let beside = roads.beside(from, side);
            let Some(other) = self.tick.occupant(beside) else {
                continue;
            };
            if !fleet
                .closer(other, beside)?
                .contains(Direction::ALL[side].reverse())
            {
                continue;
            }
            let onward = fleet.closer(other, from)?;
            for choice in &mut choices {
                let is_in_its_way = choice.to == from
                    || onward
                        .sides()
                        .any(|side| roads.beside(from, side) == choice.to);
                choice.tie_break += HINDRANCE * u32::from(is_in_its_way);
            }
        }
        sort(&mut choices);
        let follower = policy.adjust(fleet, &self.tick, unit, &mut choices)?;
        self.pushers[depth] = Pusher {
            unit,
            follower,
            choices,
            tried: 0,
        };
        Ok(())
    }
}

/// A few are sorted by counting the lesser ones, which takes no branch that could be mispredicted.
#[inline]
fn sort(choices: &mut [Choice]) {
    const FEW: usize = 5;
    let key = |choice: &Choice| u64::from(choice.delay) << 32 | u64::from(choice.tie_break);
    if choices.len() > FEW {
        return choices.sort_by_key(key);
    }
    let unsorted: [Choice; FEW] =
        std::array::from_fn(|place| choices.get(place).copied().unwrap_or_default());
    let keys: [u64; FEW] = std::array::from_fn(|place| {
        choices
            .get(place)
            .map_or(u64::MAX, |choice| key(choice) << 3 | place as u64)
    });
    for place in 0..choices.len() {
        choices[keys.iter().filter(|&&other| other < keys[place]).count()] = unsorted[place];
    }
}
