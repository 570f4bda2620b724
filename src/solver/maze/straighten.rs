//! Removes turns from a route without changing its cost.

use super::graph::Network;
use crate::solver::Cell;
use crate::solver::grid::{Leg, Route};

/// Wherever a route goes one way, another, then the first way again, moves the middle leg to one
/// end if the way is open. The same steps in another order cost the same, among cells that do.
pub(super) fn straighten(route: &Route, network: Network) -> Route {
    let (maze, steps) = (network.maze, network.steps());
    let forward = |from: Cell, leg: Leg| from.advance(leg.direction, leg.steps as usize);
    let can_swap = |from: Cell, [one, other]: [Leg; 2]| {
        let cells = |[first, second]: [Leg; 2]| {
            first
                .cells_from(from)
                .chain(second.cells_from(forward(from, first)))
        };
        let costs_the_same = || {
            let mut costs = cells([one, other])
                .chain(cells([other, one]))
                .map(|cell| maze.cost_at(cell));
            let first = costs.next();
            costs.all(|cost| Some(cost) == first)
        };
        steps.allows(from, other)
            && steps.allows(forward(from, other), one)
            && (maze.terrain.is_uniform() || costs_the_same())
    };

    let mut straight = Route::with_room(route.start(), route.corner_count());
    let mut links = route.link_steps();
    for section in route.sections() {
        let mut end = section.start;
        for &leg in &section.legs {
            straight.extend(leg.direction, leg.steps);
            end = forward(end, leg);
            while let [.., first, middle, last] = *straight.legs() {
                let middle_start = forward(forward(end, last.reversed()), middle.reversed());
                let first_start = forward(middle_start, first.reversed());
                // Most turns are around a wall. One branch for all three tests is seldom mispredicted.
                let starts_open = maze.open.get(middle_start.step(last.direction))
                    | maze.open.get(first_start.step(middle.direction));
                if !((first.direction == last.direction) & starts_open) {
                    break;
                }
                let reordered = if can_swap(middle_start, [middle, last]) {
                    [first, last, middle]
                } else if can_swap(first_start, [first, middle]) {
                    [middle, first, last]
                } else {
                    break;
                };
                straight.drop_last_legs(reordered.len());
                for leg in reordered {
                    straight.extend(leg.direction, leg.steps);
                }
            }
        }
        if let Some((length, to)) = links.next() {
            straight.take_link(to, length);
        }
    }
    straight.costing(route.cost())
}
