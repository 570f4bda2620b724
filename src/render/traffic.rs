//! Many units, which move along their routes. A viewer that does not animate shows them at their starts.

use svg::Node;
use svg::node::element::{Circle, Element, Group, Path};

use super::drawing::Drawing;
use super::maze::{draw_edges, draw_links, ground};
use super::sheet::{BLUE, GREEN, INK, Mark, ORANGE, PURPLE, VERMILION, WHITE, counted, line, tidy};
use crate::solver::Cell;
use crate::solver::maze::{Incomplete, Router, TrafficPlan, TrafficQuery, UnitPlan};

/// A unit's route and its goal have its colour.
const COLOURS: [&str; 5] = [BLUE, VERMILION, GREEN, PURPLE, ORANGE];
const SECONDS_FOR_A_TICK: f64 = 0.4;
/// A long plan is played faster.
const MOST_SECONDS: f64 = 40.0;
/// The units rest for this part of the plan before it, and after it.
const REST: f64 = 0.1;
/// With more units, routes get fainter.
const MOST_BOLD_ROUTES: f64 = 8.0;

pub(crate) fn traffic(router: &Router, query: &TrafficQuery, plan: &TrafficPlan) -> String {
    let maze = router.view().floor();
    let mut drawing = ground(maze, router.unit().moves);
    draw_edges(&mut drawing, maze);
    draw_links(&mut drawing, router.links());
    let radius = tidy(drawing.at_least(2.0, 0.34));
    let opacity = (MOST_BOLD_ROUTES / plan.units.len() as f64)
        .sqrt()
        .clamp(0.2, 1.0)
        * 0.6;
    let (mut routes, mut goals, mut units) = (Group::new(), Group::new(), Group::new());
    for ((asked, unit), own_colour) in query
        .units
        .iter()
        .zip(&plan.units)
        .zip(COLOURS.into_iter().cycle())
    {
        let colour = asked.goal.map_or(INK, |_| own_colour);
        routes.append(trail(&drawing, unit, colour));
        if let Some((x, y)) = asked.goal.map(|goal| drawing.centre_of_unit(goal)) {
            let is_missed =
                unit.obstacle.is_some() || query.horizon.is_none() && unit.arrival.is_none();
            goals.append(
                if is_missed {
                    Mark::Cross(colour)
                } else {
                    Mark::Ring(colour)
                }
                .at(x, y, radius),
            );
        }
        units.append(
            moving_dot(&drawing, unit, plan.ticks)
                .set("r", radius)
                .set("fill", colour),
        );
    }
    drawing.add(routes.set("opacity", tidy(opacity)));
    drawing.add(goals);
    drawing.add(
        units
            .set("stroke", WHITE)
            .set("stroke-width", tidy(radius / 5.0)),
    );

    let with_goals = query
        .units
        .iter()
        .filter(|unit| unit.goal.is_some())
        .count();
    let arrived = plan
        .units
        .iter()
        .filter(|unit| unit.arrival.is_some())
        .count();
    let has_missed =
        plan.incomplete.is_some() || plan.units.iter().any(|unit| unit.obstacle.is_some());
    let key = [
        (with_goals > 0, Mark::Dot(BLUE), "unit"),
        (with_goals > 0, Mark::Ring(BLUE), "its goal"),
        (plan.ticks > 0, Mark::Line(BLUE), "its route"),
        (has_missed, Mark::Cross(BLUE), "goal not reached"),
        (
            with_goals < query.units.len(),
            Mark::Dot(INK),
            "unit with no goal",
        ),
    ];
    let shown = key.into_iter().filter(|&(is_shown, ..)| is_shown);
    drawing
        .key
        .extend(shown.map(|(_, mark, label)| (mark, label.to_owned())));
    let ending = match plan.incomplete {
        None => "",
        Some(Incomplete::Impossible) => ": not all can",
        Some(Incomplete::OutOfEffort) => ": no plan was found for all",
    };
    let (units, ticks) = (counted(with_goals, "unit"), counted(plan.ticks, "tick"));
    drawing.finish(format!(
        "{arrived} of {units} at their goals in {ticks}{ending}"
    ))
}

/// Its corners, joined by a line.
fn trail(drawing: &Drawing, unit: &UnitPlan, colour: &str) -> Path {
    let mut cells: Vec<Cell> = unit.cells().collect();
    cells.dedup();
    let mut points: Vec<(f64, f64)> = Vec::new();
    for next in cells.into_iter().map(|cell| drawing.centre_of_unit(cell)) {
        if let [.., first, middle] = points[..] {
            let (out, on) = (
                (middle.0 - first.0, middle.1 - first.1),
                (next.0 - middle.0, next.1 - middle.1),
            );
            if out.0 * on.1 == out.1 * on.0 && out.0 * on.0 + out.1 * on.1 > 0.0 {
                points.pop();
            }
        }
        points.push(next);
    }
    line(points, colour, drawing.at_least(1.0, 0.12))
}

fn moving_dot(drawing: &Drawing, unit: &UnitPlan, ticks: usize) -> Circle {
    let (x, y) = drawing.centre_of_unit(unit.start);
    let dot = Circle::new().set("cx", x).set("cy", y);
    if unit.directions.is_empty() {
        return dot;
    }
    let rest = (REST * ticks as f64).max(1.0);
    let total = ticks as f64 + 2.0 * rest;
    let cells: Vec<Cell> = unit.cells().collect();
    let last = cells[cells.len() - 1];
    let moments = cells
        .iter()
        .zip(0..)
        .map(|(&cell, tick)| (cell, (rest + f64::from(tick)) / total));
    let moments: Vec<_> = [(unit.start, 0.0)]
        .into_iter()
        .chain(moments)
        .chain([(last, 1.0)])
        .collect();
    let offset = |&(cell, _): &(Cell, f64)| {
        let (to_x, to_y) = drawing.centre_of_unit(cell);
        format!("{} {}", tidy(to_x - x), tidy(to_y - y))
    };
    let time = |&(_, time): &(Cell, f64)| ((time * 1e6).round() / 1e6).to_string();
    let mut animation = Element::new("animateTransform");
    animation.assign("attributeName", "transform");
    animation.assign("type", "translate");
    animation.assign(
        "values",
        moments.iter().map(offset).collect::<Vec<_>>().join(";"),
    );
    animation.assign(
        "keyTimes",
        moments.iter().map(time).collect::<Vec<_>>().join(";"),
    );
    animation.assign(
        "dur",
        format!("{}s", tidy((total * SECONDS_FOR_A_TICK).min(MOST_SECONDS))),
    );
    animation.assign("repeatCount", "indefinite");
    dot.add(animation)
}
