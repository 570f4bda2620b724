//! From what a user asks for to a flight that is known to be valid.

use std::ops::RangeInclusive;

use super::flight::Flight;
use super::physics::{Craft, Exact, MAX_POWER, MAX_TILT, State};
use super::scenarios::{SCENARIOS, Scenario};
use super::surface::{Point, Surface, zone_description};
use crate::solver::{Error, Result, excerpt};

const MAX_FUEL: i32 = 10_000;
const MAX_SPEED: i32 = 500;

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
                let scenario = name.map_or(Ok(&SCENARIOS[0]), |name| find_scenario(&name))?;
                (
                    scenario.surface.iter().copied().map(Point::from).collect(),
                    scenario.state.fields().map(Some),
                )
            }
        };
        let surface = Surface::new(points)?;
        let state = complete(self.state, defaults)?;
        check_start(&surface, state)?;
        let mut craft = Craft::at(state);
        craft.exact = self.exact.unwrap_or(craft.exact);
        if craft.printed() != state {
            return Err(Error::scenario(
                "`exact` must round to the position and speeds in `state`.",
            )
            .in_field("exact"));
        }
        Ok(Flight::starting(surface, craft))
    }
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
    pub fn new(surface: &[[i32; 2]], start: State) -> std::result::Result<Self, Error> {
        let points = surface.iter().copied().map(Point::from).collect();
        Setup::exactly(points, start).into_flight()
    }

    /// The start of a built-in scenario, such as `episode-1`.
    pub fn scenario(name: &str) -> std::result::Result<Self, Error> {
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

fn find_scenario(name: &str) -> Result<&'static Scenario> {
    SCENARIOS
        .iter()
        .find(|scenario| scenario.name == name)
        .ok_or_else(|| {
            let names = SCENARIOS.map(|scenario| scenario.name).join(", ");
            Error::scenario(format!(
                "There is no scenario {}. The scenarios are {names}.",
                excerpt(name)
            ))
            .in_field("scenario")
        })
}

fn complete(given: PartialState, defaults: PartialState) -> Result<State> {
    const ANY: RangeInclusive<i32> = i32::MIN..=i32::MAX;
    const SPEEDS: RangeInclusive<i32> = -MAX_SPEED..=MAX_SPEED;
    let ranges = [
        ANY,
        ANY,
        SPEEDS,
        SPEEDS,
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

fn check_start(surface: &Surface, State { x, y, .. }: State) -> Result<()> {
    let place = match (Point { x, y }) {
        start if !start.in_zone() => format!("outside {}", zone_description()),
        start if surface.is_in_rock(start) => "inside the rock".to_owned(),
        _ => return Ok(()),
    };
    Err(Error::scenario(format!("The start ({x}, {y}) is {place}.")).in_field("state"))
}
