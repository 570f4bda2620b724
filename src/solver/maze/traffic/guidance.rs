//! Local guidance (Arita and Okumura, 2025): each unit sketches its next few ticks around the sketches of the others.
//!
//! Sketches may collide, at a price. PIBT still decides each tick, but tries a unit's sketch first. So units wait or go
//! round before they meet in a door, which PIBT alone cannot foresee.

use super::distances::{Move, WAIT};
use super::fleet::{Fleet, UnitId};
use super::roads::{Node, Roads};
use crate::solver::{Result, Work};

/// How many ticks a sketch looks ahead.
const WINDOW: usize = 20;
/// A sketch that collides within so many ticks is drawn again at once. Any other that is not free waits for its turn.
const SOON: usize = 6;
/// The ticks of a node lie in a ring, which is longer than a sketch.
const RING: usize = 32;
/// What a sketch pays for a tick in which it collides, and for each unit that it collides with.
const COLLISION: u32 = 3 * WAIT;
const FOR_EACH_UNIT: u32 = 1;
/// A move with a longer delay is left to PIBT.
const LONGEST_DELAY: u32 = 32 * WAIT;
const WORK_FOR_A_STATE: Work = Work(45);
const WORK_FOR_A_UNIT: Work = Work(90);

/// A node at one tick.
#[derive(Clone, Copy, Default)]
struct Slot {
    /// How many sketches are there, and the XOR of the low bits of the nodes that they come from.
    count: u16,
    came_from: u16,
    /// The latest search that has been there.
    search: u32,
}

type Sketch = [Node; WINDOW + 1];

#[derive(Clone, Copy)]
struct State {
    node: Node,
    tick: u32,
    parent: u32,
}

pub(super) struct Guidance {
    /// After this much work, a search does without it.
    pub deadline: Work,
    slots: Vec<[Slot; RING]>,
    /// The place of the present tick in the rings.
    now: usize,
    /// By unit, each with its price.
    sketches: Vec<Option<(Sketch, u32)>>,
    /// By unit, for how many ticks it has been at its goal. Its arrival is that much later if it leaves.
    settled: Vec<u32>,
    searches: u32,
    states: Vec<State>,
    /// By price, the indices of the states that have not been expanded.
    queue: Vec<Vec<u32>>,
    moves: Vec<Move>,
}

impl Guidance {
    pub fn bytes(fleet: &Fleet) -> usize {
        fleet.roads.node_count() * size_of::<[Slot; RING]>()
    }

    pub fn new(fleet: &Fleet, deadline: Work) -> Self {
        Self {
            deadline,
            slots: vec![[Slot::default(); RING]; fleet.roads.node_count()],
            now: 0,
            sketches: vec![None; fleet.members.len()],
            settled: vec![0; fleet.members.len()],
            searches: 0,
            states: Vec::new(),
            queue: Vec::new(),
            moves: Vec::new(),
        }
    }

    /// `None` in a corridor where its sketch collides, since it may have to trade places there.
    #[inline]
    pub fn next_of(&self, roads: &Roads, unit: UnitId) -> Option<Node> {
        let (sketch, price) = self.sketches[usize::from(unit)].as_ref()?;
        let is_in_a_corridor = roads.steps_from(sketch[0]).bits().count_ones() <= 2;
        let is_doubtful =
            *price >= COLLISION && is_in_a_corridor && self.first_collision(sketch).is_some();
        (!is_doubtful).then_some(sketch[1])
    }

    /// Moves on by a tick, after which `units` are at `nodes`. `order` has places among those.
    pub fn update(
        &mut self,
        fleet: &mut Fleet,
        units: &[UnitId],
        nodes: &[Node],
        order: &[u16],
    ) -> Result<()> {
        fleet.work.spend(WORK_FOR_A_UNIT * units.len())?;
        for (&unit, &node) in units.iter().zip(nodes) {
            let settled = &mut self.settled[usize::from(unit)];
            *settled = if fleet.goal(unit) == Some(node) {
                *settled + 1
            } else {
                0
            };
            match self.sketches[usize::from(unit)].take() {
                Some((mut sketch, price)) if sketch[1] == node => {
                    self.mark(&sketch, 1, false);
                    let onward = self.cheapest_move(fleet, unit, sketch[WINDOW], WINDOW + 1)?;
                    sketch.rotate_left(1);
                    sketch[WINDOW] = onward;
                    self.mark_move(sketch[WINDOW - 1], onward, WINDOW + 1, true);
                    self.sketches[usize::from(unit)] = Some((sketch, price));
                }
                Some((sketch, _)) => self.mark_all(&sketch, false),
                None => {}
            }
        }
        self.now += 1;
        for &place in order {
            let (unit, node) = (units[usize::from(place)], nodes[usize::from(place)]);
            if let Some((sketch, price)) = self.sketches[usize::from(unit)] {
                let turn = self.now + usize::from(unit);
                let is_due = match self.first_collision(&sketch) {
                    None => price > 0 && turn.is_multiple_of(4),
                    Some(tick) => tick <= SOON || turn.is_multiple_of(3),
                };
                if !is_due {
                    continue;
                }
                self.mark_all(&sketch, false);
            }
            let (sketch, price) = self.draw(fleet, unit, node)?;
            self.mark_all(&sketch, true);
            self.sketches[usize::from(unit)] = Some((sketch, price));
        }
        Ok(())
    }

    #[inline(always)]
    fn slot(&self, node: Node, tick: usize) -> Slot {
        self.slots[node as usize][(self.now + tick) % RING]
    }

    #[inline(always)]
    fn mark_move(&mut self, from: Node, to: Node, tick: usize, is_added: bool) {
        let slot = &mut self.slots[to as usize][(self.now + tick) % RING];
        slot.count = if is_added {
            slot.count + 1
        } else {
            slot.count - 1
        };
        slot.came_from ^= from as u16;
    }

    #[inline(always)]
    fn mark(&mut self, sketch: &Sketch, tick: usize, is_added: bool) {
        self.mark_move(sketch[tick - 1], sketch[tick], tick, is_added);
    }

    fn mark_all(&mut self, sketch: &Sketch, is_added: bool) {
        (1..=WINDOW).for_each(|tick| self.mark(sketch, tick, is_added));
    }

    /// Whether some one sketch makes the opposite move, which ends at `tick`.
    #[inline(always)]
    fn is_swap(&self, from: Node, to: Node, tick: usize) -> bool {
        let slot = self.slot(from, tick);
        (slot.count == 1) & (slot.came_from == to as u16) & (from != to)
    }

    /// For a sketch that is marked.
    fn first_collision(&self, sketch: &Sketch) -> Option<usize> {
        (1..=WINDOW).find(|&tick| {
            self.slot(sketch[tick], tick).count > 1
                || self.is_swap(sketch[tick - 1], sketch[tick], tick)
        })
    }

    #[inline(always)]
    fn price(&self, from: Node, Move { to, delay }: Move, tick: usize) -> u32 {
        let met = u32::from(self.slot(to, tick).count) + u32::from(self.is_swap(from, to, tick));
        delay + COLLISION * u32::from(met > 0) + FOR_EACH_UNIT * met.min(8)
    }

    /// Of the moves that have no delay.
    fn cheapest_move(
        &mut self,
        fleet: &mut Fleet,
        unit: UnitId,
        from: Node,
        tick: usize,
    ) -> Result<Node> {
        self.moves.clear();
        fleet.list_moves(unit, from, &mut self.moves)?;
        let cheapest = self
            .moves
            .iter()
            .min_by_key(|&&option| (option.delay, self.price(from, option, tick)));
        Ok(cheapest.expect("it can wait").to)
    }

    /// The cheapest sketch, by A* through space and time. A delay is already what a move adds to the estimate.
    fn draw(&mut self, fleet: &mut Fleet, unit: UnitId, start: Node) -> Result<(Sketch, u32)> {
        let for_leaving = (self.settled[usize::from(unit)] * WAIT).min(LONGEST_DELAY);
        self.searches += 1;
        self.states.clear();
        self.queue.iter_mut().for_each(Vec::clear);
        self.push(
            State {
                node: start,
                tick: 0,
                parent: 0,
            },
            0,
        );
        let (mut price, mut expanded) = (0, 0);
        let last = loop {
            let Some(index) = self.queue[price as usize].pop() else {
                price += 1;
                continue;
            };
            let State { node, tick, .. } = self.states[index as usize];
            if tick as usize == WINDOW {
                break index;
            }
            let slot = &mut self.slots[node as usize][(self.now + tick as usize) % RING];
            if std::mem::replace(&mut slot.search, self.searches) == self.searches {
                continue;
            }
            expanded += 1;
            self.moves.clear();
            fleet.list_moves(unit, node, &mut self.moves)?;
            // Ties fall one way for some units, and the other way for the rest.
            if (u32::from(unit) ^ self.searches >> 3) % 2 == 1 {
                self.moves.reverse();
            }
            for place in 0..self.moves.len() {
                let (option, next_tick) = (self.moves[place], tick as usize + 1);
                if option.delay <= LONGEST_DELAY
                    && self.slot(option.to, next_tick).search != self.searches
                {
                    let state = State {
                        node: option.to,
                        tick: tick + 1,
                        parent: index,
                    };
                    let extra = for_leaving * u32::from(node == start && option.to != start);
                    self.push(state, price + extra + self.price(node, option, next_tick));
                }
            }
        };
        fleet.work.spend(WORK_FOR_A_STATE * expanded)?;
        let (mut sketch, mut state) = ([start; WINDOW + 1], self.states[last as usize]);
        while state.tick > 0 {
            sketch[state.tick as usize] = state.node;
            state = self.states[state.parent as usize];
        }
        Ok((sketch, price))
    }

    #[inline(always)]
    fn push(&mut self, state: State, price: u32) {
        if self.queue.len() <= price as usize {
            self.queue.resize_with(price as usize + 1, Vec::new);
        }
        self.queue[price as usize].push(self.states.len() as u32);
        self.states.push(state);
    }
}
