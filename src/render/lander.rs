//! A flight over its ground, one unit to a metre.

use std::iter::once;

use svg::Node;
use svg::node::element::{Group, Path, Rectangle};

use super::sheet::{GREEN, INK, Mark, OPEN, ROCK, Sheet, VERMILION, WHITE, counted, line};
use crate::solver::lander::{Flight, Frame, Point, State, Status, ZONE_HEIGHT, ZONE_WIDTH};

const SCALE: f64 = 0.12;
const PIXEL: f64 = 1.0 / SCALE;
const GROUND: &str = "#cbd2d9";
/// From power 0 to 4. Each is lighter or darker than its neighbours, as well as different in hue.
const POWER_COLOURS: [&str; 5] = ["#56b4e9", "#0072b2", "#cc79a7", "#e69f00", "#a63f00"];

/// Draws the way from `start` through `frames` to where `flight` is now.
pub(crate) fn flight(flight: &Flight, start: State, frames: &[Frame]) -> String {
    let mut picture = Group::new().add(
        Rectangle::new()
            .set("width", ZONE_WIDTH)
            .set("height", ZONE_HEIGHT)
            .set("fill", OPEN),
    );
    let mut key = vec![(Mark::Line(GREEN), "pad".to_owned())];
    draw_ground(&mut picture, flight);

    let states: Vec<_> = once(start)
        .chain(frames.iter().map(|frame| frame.state))
        .collect();
    let mut from = start;
    for stretch in states[1..].chunk_by(|a, b| a.power == b.power) {
        let colour = POWER_COLOURS[stretch[0].power as usize];
        picture.append(line(
            once(&from)
                .chain(stretch)
                .map(|state| place(state.x, state.y)),
            colour,
            3.0 * PIXEL,
        ));
        from = stretch[stretch.len() - 1];
    }
    key.extend(
        POWER_COLOURS
            .into_iter()
            .enumerate()
            .map(|(power, colour)| (Mark::Line(colour), format!("power {power}"))),
    );

    let now = flight.state();
    let (x, y) = place(now.x, now.y);
    match flight.status() {
        Status::Flying => picture.append(craft(now)),
        Status::Landed => picture.append(craft(State { power: 0, ..now })),
        Status::Crashed | Status::Lost => {
            picture.append(Mark::Cross(VERMILION).at(x, y, 9.0 * PIXEL))
        }
    }
    Sheet {
        caption: caption(flight),
        picture,
        extent: (ZONE_WIDTH.into(), ZONE_HEIGHT.into()),
        scale: SCALE,
        key,
    }
    .finish()
}

/// The game's heights go up, and SVG's go down. A lost craft is shown at the edge that it crossed.
fn place(x: i32, y: i32) -> (f64, f64) {
    (
        x.clamp(0, ZONE_WIDTH).into(),
        (ZONE_HEIGHT - y.clamp(0, ZONE_HEIGHT)).into(),
    )
}

fn draw_ground(picture: &mut Group, flight: &Flight) {
    let surface = &flight.surface;
    let outline = |points: &[Point]| {
        points
            .iter()
            .map(|point| place(point.x, point.y))
            .collect::<Vec<_>>()
    };
    let points = surface.points();
    let last = surface.points().len() - 1;
    let rock = [place(points[0].x, 0)]
        .into_iter()
        .chain(outline(points))
        .chain([place(points[last].x, 0)]);
    picture.append(
        line(rock, "none", 0.0)
            .set("fill", GROUND)
            .set("fill-rule", "evenodd"),
    );
    picture.append(line(outline(points), ROCK, 1.5 * PIXEL));
    for pad in surface.pads() {
        picture.append(line(outline(&points[pad..=pad + 1]), GREEN, 5.0 * PIXEL));
    }
}

/// A capsule on two legs, with its feet at the craft's position and a flame as long as its power.
fn craft(state: State) -> Group {
    let (x, y) = place(state.x, state.y);
    let flame = Path::new()
        .set("d", format!("M-3 -4L0 {}L3 -4z", state.power * 4 - 4))
        .set("fill", VERMILION);
    let body = Path::new()
        .set("d", "M-8 0L-5 -5V-12L0 -18L5 -12V-5L8 0L5 -5H-5z")
        .set("fill", WHITE)
        .set("stroke", INK);
    Group::new()
        .set(
            "transform",
            format!(
                "translate({x} {y}) rotate({}) scale({PIXEL:.2})",
                -state.rotate
            ),
        )
        .add(flame)
        .add(
            body.set("stroke-width", 1.8)
                .set("stroke-linejoin", "round"),
        )
}

fn caption(flight: &Flight) -> String {
    let turn = flight.turn;
    let fuel = counted(flight.state().fuel as usize, "litre");
    match flight.status() {
        Status::Flying => format!("Flying at turn {turn} with {fuel}"),
        Status::Landed => format!("Landed at turn {turn} with {fuel}"),
        Status::Lost => format!("Lost at turn {turn}: left the zone"),
        Status::Crashed => {
            let reasons: Vec<&str> = flight.reasons().into_iter().map(Into::into).collect();
            format!(
                "Crashed at turn {turn}: {}",
                reasons.join(", ").replace('_', " ")
            )
        }
    }
}
