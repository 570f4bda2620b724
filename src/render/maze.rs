//! Mazes, their routes and their fields.

use super::drawing::Drawing;
use super::sheet::{
    BLUE, EARTH_SHADES, GREEN, INK, Mark, ORANGE, PURPLE, ROCK, VERMILION, counted, tidy,
};
use crate::solver::grid::Route;
use crate::solver::maze::{
    Barrier, Field, FieldDirection, FieldQuery, GoalRange, Goals, Links, Maze, Moves, Obstacle,
    Query, RouteOutcome, Router,
};
use crate::solver::{Cell, WorkLimit};

/// Floor that costs less than 1, from the cheapest up.
const ROAD_SHADES: [&str; 3] = ["#a6dcc6", "#c0e6d6", "#d8f0e6"];
/// From near to far, evenly darker. No terrain is blue.
const HEAT_SHADES: [&str; 10] = [
    "#d6ebfa", "#c1e0f6", "#abd3f1", "#95c6eb", "#7fb8e4", "#6aa9dc", "#5799d2", "#4688c6",
    "#3876b7", "#2c64a5",
];

/// A maze by itself.
pub(crate) fn map(maze: &Maze) -> String {
    let mut drawing = ground(maze, maze.moves);
    draw_edges(&mut drawing, maze);
    draw_links(&mut drawing, maze.links.as_deref());
    drawing.beacons("start", Mark::Dot, GREEN, maze.markers.start.as_slice());
    drawing.beacons("goal", Mark::Ring, VERMILION, &maze.markers.goals);
    drawing.finish(format!(
        "{} by {}",
        counted(maze.rows(), "row"),
        counted(maze.cols(), "column")
    ))
}

pub(crate) fn route(router: &Router, query: &Query, outcome: &RouteOutcome) -> String {
    let maze = router.view().floor();
    let mut drawing = ground(maze, router.unit().moves);
    drawing.unit_size = router.unit().size;
    let range = router.range_of(query.within, query.needs_sight);
    if let Some(range) = range {
        draw_range(&mut drawing, router, query.goals.cells(), range);
    }
    draw_edges(&mut drawing, maze);
    draw_links(&mut drawing, router.links());
    let route = outcome.route.as_ref();
    let taken = route
        .into_iter()
        .flat_map(Route::links)
        .map(|(from, to)| (from, to, true));
    drawing.links("link taken", BLUE, &taken.collect::<Vec<_>>());
    drawing.units(
        &[Some(query.start), outcome.end()]
            .into_iter()
            .flatten()
            .collect::<Vec<_>>(),
    );
    let goal = match &query.goals {
        Goals::One { goal, .. } => Some(*goal),
        Goals::AnyOf(goals) => {
            let others: Vec<_> = goals
                .iter()
                .copied()
                .filter(|&goal| Some(goal) != outcome.goal)
                .collect();
            drawing.beacons("goal not reached", Mark::Diamond, INK, &others);
            outcome.goal
        }
    };
    if let (Some(range), Some(goal), Some(end)) = (
        range.filter(|range| range.needs_sight),
        outcome.goal,
        outcome.end(),
    ) && let Some(shooter) = router.cell_in_range(goal, end, range)
    {
        drawing.ray("line of sight", VERMILION, [shooter, goal]);
    }
    drawing.route_with_ends(route, query.start, goal);

    let is_taut = route.is_some_and(|route| {
        route
            .sections()
            .any(|section| !section.waypoints.is_empty())
    });
    let steps = counted(
        route.map_or(0, Route::steps),
        if is_taut { "segment" } else { "step" },
    );
    let cost = match route {
        Some(route) if is_taut || !maze.terrain.is_plain() || router.links().is_some() => {
            format!(", at a cost of {}", tidy(route.cost()))
        }
        _ => String::new(),
    };
    drawing.finish(match outcome.obstacle {
        None => format!("Reachable in {steps}{cost}"),
        Some(Obstacle::StartBlocked) if router.unit().size > 1 => {
            "The unit does not fit at its start".to_owned()
        }
        Some(Obstacle::StartBlocked) => "The start is a wall".to_owned(),
        Some(_) if route.is_some() => format!("No route: the nearest cell is {steps} away"),
        Some(Obstacle::GoalBlocked) if router.unit().size > 1 => {
            "The unit does not fit at its goal".to_owned()
        }
        Some(Obstacle::GoalBlocked) => "The goal is a wall".to_owned(),
        Some(Obstacle::NoRoute) => "No route".to_owned(),
        Some(Obstacle::TooFar) => "No route within the highest cost".to_owned(),
    })
}

/// A heat map.
pub(crate) fn field(query: &FieldQuery, field: &Field, with_flow: bool) -> String {
    let maze = field.view.floor();
    let size = maze.size();
    let mut drawing = ground(maze, field.moves());
    let has_terrain = maze.terrain.cheapest() < maze.terrain.costliest();
    let farthest = size
        .all_cells()
        .filter_map(|cell| field.cost(cell))
        .fold(0.0, f64::max);
    let last = HEAT_SHADES.len() - 1;
    let shade = |cost: f64| (cost / farthest * last as f64).round() as u8;
    let shades: Vec<_> = size
        .all_cells()
        .map(|cell| field.cost(cell).map(shade))
        .collect();
    for (index, colour) in HEAT_SHADES.into_iter().enumerate() {
        let has_shade = |cell| shades[size.index(cell)] == Some(index as u8);
        if has_terrain {
            drawing.overlay(colour, has_shade);
        } else {
            drawing.fill(colour, has_shade);
        }
    }
    if farthest > 0.0 {
        for index in [0, last / 3, 2 * last / 3, last] {
            let cost = farthest * index as f64 / last as f64;
            drawing.key.push((
                Mark::Area(HEAT_SHADES[index]),
                format!("total {}", (cost * 100.0).round() / 100.0),
            ));
        }
    }
    if with_flow {
        drawing.arrows(|cell| field.cost(cell).and_then(|_| field.arrow(cell)));
    }
    drawing.unit_size = field.view.unit_size();
    draw_edges(&mut drawing, maze);
    draw_links(&mut drawing, field.links());
    drawing.units(&query.sources);
    drawing.beacons("source", Mark::Dot, GREEN, &query.sources);
    let way = match query.direction {
        FieldDirection::From => "from",
        FieldDirection::To => "to",
    };
    drawing.finish(format!(
        "Costs {way} {}: {} reached",
        counted(query.sources.len(), "source"),
        counted(field.reached, "cell")
    ))
}

pub(super) fn draw_edges(drawing: &mut Drawing, maze: &Maze) {
    const RIGHT_AND_BOTTOM: u8 = 2 | 4;
    if maze.edges.is_empty() {
        return;
    }
    let mask_at = |cell, barrier| maze.edges.mask_at(maze.size().index(cell), barrier);
    drawing.sides("thin wall", INK, 0.0, |cell| {
        mask_at(cell, Barrier::ThinWall) & RIGHT_AND_BOTTOM
    });
    drawing.sides("no exit", ORANGE, 0.12, |cell| {
        mask_at(cell, Barrier::NoExit)
    });
}

pub(super) fn draw_links(drawing: &mut Drawing, links: Option<&Links>) {
    let given = links.iter().flat_map(|links| &links.given);
    let ends: Vec<_> = given
        .map(|link| (link.from, link.to, link.is_one_way))
        .collect();
    drawing.links("link", PURPLE, &ends);
}

/// The cells that the unit must touch.
fn draw_range(drawing: &mut Drawing, router: &Router, goals: &[Cell], range: GoalRange) {
    if let Ok(Some(cells)) = router.places_in_range(goals, range.of_a_cell(), &WorkLimit::default())
    {
        let sight = if range.needs_sight { ", in sight" } else { "" };
        drawing.tint(&format!("within {}{sight}", range.within), |cell| {
            cells.contains(cell)
        });
    }
}

/// The walls, and floor shaded by its cost.
pub(super) fn ground(maze: &Maze, moves: Moves) -> Drawing {
    let size = maze.size();
    let mut drawing = Drawing::laid_out(size, moves.hexagons());
    let cost_at = |cell: Cell| maze.cost_at(cell).unwrap_or(1.0);
    let mut costs: Vec<f64> = size.all_cells().map(cost_at).collect();
    costs.dedup();
    costs.sort_by(f64::total_cmp);
    costs.dedup();
    let (cheap, costly): (Vec<f64>, Vec<f64>) = costs
        .into_iter()
        .filter(|&cost| cost != 1.0)
        .partition(|&cost| cost < 1.0);

    for (costs, shades) in [(cheap, &ROAD_SHADES[..]), (costly, &EARTH_SHADES[2..])] {
        let bands = costs.chunks(costs.len().div_ceil(shades.len()).max(1));
        let stride = (shades.len() / bands.len().max(1)).min(3);
        for (band, colour) in bands.zip(shades.iter().step_by(stride)) {
            let range = band[0]..=band[band.len() - 1];
            let label = match band {
                [only] => format!("cost {}", tidy(*only)),
                _ => format!("cost {} to {}", tidy(*range.start()), tidy(*range.end())),
            };
            drawing.area(&label, colour, |cell| range.contains(&cost_at(cell)));
        }
    }
    drawing.area("wall", ROCK, |cell| !maze.is_open(cell));
    drawing
}
