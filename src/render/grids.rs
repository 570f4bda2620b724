//! Climbs and dungeons.

use super::drawing::Drawing;
use super::sheet::{EARTH_SHADES, GREEN, INK, Mark, ORANGE, ROCK, VERMILION, counted};
use crate::solver::dungeon::{Dungeon, PieceStatus};
use crate::solver::grid::Route;
use crate::solver::maze::Heights;
use crate::solver::{Cancel, Result};

const WATCHED: &str = "#f8d9c4";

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
    drawing.journey(Some(route), route.start(), Some(route.end()));
    drawing.finish(format!(
        "A climb of {cost} in {}",
        counted(route.steps(), "step")
    ))
}

pub(crate) fn dungeon(dungeon: &Dungeon, cancel: &Cancel) -> Result<String> {
    let reach = dungeon.explore(cancel)?;
    let pieces = reach.pieces(cancel)?;
    let walk = reach
        .walk(usize::MAX, cancel)?
        .unwrap_or(Route::starting_at(dungeon.rogue));
    let mut drawing = Drawing::new(dungeon.size());
    drawing.area("wall", ROCK, |cell| {
        !dungeon.open.get(cell) && !dungeon.monsters.get(cell)
    });
    drawing.area("watched", WATCHED, |cell| {
        dungeon.monsters.get(cell) || dungeon.open.get(cell) && dungeon.is_watched(cell)
    });
    drawing.route("walk", &walk);
    drawing.marks(
        "monster",
        Mark::Triangle,
        VERMILION,
        &dungeon.monsters.cells().collect::<Vec<_>>(),
    );
    let with_status = |wanted| {
        pieces
            .iter()
            .filter(|(_, status)| *status == wanted)
            .map(|(cell, _)| *cell)
            .collect::<Vec<_>>()
    };
    let collected = with_status(PieceStatus::Collected);
    drawing.marks("collected", Mark::Diamond, ORANGE, &collected);
    drawing.marks(
        "guarded",
        Mark::Ring,
        "#cc79a7",
        &with_status(PieceStatus::Guarded),
    );
    drawing.marks(
        "walled off",
        Mark::Cross,
        INK,
        &with_status(PieceStatus::WalledOff),
    );
    drawing.landmark("rogue", Mark::Dot(GREEN), dungeon.rogue);
    Ok(drawing.finish(format!(
        "{} of {} in {}",
        collected.len(),
        counted(pieces.len(), "gold piece"),
        counted(walk.steps(), "step")
    )))
}
