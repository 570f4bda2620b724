//! Two units that meet in a corridor, and must trade places (Okumura, IJCAI 2023).
//!
//! Pushing would only shut the other in. So the unit backs away, and the other follows it, until there is room to pass.

use std::cmp::Reverse;

use super::fleet::{Fleet, UnitId};
use super::pibt::{Choice, Tick};
use super::roads::Node;
use crate::solver::{Result, Work};

/// If the unit should back away, it reorders its `choices`, and returns the one that should follow.
pub(super) fn back_away(
    fleet: &mut Fleet,
    tick: &Tick,
    unit: UnitId,
    choices: &mut [Choice],
) -> Result<Option<UnitId>> {
    let partner = partner(fleet, tick, unit, choices[0].to)?;
    if partner.is_some() {
        choices.sort_unstable_by_key(|choice| (Reverse(choice.delay), choice.tie_break));
    }
    Ok(partner)
}

fn partner(fleet: &mut Fleet, tick: &Tick, unit: UnitId, ahead: Node) -> Result<Option<UnitId>> {
    let (roads, here) = (fleet.roads, tick.node_of(unit));
    if ahead == here || matches!(beyond(fleet, tick, here, ahead), Beyond::Room) {
        return Ok(None);
    }
    if let Some(other) = tick
        .occupant(ahead)
        .filter(|&other| tick.next_of(other).is_none())
        && roads.neighbours(ahead).any(|node| node == here)
        && must_pass(fleet, tick, [unit, other], [here, ahead])?
    {
        return Ok(has_room_behind(fleet, tick, here, ahead)?.then_some(other));
    }
    // It would go on into the corridor, and shut out a unit that is behind it and must go further.
    for behind in roads.neighbours(here).filter(|&node| node != ahead) {
        if let Some(other) = tick.occupant(behind)
            && fleet.is_closer(other, behind, here)?
            && must_pass(fleet, tick, [other, unit], [here, ahead])?
        {
            return Ok(has_room_behind(fleet, tick, here, ahead)?.then_some(other));
        }
    }
    Ok(None)
}

/// What a unit finds at a node, apart from the way that it came.
enum Beyond {
    DeadEnd,
    Corridor(Node),
    Room,
}

/// A niche that a unit has settled in is no way on.
#[inline]
fn beyond(fleet: &Fleet, tick: &Tick, came_from: Node, node: Node) -> Beyond {
    if fleet.roads.has_room_at(node) {
        return Beyond::Room;
    }
    let is_settled_niche = |node: Node| {
        tick.occupant(node)
            .is_some_and(|unit| fleet.goal(unit) == Some(node))
            && fleet.roads.neighbours(node).nth(1).is_none()
    };
    let mut ways = fleet
        .roads
        .neighbours(node)
        .filter(|&next| next != came_from && !is_settled_niche(next));
    match ways.next() {
        None => Beyond::DeadEnd,
        Some(only) if ways.all(|other| other == only) => Beyond::Corridor(only),
        Some(_) => Beyond::Room,
    }
}

/// Whether the first unit, if it pushed the second along, would find no room before it blocked that one's way back.
fn must_pass(
    fleet: &mut Fleet,
    tick: &Tick,
    [pusher, pushed]: [UnitId; 2],
    [mut back, mut front]: [Node; 2],
) -> Result<bool> {
    let mut is_dead_end = false;
    while !is_dead_end && fleet.is_closer(pusher, back, front)? {
        fleet.work.spend(Work(30))?;
        match beyond(fleet, tick, back, front) {
            Beyond::Room => return Ok(false),
            Beyond::DeadEnd => is_dead_end = true,
            Beyond::Corridor(next) => (back, front) = (front, next),
        }
    }
    Ok(match fleet.goal(pushed) {
        None => is_dead_end,
        Some(_) => {
            (is_dead_end || fleet.goal(pusher) == Some(back))
                && fleet.is_closer(pushed, front, back)?
        }
    })
}

fn has_room_behind(fleet: &Fleet, tick: &Tick, here: Node, ahead: Node) -> Result<bool> {
    let (mut came_from, mut node) = (ahead, here);
    // A corridor may be a loop.
    for _ in 0..fleet.roads.node_count() {
        fleet.work.spend(Work(10))?;
        match beyond(fleet, tick, came_from, node) {
            Beyond::Room => return Ok(true),
            Beyond::Corridor(next) if next != ahead => (came_from, node) = (node, next),
            _ => break,
        }
    }
    Ok(false)
}
