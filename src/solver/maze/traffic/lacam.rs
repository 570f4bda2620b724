//! The search for a plan: LaCAM (Okumura, AAAI 2023).
//!
//! It is a depth-first search over configurations, each of which has a node for every unit. PIBT gives a
//! configuration's first successor, which nearly always leads on. Each later visit pins the moves of more units before it asks
//! PIBT again, until every successor has been tried. So a search that runs out of configurations has proved that there is
//! no plan.

use std::cmp::Reverse;
use std::collections::HashMap;

use rand::RngExt;

use super::distances::{Move, WAIT};
use super::fleet::{Fleet, Path, UnitId};
use super::guidance::Guidance;
use super::pibt::{Choice, Pibt, Policy, Tick};
use super::plan::Incomplete;
use super::roads::{Node, Roads};
use super::swaps::back_away;
use crate::solver::{Result, Work};

/// After a step back to a known configuration, it starts afresh once in so many times.
const REVISITS_FOR_A_RESTART: u32 = 1000;
/// Storing a configuration, and for each of its units.
const WORK_FOR_A_TICK: Work = Work(300);
const WORK_FOR_A_UNIT: Work = Work(15);

/// The best that a search has found.
pub(super) struct Found {
    /// For each of its units.
    pub paths: Vec<Path>,
    pub incomplete: Option<Incomplete>,
}

struct Configuration {
    /// For each of the search's units.
    nodes: Box<[Node]>,
    /// Their places among those, with the longest waiting first.
    order: Box<[u16]>,
    parent: Option<u32>,
    /// An earlier configuration with the same hash.
    namesake: Option<u32>,
    /// Its next try pins so many units. The number says which move each gets, with a digit for each.
    pinned: u16,
    combination: u64,
}

impl Configuration {
    fn bytes(units: usize) -> usize {
        2 * size_of::<Self>() + 64 + units * (size_of::<Node>() + size_of::<u16>())
    }
}

struct Search<'s> {
    units: &'s [UnitId],
    pibt: &'s mut Pibt,
    guidance: Option<&'s mut Guidance>,
    configurations: Vec<Configuration>,
    /// The latest configuration with each hash.
    by_hash: HashMap<u64, u32>,
    moves: Vec<Move>,
}

/// Plans `units`, which no other can meet. It gives up once it has spent `patience` and brought no more to their goals, or
/// at `deadline`.
pub(super) fn search(
    fleet: &mut Fleet,
    pibt: &mut Pibt,
    units: &[UnitId],
    guidance: Option<&mut Guidance>,
    patience: Work,
    deadline: Work,
) -> Result<Found> {
    let mut search = Search {
        units,
        pibt,
        guidance,
        configurations: Vec::new(),
        by_hash: HashMap::new(),
        moves: Vec::new(),
    };
    let (best, incomplete) = search.run(fleet, patience, deadline)?;
    let paths = search.paths_to(best);
    fleet
        .memory
        .give_back(search.configurations.len() * Configuration::bytes(units.len()));
    Ok(Found { paths, incomplete })
}

/// What a search takes if it meets no trouble.
pub(super) fn least_needs(fleet: &Fleet, units: &[UnitId]) -> (Work, usize) {
    let graph = &fleet.roads.graph;
    let longest = units
        .iter()
        .map(|&unit| fleet.member(unit).distance / u64::from(WAIT))
        .max()
        .unwrap_or(0) as usize;
    let most_ticks = longest.min(fleet.roads.node_count());
    let costliest_step = 2.0 * graph.maze.terrain.costliest() / graph.maze.terrain.cheapest();
    let fewest_ticks = match graph.links {
        None if graph.maze.terrain.is_uniform() && !graph.moves.has_long_diagonals() => longest,
        None => (longest as f64 / costliest_step) as usize,
        Some(_) => 0,
    };
    let for_a_tick = WORK_FOR_A_TICK + Work(400) * units.len();
    (
        for_a_tick * most_ticks,
        Configuration::bytes(units.len()) * fewest_ticks,
    )
}

impl Search<'_> {
    /// Returns the first configuration with the most units at their goals.
    fn run(
        &mut self,
        fleet: &mut Fleet,
        patience: Work,
        deadline: Work,
    ) -> Result<(u32, Option<Incomplete>)> {
        let member = |place: u16| fleet.member(self.units[usize::from(place)]);
        let mut order: Vec<u16> = (0..self.units.len() as u16).collect();
        order.sort_by_key(|&place| {
            (
                Reverse(member(place).distance > 0),
                Reverse(member(place).priority),
                Reverse(member(place).distance),
            )
        });
        let starts: Vec<Node> = self
            .units
            .iter()
            .map(|&unit| fleet.member(unit).start)
            .collect();
        fleet.memory.take(Configuration::bytes(self.units.len()))?;
        let (mut best, mut fewest_left) = self.add(fleet, starts, None, &order);
        let (mut stack, mut give_up_at) = (vec![best], fleet.work.spent() + patience);

        while fewest_left > 0 {
            let Some(&current) = stack.last() else {
                return Ok((best, Some(Incomplete::Impossible)));
            };
            if fleet.work.spent() > give_up_at.min(deadline) {
                return Ok((best, Some(Incomplete::OutOfEffort)));
            }
            if usize::from(self.configurations[current as usize].pinned) > self.units.len() {
                stack.pop();
                continue;
            }
            let Some(nodes) = self.successor(fleet, current)? else {
                continue;
            };
            if let Some(known) = self.find(&nodes) {
                let restarts = self.pibt.random.random_ratio(1, REVISITS_FOR_A_RESTART);
                stack.push(if restarts { 0 } else { known });
                continue;
            }
            if !fleet
                .memory
                .try_to_take(Configuration::bytes(self.units.len()))
            {
                return Ok((best, Some(Incomplete::OutOfEffort)));
            }
            order.copy_from_slice(&self.configurations[current as usize].order);
            let (added, left) = self.add(fleet, nodes, Some(current), &order);
            stack.push(added);
            if left < fewest_left {
                (best, fewest_left, give_up_at) = (added, left, fleet.work.spent() + patience);
            }
        }
        Ok((best, None))
    }

    fn find(&self, nodes: &[Node]) -> Option<u32> {
        let latest = self.by_hash.get(&hash_of(nodes)).copied();
        let mut namesakes = std::iter::successors(latest, |&index| {
            self.configurations[index as usize].namesake
        });
        namesakes.find(|&index| *self.configurations[index as usize].nodes == *nodes)
    }

    /// Units that are content go to the back of the order. Returns its index, and how many are not.
    fn add(
        &mut self,
        fleet: &Fleet,
        nodes: Vec<Node>,
        parent: Option<u32>,
        earlier_order: &[u16],
    ) -> (u32, usize) {
        let is_content = |&place: &u16| {
            fleet.is_content_at(self.units[usize::from(place)], nodes[usize::from(place)])
        };
        let (content, mut order): (Vec<u16>, Vec<u16>) =
            earlier_order.iter().copied().partition(is_content);
        let (index, left) = (self.configurations.len() as u32, order.len());
        order.extend(content);
        self.configurations.push(Configuration {
            namesake: self.by_hash.insert(hash_of(&nodes), index),
            nodes: nodes.into(),
            order: order.into(),
            parent,
            pinned: 0,
            combination: 0,
        });
        (index, left)
    }

    /// Makes a configuration's next try. `None` if its pinned moves collide.
    fn successor(&mut self, fleet: &mut Fleet, index: u32) -> Result<Option<Vec<Node>>> {
        fleet
            .work
            .spend(WORK_FOR_A_TICK + WORK_FOR_A_UNIT * self.units.len())?;
        let configuration = &mut self.configurations[index as usize];
        let mut order = configuration
            .order
            .iter()
            .map(|&place| self.units[usize::from(place)]);
        let mut guidance = self
            .guidance
            .as_deref_mut()
            .filter(|guidance| configuration.pinned == 0 && fleet.work.spent() < guidance.deadline);
        if let Some(guidance) = &mut guidance {
            guidance.update(
                fleet,
                self.units,
                &configuration.nodes,
                &configuration.order,
            )?;
        }
        self.pibt.begin(self.units, &configuration.nodes);

        let (mut is_sound, mut digits, mut is_last) = (true, configuration.combination, true);
        for unit in order.by_ref().take(configuration.pinned.into()) {
            self.moves.clear();
            fleet.list_moves(unit, self.pibt.tick.node_of(unit), &mut self.moves)?;
            let count = self.moves.len() as u64;
            is_last &= digits % count == count - 1;
            // Each configuration starts its count at another move.
            let chosen = (digits + u64::from(index) * 7 + u64::from(unit)) % count;
            is_sound &= self
                .pibt
                .pin(fleet.roads, unit, self.moves[chosen as usize].to);
            digits /= count;
        }
        (configuration.pinned, configuration.combination) = match is_last {
            true => (configuration.pinned + 1, 0),
            false => (configuration.pinned, configuration.combination + 1),
        };
        let mut policy = Preferences(guidance.as_deref());
        while is_sound && let Some(unit) = order.next() {
            is_sound = self.pibt.decide(fleet, unit, &mut policy)?;
        }
        Ok(Some(self.pibt.end(self.units)).filter(|_| is_sound))
    }

    fn paths_to(&self, last: u32) -> Vec<Path> {
        let indices = std::iter::successors(Some(last), |&index| {
            self.configurations[index as usize].parent
        });
        let mut ticks: Vec<&[Node]> = indices
            .map(|index| &*self.configurations[index as usize].nodes)
            .collect();
        ticks.reverse();
        let mut lengths = vec![1; self.units.len()];
        for (tick, [before, after]) in ticks.array_windows().enumerate() {
            for (length, (before, after)) in lengths.iter_mut().zip(before.iter().zip(*after)) {
                *length = if before == after { *length } else { tick + 2 };
            }
        }
        let path = |(place, length): (usize, usize)| {
            ticks[..length].iter().map(|nodes| nodes[place]).collect()
        };
        lengths.into_iter().enumerate().map(path).collect()
    }
}

/// A sum, so that it can be worked out by the vector.
fn hash_of(nodes: &[Node]) -> u64 {
    let mixed = |(&node, place): (&Node, u32)| {
        u64::from(node.wrapping_add(place.wrapping_mul(0x9e37_79b9))).pow(2)
    };
    nodes.iter().zip(1..).map(mixed).fold(0, u64::wrapping_add)
}

struct Preferences<'g>(Option<&'g Guidance>);

impl Policy for Preferences<'_> {
    #[inline]
    fn lets_stay(&self, roads: &Roads, unit: UnitId, node: Node) -> bool {
        self.0.is_none_or(|guidance| {
            guidance
                .next_of(roads, unit)
                .is_none_or(|next| next == node)
        })
    }

    #[inline]
    fn adjust(
        &mut self,
        fleet: &mut Fleet,
        tick: &Tick,
        unit: UnitId,
        choices: &mut Vec<Choice>,
    ) -> Result<Option<UnitId>> {
        let follower = back_away(fleet, tick, unit, choices)?;
        if let Some(guidance) = self.0.filter(|_| follower.is_none())
            && let Some(next) = guidance.next_of(fleet.roads, unit)
            && let Some(place) = choices.iter().position(|choice| choice.to == next)
        {
            choices[..=place].rotate_right(1);
        }
        Ok(follower)
    }
}
