//! From a query to its plan.

use std::collections::BTreeMap;

use super::fleet::{Fleet, Path, UnitId};
use super::improve::Improver;
use super::memory::{Memory, too_large};
use super::pibt::Pibt;
use super::plan::{Incomplete, TrafficPlan, UnitPlan};
use super::query::TrafficQuery;
use super::roads::{Node, Roads};
use super::{horizon, lacam};
use crate::solver::grid::{LINK, Regions, STAY};
use crate::solver::maze::graph::Network;
use crate::solver::maze::reach;
use crate::solver::{Cell, Effort, ErrorKind, Result, Work, WorkLimit};

/// What an effort may spend on searches that bring no more units to their goals, and on improving the plan.
fn budgets(effort: Effort) -> (Work, Work) {
    match effort {
        Effort::Quick => (Work(300_000_000), Work::NONE),
        Effort::Normal => (Work(800_000_000), Work(900_000_000)),
        Effort::Thorough => (Work(4_000_000_000), Work(7_000_000_000)),
    }
}

/// What any effort may spend on sparing moves to units that have no goal.
const WORK_FOR_BYSTANDERS: Work = Work(50_000_000);

pub(in crate::solver::maze) fn plan(
    network: Network,
    query: &TrafficQuery,
    work: &WorkLimit,
) -> Result<TrafficPlan> {
    query.check(network.maze)?;
    let memory = Memory::new(query.most_bytes(network));
    let roads = Roads::new(network, &memory, work)?;
    let mut regions = reach::regions(network, work)?;
    let mut fleet = Fleet::new(query, network, &roads, &regions, &memory, work)?;

    if let Some(ticks) = query.horizon {
        let plans = horizon::plan(&mut fleet, ticks, query.seed)?;
        let of_unit = |(unit, (path, arrival)): (UnitId, (Path, _))| UnitPlan {
            priority: fleet.goal(unit).map_or(0, |_| {
                fleet.member(unit).priority.saturating_add(ticks as i32)
            }),
            ..unit_plan(&fleet, unit, &path, arrival)
        };
        let units = fleet.units().zip(plans).map(of_unit).collect();
        return Ok(TrafficPlan {
            ticks,
            incomplete: None,
            units,
        });
    }

    let groups = groups(&fleet, &mut regions);
    let mut pibt = Pibt::new(&fleet, query.seed);
    let (patience, mut for_improving) = budgets(query.effort);
    // With twice the steps from each cell, the same work takes about twice as long.
    if network.steps().has_diagonals() {
        for_improving = for_improving / 2;
    }
    let (mut paths, is_impossible) = first_plan(&mut fleet, &mut pibt, &groups, patience)?;
    match improve(&mut fleet, &mut pibt, &groups, &mut paths, for_improving) {
        // The tables have grown too large, but the plan so far stands.
        Err(error) if error.kind() == ErrorKind::LimitExceeded => {}
        outcome => outcome?,
    }

    let of_unit = |(unit, path): (UnitId, Path)| {
        let has_arrived = fleet.goal(unit) == path.last().copied();
        unit_plan(&fleet, unit, &path, has_arrived.then_some(path.len() - 1))
    };
    let units: Vec<UnitPlan> = fleet.units().zip(paths).map(of_unit).collect();
    let is_short =
        |(unit, plan): (UnitId, &UnitPlan)| fleet.goal(unit).is_some() && plan.arrival.is_none();
    let reason = if is_impossible {
        Incomplete::Impossible
    } else {
        Incomplete::OutOfEffort
    };
    Ok(TrafficPlan {
        ticks: units
            .iter()
            .map(|unit| unit.directions.len())
            .max()
            .unwrap_or(0),
        incomplete: fleet.units().zip(&units).any(is_short).then_some(reason),
        units,
    })
}

/// Units of different groups can never meet. The smallest comes first.
fn groups(fleet: &Fleet, regions: &mut Regions) -> Vec<Vec<UnitId>> {
    let (roads, maze) = (fleet.roads, fleet.roads.graph.maze);
    // A link along a square's diagonal may cross a move in another region.
    let links = roads.graph.links.iter().flat_map(|links| &links.given);
    let crossed = links.filter_map(|link| {
        Some((
            link.from,
            roads.crossing(roads.node(link.from), roads.node(link.to))?,
        ))
    });
    let pairs = crossed.flat_map(|(from, ends)| ends.map(|end| (from, roads.cell(end))));
    let pairs: Vec<(Cell, Cell)> = pairs
        .filter(|&(from, end)| maze.is_open(from) && maze.is_open(end))
        .collect();
    regions.merge(&pairs);

    let mut by_region: BTreeMap<u32, Vec<UnitId>> = BTreeMap::new();
    for unit in fleet.units() {
        by_region
            .entry(regions.of(roads.cell(fleet.member(unit).start)))
            .or_default()
            .push(unit);
    }
    let mut groups: Vec<_> = by_region.into_values().collect();
    groups.sort_by_key(Vec::len);
    groups
}

/// Also returns whether some group has been proved to have no complete plan.
fn first_plan(
    fleet: &mut Fleet,
    pibt: &mut Pibt,
    groups: &[Vec<UnitId>],
    mut patience: Work,
) -> Result<(Vec<Path>, bool)> {
    let (mut paths, mut is_impossible) = (vec![Path::new(); fleet.members.len()], false);
    for (done, group) in groups.iter().enumerate() {
        let (least_work, least_bytes) = lacam::least_needs(fleet, group);
        if least_bytes > fleet.memory.left() {
            return Err(too_large());
        }
        let (share, began) = (patience / (groups.len() - done).min(2), fleet.work.spent());
        let deadline = began + least_work * 8 + share * 2;
        let found = lacam::search(fleet, pibt, group, None, least_work * 2 + share, deadline)?;
        patience = patience - (fleet.work.spent() - began - least_work).min(share);
        is_impossible |= found.incomplete == Some(Incomplete::Impossible);
        for (&unit, path) in group.iter().zip(found.paths) {
            fleet.memory.take(size_of_val(&path[..]))?;
            paths[usize::from(unit)] = path;
        }
    }
    Ok((paths, is_impossible))
}

fn improve(
    fleet: &mut Fleet,
    pibt: &mut Pibt,
    groups: &[Vec<UnitId>],
    paths: &mut [Path],
    budget: Work,
) -> Result<()> {
    let has_bystanders = fleet.units().any(|unit| fleet.goal(unit).is_none());
    if budget == Work::NONE && !has_bystanders {
        return Ok(());
    }
    let (work, units) = (fleet.work, fleet.members.len());
    let (deadline, mut units_left) = (work.spent() + budget, units);
    let mut improver = Improver::new(fleet, pibt, paths)?;
    for group in groups {
        if work.spent() < deadline {
            improver.improve(group, (deadline - work.spent()) / units_left * group.len())?;
        }
        improver.calm_bystanders(group, WORK_FOR_BYSTANDERS / units * group.len())?;
        units_left -= group.len();
    }
    Ok(())
}

fn unit_plan(fleet: &Fleet, unit: UnitId, path: &[Node], arrival: Option<usize>) -> UnitPlan {
    let (roads, mut links) = (fleet.roads, Vec::new());
    let symbol = |&[from, to]: &[Node; 2]| match (from != to).then(|| roads.direction(from, to)) {
        None => STAY,
        Some(Some(direction)) => direction.keypad_digit(),
        Some(None) => {
            links.push((roads.cell(from), roads.cell(to)));
            LINK
        }
    };
    let mut directions: String = path.array_windows().map(symbol).collect();
    directions.truncate(directions.trim_end_matches(STAY).len());
    UnitPlan {
        start: roads.cell(path[0]),
        directions,
        links,
        arrival,
        obstacle: fleet.member(unit).obstacle,
        priority: 0,
    }
}
