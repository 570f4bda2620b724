//! From what a user asks for to a flight that is known to be valid.

use std::ops::RangeInclusive;

use super::flight::Flight;
use super::generator::{Landscape, generate};
use super::physics::{Craft, Exact, MAX_POWER, MAX_TILT, State};
use super::scenarios::{SCENARIOS, find_scenario};
use super::surface::{Point, Surface, zone_description};
use crate::solver::{Error, Result};

const MAX_FUEL: i32 = 10_000;
const MAX_SPEED: i32 = 500;
const MAX_RESUMED_SPEED: i32 = 10_000;
/// The first fields of a state, which `exact` also gives.
const MOTION_FIELDS: usize = 4;

/// The fields of a state, in the game's order, as far as they were given.
type PartialState = [Option<i32>; 7];

/// A built-in scenario or a surface, and what to change of its start. With neither, it is the first
/// scenario.
#[derive(Debug, Default)]
pub(crate) struct Setup {
    pub scenario: Option<String>,
    pub surface: Option<Vec<Point>>,
    pub state: PartialState,
    pub exact: Option<Exact>,
}

impl Setup {
    pub fn exactly(surface: Vec<Point>, state: State) -> Self {
        Self {
            surface: Some(surface),
            state: state.fields().map(Some),
            ..Self::default()
        }
    }

    pub fn into_flight(self) -> Result<Flight> {
        let (points, defaults) = match (self.scenario, self.surface) {
            (Some(_), Some(_)) => {
                return Err(Error::request(
                    "surface",
                    "Give either a `scenario` or a `surface`, not both.",
                ));
            }
            (None, Some(points)) => (
                points,
                [None, None, Some(0), Some(0), None, Some(0), Some(0)],
            ),
            (name, None) => {
                let scenario = find_scenario(name.as_deref().unwrap_or(SCENARIOS[0].name))?;
                (
                    scenario.surface.iter().copied().map(Point::from).collect(),
                    scenario.start.fields().map(Some),
                )
            }
        };
        start_over(Surface::new(points)?, self.state, defaults, self.exact)
    }

    /// As `into_flight`, but with no scenario or surface of its own it starts from `base`.
    pub fn into_flight_from(self, base: &Flight) -> Result<Flight> {
        if self.scenario.is_some() || self.surface.is_some() {
            return self.into_flight();
        }
        let defaults = base.state().fields().map(Some);
        let is_unmoved = (0..MOTION_FIELDS)
            .all(|field| self.state[field].is_none_or(|given| Some(given) == defaults[field]));
        let exact = self.exact.or(is_unmoved.then_some(base.craft.exact));
        start_over(base.surface.clone(), self.state, defaults, exact)
    }
}

/// With `exact` it may be any moment of a flight, which can be faster than a start, or have gone
/// round the end of the surface.
fn start_over(
    surface: Surface,
    given: PartialState,
    defaults: PartialState,
    exact: Option<Exact>,
) -> Result<Flight> {
    let max_speed = if exact.is_some() {
        MAX_RESUMED_SPEED
    } else {
        MAX_SPEED
    };
    let state = complete(given, defaults, max_speed)?;
    let mut craft = Craft::at(state);
    craft.exact = exact.unwrap_or(craft.exact);
    if craft.printed() != state {
        let message = "`exact` must round to the position and speeds in `state`. If both come from \
                       an answer, that flight may have ended.";
        return Err(Error::scenario(message).in_field("exact"));
    }
    let start = Point {
        x: state.x,
        y: state.y,
    };
    let place = if !start.in_zone() {
        format!("outside {}", zone_description())
    } else if exact.is_none() && surface.is_in_rock(start) {
        "inside the rock".to_owned()
    } else {
        return Ok(Flight::starting(surface, craft));
    };
    Err(
        Error::scenario(format!("The start ({}, {}) is {place}.", start.x, start.y))
            .in_field("state"),
    )
}

impl Flight {
    /// A flight over `surface`, whose points are each `[x, y]`.
    ///
    /// ```
    /// use wayfare::{Command, CrashReason, Flight, State};
    ///
    /// let mut start = State::at_rest(2500, 120, 500);
    /// start.v_speed = -50;
    /// let mut flight = Flight::new(&[[0, 100], [6999, 100]], start)?;
    /// flight.step(Command::default());
    /// assert_eq!(flight.reasons(), [CrashReason::TooFastVertically]);
    /// # Ok::<(), wayfare::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the surface or the start is not one that can be flown, such as a start inside the rock.
    pub fn new(surface: &[[i32; 2]], start: State) -> Result<Self> {
        let points = surface.iter().copied().map(Point::from).collect();
        Setup::exactly(points, start).into_flight()
    }

    /// The start of a generated map. A landscape and a number give the same map in every release.
    ///
    /// ```
    /// use wayfare::{Flight, Landscape};
    ///
    /// assert_eq!(Flight::generated(Landscape::Cave, 7)?, Flight::scenario("cave-7")?);
    /// # Ok::<(), wayfare::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The map is checked as [`Flight::new`] checks one. No number is known to fail.
    pub fn generated(landscape: Landscape, number: u32) -> Result<Self> {
        let map = generate(landscape, number);
        Self::new(&map.surface, map.start)
    }

    /// The start of a built-in scenario, such as `episode-1`, `hills-7` or `cave-7`.
    ///
    /// # Errors
    ///
    /// If no scenario has that name.
    pub fn scenario(name: &str) -> Result<Self> {
        let scenario = Some(name.to_owned());
        Setup {
            scenario,
            ..Setup::default()
        }
        .into_flight()
    }
}

impl State {
    const FIELD_NAMES: [&str; 7] = ["x", "y", "h_speed", "v_speed", "fuel", "rotate", "power"];

    /// Upright and still, with the engine off. Set any other field afterwards.
    pub fn at_rest(x: i32, y: i32, fuel: i32) -> Self {
        Self::from_fields([x, y, 0, 0, fuel, 0, 0])
    }

    pub(crate) fn fields(self) -> [i32; 7] {
        [
            self.x,
            self.y,
            self.h_speed,
            self.v_speed,
            self.fuel,
            self.rotate,
            self.power,
        ]
    }

    pub(crate) fn from_fields([x, y, h_speed, v_speed, fuel, rotate, power]: [i32; 7]) -> Self {
        Self {
            x,
            y,
            h_speed,
            v_speed,
            fuel,
            rotate,
            power,
        }
    }
}

fn complete(given: PartialState, defaults: PartialState, max_speed: i32) -> Result<State> {
    const ANY: RangeInclusive<i32> = i32::MIN..=i32::MAX;
    let ranges = [
        ANY,
        ANY,
        -max_speed..=max_speed,
        -max_speed..=max_speed,
        0..=MAX_FUEL,
        -MAX_TILT..=MAX_TILT,
        0..=MAX_POWER,
    ];
    let mut fields = [0; 7];
    for (index, (name, range)) in State::FIELD_NAMES.into_iter().zip(ranges).enumerate() {
        let refuse = |message: String| Error::scenario(message).in_field(format!("state.{name}"));
        fields[index] = given[index].or(defaults[index]).ok_or_else(|| {
            refuse(format!("`state.{name}` is missing. With a surface of your own, give at least x, y and fuel."))
        })?;
        if !range.contains(&fields[index]) {
            let (least, most) = range.into_inner();
            return Err(refuse(format!(
                "`state.{name}` is {}, but must be from {least} to {most}.",
                fields[index]
            )));
        }
    }
    Ok(State::from_fields(fields))
}
