//! A climb over its heights.

use super::drawing::Drawing;
use super::sheet::{EARTH_SHADES, Mark, counted};
use crate::solver::grid::Route;
use crate::solver::maze::Heights;

pub(crate) fn climb(heights: &Heights, route: &Route, cost: u64) -> String {
    let mut drawing = Drawing::new(heights.size);
    let (lowest, highest) = heights.extremes();
    let top_shade = EARTH_SHADES.len() - 1;
    let shade = |cell| {
        (heights.values[heights.size.index(cell)] - lowest) as usize * top_shade
            / (highest - lowest).max(1) as usize
    };
    for (index, colour) in EARTH_SHADES.into_iter().enumerate() {
        drawing.fill(colour, |cell| shade(cell) == index);
    }
    drawing
        .key
        .push((Mark::Area(EARTH_SHADES[0]), format!("height {lowest}")));
    if highest > lowest {
        drawing.key.push((
            Mark::Area(EARTH_SHADES[top_shade]),
            format!("height {highest}"),
        ));
    }
    drawing.route_with_ends(Some(route), route.start(), Some(route.end()));
    drawing.finish(format!(
        "A climb of {cost} in {}",
        counted(route.steps(), "step")
    ))
}
