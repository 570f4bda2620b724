//! Mazes, their routes and their fields.

use super::drawing::Drawing;
use super::sheet::{EARTH_SHADES, GREEN, INK, Mark, ROCK, VERMILION, counted, tidy};
use crate::solver::Cell;
use crate::solver::maze::{
    CellCosts, Field, FieldDirection, FieldQuery, Goals, Maze, Obstacle, Query, RouteOutcome,
};

/// Floor that costs less than 1, from the cheapest up.
const ROAD_SHADES: [&str; 3] = ["#a6dcc6", "#c0e6d6", "#d8f0e6"];
/// From near to far, evenly darker.
const HEAT_SHADES: [&str; 10] = [
    "#fff7bc", "#feeb9e", "#fedb7c", "#fec654", "#feaa38", "#f88b22", "#e96d13", "#d25207",
    "#b23f03", "#8c2d04",
];

/// A maze by itself.
pub(crate) fn map(maze: &Maze) -> String {
    let mut drawing = ground(maze);
    drawing.beacons("start", Mark::Dot, GREEN, maze.markers.start.as_slice());
    drawing.beacons("goal", Mark::Ring, VERMILION, &maze.markers.goals);
    drawing.finish(format!(
        "{} by {}",
        counted(maze.rows(), "row"),
        counted(maze.cols(), "column")
    ))
}

pub(crate) fn route(maze: &Maze, query: &Query, outcome: &RouteOutcome) -> String {
    let mut drawing = ground(maze);
    let route = outcome.route.as_ref();
    let goal = match &query.goals {
        Goals::One { goal, .. } => Some(*goal),
        Goals::AnyOf(goals) => {
            let others: Vec<_> = goals
                .iter()
                .copied()
                .filter(|&goal| Some(goal) != outcome.end())
                .collect();
            drawing.beacons("goal not reached", Mark::Diamond, INK, &others);
            outcome.end()
        }
    };
    drawing.route_with_ends(route, query.start, goal);

    let steps = counted(route.map_or(0, |route| route.steps()), "step");
    let cost = match route {
        Some(route) if !maze.terrain.is_plain() => format!(", at a cost of {}", tidy(route.cost())),
        _ => String::new(),
    };
    drawing.finish(match outcome.obstacle {
        None => format!("Reachable in {steps}{cost}"),
        Some(Obstacle::StartBlocked) => "The start is a wall".to_owned(),
        Some(_) if route.is_some() => format!("No route: the nearest cell is {steps} away"),
        Some(Obstacle::GoalBlocked) => "The goal is a wall".to_owned(),
        Some(Obstacle::NoRoute) => "No route".to_owned(),
    })
}

/// A heat map.
pub(crate) fn field(query: &FieldQuery, field: &Field, with_flow: bool) -> String {
    let maze = field.maze();
    let size = maze.size();
    let mut drawing = Drawing::new(size);
    drawing.area("wall", ROCK, |cell| !maze.is_open(cell));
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
        drawing.fill(colour, |cell| shades[size.index(cell)] == Some(index as u8));
    }
    if farthest > 0.0 {
        for index in [0, last / 3, 2 * last / 3, last] {
            let cost = farthest * index as f64 / last as f64;
            drawing.key.push((
                Mark::Area(HEAT_SHADES[index]),
                format!("cost {}", (cost * 100.0).round() / 100.0),
            ));
        }
    }
    if with_flow {
        drawing.arrows(|cell| field.cost(cell).and_then(|_| field.arrow(cell)));
    }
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

/// The walls, and floor shaded by its cost.
fn ground(maze: &Maze) -> Drawing {
    let size = maze.size();
    let mut drawing = Drawing::new(size);
    let cost_at = |cell: Cell| maze.cost_at(cell).unwrap_or(1.0);
    let mut costs: Vec<f64> = match maze.terrain.cells() {
        CellCosts::Classes { palette, .. } => palette.costs().collect(),
        CellCosts::PerCell(_) => size.all_cells().map(cost_at).collect(),
    };
    costs.sort_by(f64::total_cmp);
    costs.dedup();
    let (cheap, dear): (Vec<f64>, Vec<f64>) = costs
        .into_iter()
        .filter(|&cost| cost != 1.0)
        .partition(|&cost| cost < 1.0);

    for (costs, shades) in [(cheap, &ROAD_SHADES[..]), (dear, &EARTH_SHADES[2..])] {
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
