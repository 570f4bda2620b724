//! Removes turns from a route without changing its cost.

use super::steps::PlainGround;
use crate::solver::Cell;
use crate::solver::grid::{Leg, Route};

/// Wherever a route goes one way, another, then the first way again, moves the middle leg to one
/// end if the way is open. The same steps in another order cost the same.
pub(super) fn straighten(route: &Route, ground: PlainGround) -> Route {
    let (open, moves) = (&ground.maze().open, ground.moves());
    let is_clear = |from: Cell, legs: [Leg; 2]| moves.allows_legs(open, from, &legs);
    let back = |from: Cell, leg: Leg| from.advance(leg.direction.reverse(), leg.steps as usize);

    let mut straight = Route::starting_at(route.start());
    let mut end = route.start();
    for leg in route.legs() {
        straight.extend(leg.direction, leg.steps);
        end = end.advance(leg.direction, leg.steps as usize);
        while let [.., first, middle, last] = *straight.legs()
            && first.direction == last.direction
        {
            let middle_start = back(back(end, last), middle);
            let reordered = if is_clear(middle_start, [last, middle]) {
                [first, last, middle]
            } else if is_clear(back(middle_start, first), [middle, first]) {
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
    straight
}
