//! A flight over its ground, one unit to a metre.

use std::iter::once;

use svg::Node;
use svg::node::element::{Group, Path, Rectangle, Text};

use super::sheet::{GREEN, INK, Mark, OPEN, ROCK, Sheet, VERMILION, WHITE, counted, line, tidy};
use crate::solver::lander::{Flight, Frame, Point, State, Status, ZONE_HEIGHT, ZONE_WIDTH};

/// In pixels, with the axes' labels.
pub(crate) const FLIGHT_WIDTH: u16 = 900;
const GROUND: &str = "#cbd2d9";
/// From power 0 to 4. Each is lighter or darker than its neighbours, as well as different in hue.
const POWER_COLOURS: [&str; 5] = ["#56b4e9", "#0072b2", "#cc79a7", "#e69f00", "#a63f00"];

const METRES_BETWEEN_TICKS: usize = 1000;
/// Room for the axes' labels, in pixels.
const LEFT_OF_ZONE: f64 = 50.0;
const RIGHT_OF_ZONE: f64 = 10.0;
const BELOW_ZONE: f64 = 20.0;
const TURNS_BETWEEN_MARKS: usize = 10;
const TURN_MARK: Mark = Mark::Dot(INK);

/// Draws the way from `start` through `frames` to where `flight` is now. `name` is its map's, if that
/// is known.
pub(crate) fn flight(
    name: Option<&str>,
    flight: &Flight,
    start: State,
    frames: &[Frame],
    width: u16,
) -> String {
    // In metres. Lines and labels keep their size in pixels at any width.
    let pixel = f64::from(ZONE_WIDTH) / (f64::from(width) - LEFT_OF_ZONE - RIGHT_OF_ZONE);
    let mut picture = Group::new().add(
        Rectangle::new()
            .set("width", ZONE_WIDTH)
            .set("height", ZONE_HEIGHT)
            .set("fill", OPEN),
    );
    let mut key = vec![(Mark::Line(GREEN), "pad".to_owned())];
    draw_ground(&mut picture, flight, pixel);
    picture.append(axes(pixel));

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
            3.0 * pixel,
        ));
        from = stretch[stretch.len() - 1];
    }
    key.extend(
        POWER_COLOURS
            .into_iter()
            .enumerate()
            .map(|(power, colour)| (Mark::Line(colour), format!("power {power}"))),
    );

    if frames.len() >= TURNS_BETWEEN_MARKS {
        picture.append(turn_marks(frames, flight.turn, pixel));
        key.push((TURN_MARK, format!("every {TURNS_BETWEEN_MARKS} turns")));
    }

    let now = flight.state();
    let (x, y) = place(now.x, now.y);
    match flight.status() {
        Status::Flying => picture.append(craft(now, pixel)),
        Status::Landed => picture.append(craft(State { power: 0, ..now }, pixel)),
        Status::Crashed | Status::Lost => {
            picture.append(Mark::Cross(VERMILION).at(x, y, 9.0 * pixel))
        }
    }
    Sheet {
        caption: name.map_or_else(
            || caption(flight),
            |name| format!("{name}: {}", caption(flight)),
        ),
        picture: Group::new().add(picture.set(
            "transform",
            format!("translate({} 0)", tidy(LEFT_OF_ZONE * pixel)),
        )),
        extent: (
            f64::from(ZONE_WIDTH) + (LEFT_OF_ZONE + RIGHT_OF_ZONE) * pixel,
            f64::from(ZONE_HEIGHT) + BELOW_ZONE * pixel,
        ),
        scale: 1.0 / pixel,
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

fn draw_ground(picture: &mut Group, flight: &Flight, pixel: f64) {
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
    picture.append(line(outline(points), ROCK, 1.5 * pixel));
    for pad in surface.pads() {
        picture.append(line(outline(&points[pad..=pad + 1]), GREEN, 5.0 * pixel));
    }
}

/// `anchor` is which part of the text lies at `x`.
fn label(text: String, (x, y): (f64, f64), anchor: &str, pixel: f64) -> Text {
    Text::new(text)
        .set("x", tidy(x))
        .set("y", tidy(y))
        .set("text-anchor", anchor)
        .set("font-size", tidy(11.0 * pixel))
        .set("fill", INK)
}

fn axes(pixel: f64) -> Group {
    let grid_line = |from, to| line([from, to], ROCK, 0.5 * pixel).set("opacity", 0.3);
    let mut axes = Group::new();
    let ticks_a_label = (LEFT_OF_ZONE * pixel / METRES_BETWEEN_TICKS as f64).ceil() as usize;
    for metres in (0..=ZONE_WIDTH).step_by(ticks_a_label * METRES_BETWEEN_TICKS) {
        let (x, y) = place(metres, 0);
        axes.append(grid_line((x, y), place(metres, ZONE_HEIGHT)));
        axes.append(label(
            format!("{metres} m"),
            (x, y + 16.0 * pixel),
            "middle",
            pixel,
        ));
    }
    for metres in (0..=ZONE_HEIGHT).step_by(METRES_BETWEEN_TICKS) {
        let (x, y) = place(0, metres);
        axes.append(grid_line((x, y), place(ZONE_WIDTH, metres)));
        axes.append(label(
            format!("{metres} m"),
            (x - 6.0 * pixel, y + 4.0 * pixel),
            "end",
            pixel,
        ));
    }
    axes
}

/// `last_turn` is that of the last frame. A mark gets its turn's number unless that would overlap the
/// one before.
fn turn_marks(frames: &[Frame], last_turn: u32, pixel: f64) -> Group {
    let turns = last_turn as usize + 1 - frames.len()..;
    let mut marks = Group::new();
    let mut labelled: Option<(f64, f64)> = None;
    for (turn, frame) in turns
        .zip(frames)
        .filter(|(turn, _)| turn.is_multiple_of(TURNS_BETWEEN_MARKS))
    {
        let (x, y) = place(frame.state.x, frame.state.y);
        marks.append(TURN_MARK.at(x, y, 3.0 * pixel));
        if labelled.is_none_or(|(near_x, near_y)| (x - near_x).hypot(y - near_y) > 22.0 * pixel) {
            marks.append(label(
                turn.to_string(),
                (x + 5.0 * pixel, y - 5.0 * pixel),
                "start",
                pixel,
            ));
            labelled = Some((x, y));
        }
    }
    marks
}

/// A capsule on two legs, with its feet at the craft's position and a flame as long as its power.
fn craft(state: State, pixel: f64) -> Group {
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
                "translate({x} {y}) rotate({}) scale({pixel:.2})",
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
