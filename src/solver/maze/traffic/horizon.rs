//! A plan for only the next few ticks. The unit that has waited longest goes first, so each gets its turn.

use std::cmp::Reverse;

use super::fleet::{Fleet, Path, UnitId};
use super::pibt::Pibt;
use super::pockets::Pockets;
use super::roads::Node;
use crate::solver::Result;

/// Returns each unit's path, and the tick at which it first reaches its goal. It has none after that.
pub(super) fn plan(
    fleet: &mut Fleet,
    ticks: usize,
    seed: u64,
) -> Result<Vec<(Path, Option<usize>)>> {
    let units: Vec<UnitId> = fleet.units().collect();
    let mut nodes: Vec<Node> = fleet.members.iter().map(|member| member.start).collect();
    fleet
        .memory
        .take(units.len() * (ticks + 1) * size_of::<Node>())?;
    // Priorities rise from call to call, so a caller that keeps one seed still gets new tie breaks.
    let priorities = fleet.members.iter().map(|member| member.priority as u64);
    let mut pibt = Pibt::new(fleet, priorities.fold(seed, u64::wrapping_add));
    let mut pockets = Pockets::new(fleet, &nodes)?;
    let mut order = units.clone();
    order.sort_by_key(|&unit| (Reverse(fleet.member(unit).priority), fleet.goal(unit)));

    let mut plans: Vec<_> = units
        .iter()
        .map(|_| (Vec::with_capacity(ticks + 1), None))
        .collect();
    for tick in 0..=ticks {
        for ((&unit, &node), (path, arrival)) in units.iter().zip(&nodes).zip(&mut plans) {
            path.push(node);
            if fleet.goal(unit) == Some(node) {
                *arrival = Some(tick);
                fleet.set_goal(unit, None);
            }
        }
        if tick == ticks {
            break;
        }
        order.sort_by_key(|&unit| fleet.goal(unit).is_none());
        pibt.begin(&units, &nodes);
        for &unit in &order {
            pockets.decide(fleet, &mut pibt, unit)?;
        }
        let next = pibt.end(&units);
        pockets.follow(&nodes, &next);
        nodes = next;
    }
    Ok(plans)
}
