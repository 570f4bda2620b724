//! Making a plan better, within a budget of work.
//!
//! It first searches again with guidance. The better plan then goes through a large neighbourhood search (Li, Chen, Harabor,
//! Stuckey and Koenig, IJCAI 2021), which replans a delayed unit together with a few that are in its way.

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use super::distances::{Move, WAIT};
use super::fleet::{Fleet, Path, UnitId};
use super::guidance::Guidance;
use super::lacam;
use super::pibt::Pibt;
use super::reservations::Reservations;
use super::roads::Node;
use super::sipp::Sipp;
use crate::solver::{Result, Work};

/// The delay of a unit that does not arrive.
const STRANDED: u32 = 1 << 28;
/// A unit of the highest priority counts for so many more of the lowest.
const MORE_WEIGHT: usize = 3;
const MOST_IN_A_NEIGHBOURHOOD: u32 = 6;
/// It stops early after so many tries in vain, and so many more for each unit.
const TRIES_IN_VAIN: usize = 300;
const TRIES_FOR_A_UNIT: usize = 60;
/// Adding a path to the reservations and taking it out again, for each of its ticks.
const WORK_FOR_A_TICK: Work = Work(70);

pub(super) struct Improver<'i, 'f> {
    fleet: &'i mut Fleet<'f>,
    pibt: &'i mut Pibt,
    /// These three are by unit. The paths never collide, even after an error.
    paths: &'i mut [Path],
    delays: Vec<u32>,
    weights: Vec<u64>,
    reservations: Reservations,
    sipp: Sipp,
    moves: Vec<Move>,
}

impl<'i, 'f> Improver<'i, 'f> {
    pub fn new(
        fleet: &'i mut Fleet<'f>,
        pibt: &'i mut Pibt,
        paths: &'i mut [Path],
    ) -> Result<Self> {
        let mut priorities: Vec<i32> = fleet.members.iter().map(|member| member.priority).collect();
        priorities.sort_unstable();
        priorities.dedup();
        let weight = |unit| {
            let rank = priorities.partition_point(|&other| other < fleet.member(unit).priority);
            1 + (MORE_WEIGHT * rank / (priorities.len() - 1).max(1)) as u64
        };
        let mut improver = Self {
            weights: fleet.units().map(weight).collect(),
            delays: Vec::new(),
            reservations: Reservations::new(fleet.roads),
            sipp: Sipp::default(),
            moves: Vec::new(),
            fleet,
            pibt,
            paths,
        };
        for unit in improver.fleet.units() {
            let delay = delay_of(
                improver.fleet,
                unit,
                &improver.paths[usize::from(unit)],
                &mut improver.moves,
            )?;
            improver.delays.push(delay);
        }
        Ok(improver)
    }

    /// Spends about `budget` on a `group` of units that no other can meet.
    pub fn improve(&mut self, group: &[UnitId], budget: Work) -> Result<()> {
        let began = self.fleet.work.spent();
        if self.total_of(group) > 0 && self.has_room_for(group) {
            self.plan_with_guidance(group, began + budget)?;
            self.search_neighbourhoods(group, began + budget)?;
        }
        Ok(())
    }

    /// Spares each unit with no goal the moves that it need not make.
    pub fn calm_bystanders(&mut self, group: &[UnitId], budget: Work) -> Result<()> {
        let has_moved =
            |&unit: &UnitId| self.fleet.goal(unit).is_none() && self.delays[usize::from(unit)] > 0;
        let bystanders: Vec<UnitId> = group.iter().copied().filter(has_moved).collect();
        if bystanders.is_empty() || !self.has_room_for(group) {
            return Ok(());
        }
        let deadline = self.fleet.work.spent() + budget;
        self.reserve(group)?;
        for unit in bystanders {
            if self.fleet.work.spent() < deadline {
                self.replan(&[unit])?;
            }
        }
        self.release(group);
        Ok(())
    }

    fn has_room_for(&self, group: &[UnitId]) -> bool {
        let ticks = group
            .iter()
            .map(|&unit| self.paths[usize::from(unit)].len())
            .sum();
        self.reservations.bytes_with(ticks) < self.fleet.memory.left()
    }

    fn total_of(&self, units: &[UnitId]) -> u64 {
        units
            .iter()
            .map(|&unit| self.weighed(unit, self.delays[usize::from(unit)]))
            .sum()
    }

    fn weighed(&self, unit: UnitId, delay: u32) -> u64 {
        self.weights[usize::from(unit)] * u64::from(delay)
    }

    fn reserve(&mut self, units: &[UnitId]) -> Result<()> {
        units.iter().try_for_each(|&unit| {
            let path = &self.paths[usize::from(unit)];
            self.reservations.add(unit, path);
            self.fleet.work.spend(WORK_FOR_A_TICK * path.len())
        })
    }

    fn release(&mut self, units: &[UnitId]) {
        for &unit in units {
            self.reservations.remove(&self.paths[usize::from(unit)]);
        }
    }

    /// Takes new paths for some units, if they are no worse. Returns whether it did.
    fn take_if_no_worse(&mut self, new: Vec<(UnitId, Path, u32)>) -> bool {
        let before: u64 = new.iter().map(|&(unit, ..)| self.total_of(&[unit])).sum();
        let is_no_worse = new
            .iter()
            .map(|&(unit, _, delay)| self.weighed(unit, delay))
            .sum::<u64>()
            <= before;
        for (unit, path, delay) in new.into_iter().filter(|_| is_no_worse) {
            (
                self.paths[usize::from(unit)],
                self.delays[usize::from(unit)],
            ) = (path, delay);
        }
        is_no_worse
    }

    fn some_cheapest_route(&mut self, unit: UnitId, mut at: Node) -> Result<Path> {
        let mut route = Vec::new();
        while !self.fleet.is_content_at(unit, at) {
            self.fleet.work.spend(Work(40))?;
            self.moves.clear();
            self.fleet.list_moves(unit, at, &mut self.moves)?;
            self.moves.retain(|option| option.delay == 0);
            at = self
                .moves
                .choose(&mut self.pibt.random)
                .expect("the goal can be reached")
                .to;
            route.push(at);
        }
        Ok(route)
    }

    fn plan_with_guidance(&mut self, group: &[UnitId], deadline: Work) -> Result<()> {
        let bytes = Guidance::bytes(self.fleet);
        let budget = deadline - self.fleet.work.spent();
        if Work::copying(bytes) > budget / 8 || !self.fleet.memory.try_to_take(bytes) {
            return Ok(());
        }
        self.fleet.work.spend(Work::copying(bytes))?;
        let mut guidance = Guidance::new(self.fleet, deadline - budget / 8);
        let patience = Work(2_000_000) * group.len();
        let found = lacam::search(
            self.fleet,
            self.pibt,
            group,
            Some(&mut guidance),
            patience.min(budget / 4),
            deadline,
        )?;
        self.fleet.memory.give_back(bytes);
        let mut new = Vec::new();
        for (&unit, path) in group.iter().zip(found.paths) {
            let delay = delay_of(self.fleet, unit, &path, &mut self.moves)?;
            new.push((unit, path, delay));
        }
        self.take_if_no_worse(new);
        Ok(())
    }

    fn search_neighbourhoods(&mut self, group: &[UnitId], deadline: Work) -> Result<()> {
        self.reserve(group)?;
        let (mut total, mut in_vain) = (self.total_of(group), 0);
        while total > 0
            && in_vain < TRIES_IN_VAIN + TRIES_FOR_A_UNIT * group.len()
            && self.fleet.work.spent() < deadline
            && self.reservations.bytes_with(0) < self.fleet.memory.left()
        {
            in_vain += 1;
            let drawn =
                [(); 3].map(|()| *group.choose(&mut self.pibt.random).expect("it has a unit"));
            let Some(delayed) = drawn
                .into_iter()
                .max_by_key(|&unit| self.total_of(&[unit]))
                .filter(|&unit| self.total_of(&[unit]) > 0)
            else {
                continue;
            };
            let units = self.neighbourhood(delayed)?;
            let before = self.total_of(&units);
            self.replan(&units)?;
            if self.total_of(&units) < before {
                (total, in_vain) = (total - (before - self.total_of(&units)), 0);
            }
        }
        self.release(group);
        Ok(())
    }

    /// A unit, and some that are in the way of a cheapest route from some point of its path. They are in the order to plan them.
    fn neighbourhood(&mut self, unit: UnitId) -> Result<Vec<UnitId>> {
        let path = &self.paths[usize::from(unit)];
        let from_start = self.pibt.random.random_bool(0.5);
        let first = if from_start {
            0
        } else {
            self.pibt.random.random_range(0..path.len() as u32)
        };
        let mut at = path[first as usize];
        let (mut others, mut tick) = (Vec::new(), first);
        for node in self.some_cheapest_route(unit, at)? {
            tick += 1;
            others.extend(self.reservations.occupant(node, tick));
            let oncoming = self.reservations.occupant(node, tick - 1);
            others.extend(
                oncoming.filter(|&other| self.reservations.occupant(at, tick) == Some(other)),
            );
            at = node;
        }
        let passing = self
            .reservations
            .at(at)
            .iter()
            .filter(|stay| stay.last > tick && stay.unit != UnitId::MAX);
        others.extend(passing.map(|stay| stay.unit));
        others.sort_unstable();
        others.dedup();
        others.retain(|&other| other != unit);
        others.shuffle(&mut self.pibt.random);
        others.truncate(self.pibt.random.random_range(1..MOST_IN_A_NEIGHBOURHOOD) as usize);
        let goes_first = self.pibt.random.random_bool(0.7);
        let place = if goes_first {
            0
        } else {
            self.pibt.random.random_range(0..=others.len() as u32)
        };
        others.insert(place as usize, unit);
        Ok(others)
    }

    /// Plans some units again, in this order. It keeps their paths unless the new ones are no worse.
    fn replan(&mut self, units: &[UnitId]) -> Result<()> {
        self.release(units);
        let (mut spare, mut new) = (self.total_of(units), Vec::new());
        for &unit in units {
            let most_delay =
                (spare / self.weights[usize::from(unit)]).min((STRANDED / 2).into()) as u32;
            let mut found = self
                .sipp
                .plan(self.fleet, &mut self.reservations, unit, most_delay)?;
            if found.is_none() && spare >= self.weighed(unit, STRANDED) {
                found = self.plan_to_stay(unit)?;
            }
            let Some((path, delay)) = found else {
                break;
            };
            self.fleet.work.spend(WORK_FOR_A_TICK * path.len())?;
            spare = spare.saturating_sub(self.weighed(unit, delay));
            self.reservations.add(unit, &path);
            new.push((unit, path, delay));
        }
        new.iter()
            .for_each(|(_, path, _)| self.reservations.remove(path));
        if new.len() == units.len() {
            self.take_if_no_worse(new);
        }
        self.reserve(units)
    }

    /// For a unit that cannot arrive, and only has to keep out of the way.
    fn plan_to_stay(&mut self, unit: UnitId) -> Result<Option<(Path, u32)>> {
        let goal = self.fleet.goal(unit);
        self.fleet.set_goal(unit, None);
        let found = self
            .sipp
            .plan(self.fleet, &mut self.reservations, unit, STRANDED / 2);
        self.fleet.set_goal(unit, goal);
        let Some((path, _)) = found? else {
            return Ok(None);
        };
        // A one-way move may cut it off from its goal, and its table knows nothing of such nodes.
        for &[from, to] in path.array_windows() {
            self.moves.clear();
            self.fleet.list_moves(unit, from, &mut self.moves)?;
            if self.moves.iter().all(|option| option.to != to) {
                return Ok(None);
            }
        }
        let delay = delay_of(self.fleet, unit, &path, &mut self.moves)?;
        Ok(Some((path, delay)))
    }
}

fn delay_of(fleet: &mut Fleet, unit: UnitId, path: &[Node], moves: &mut Vec<Move>) -> Result<u32> {
    fleet.work.spend(Work(25) * path.len())?;
    let steps = || path.array_windows().filter(|[from, to]| from != to);
    if !fleet.is_content_at(unit, path[path.len() - 1]) {
        return Ok(STRANDED + steps().count().min(STRANDED as usize) as u32);
    }
    let waits = fleet
        .goal(unit)
        .map_or(0, |_| path.len() - 1 - steps().count());
    let mut delay = waits as u64 * u64::from(WAIT);
    for &[from, to] in steps() {
        moves.clear();
        fleet.list_moves(unit, from, moves)?;
        let delays = moves
            .iter()
            .filter(|option| option.to == to)
            .map(|option| option.delay);
        delay += u64::from(delays.min().unwrap_or(WAIT));
    }
    Ok(delay.min((STRANDED / 2).into()) as u32)
}
