//! The fields that say where a flight starts.

use crate::input::game_text;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer};
use utoipa::ToSchema;

use crate::api::body::Body;
use crate::api::fields::{Capped, Int, object_only};
use crate::api::problem::Result;
use crate::api::query::agree;
use crate::input::text::{as_text, to_utf8};
use crate::solver;
use crate::solver::lander::{self, Exact, Flight, MAX_POINTS, Point, Surface};

pub(super) type Points = Capped<PointRequest, MAX_POINTS>;

/// Where a flight starts: a built-in `scenario`, or a `surface` with a `state`. With neither it is
/// `episode-1`.
#[derive(Default, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Setup {
    /// A name from `GET /lander/scenarios`.
    pub scenario: Option<String>,
    /// The ground, as 2 to 1,000 points `[x, y]` with x from 0 to 6999 and y from 0 to 2999. It may
    /// double back to make caves, and must have a level segment with sky above it.
    #[schema(value_type = Option<Vec<Vec<i32>>>)]
    pub surface: Option<Points>,
    pub state: Option<StartState>,
    pub exact: Option<StartExact>,
}

/// With a scenario, this replaces the fields that it gives. With a surface, it needs `x`, `y` and
/// `fuel`, and the rest default to 0.
#[derive(Clone, Copy, Default, Deserialize, ToSchema)]
#[serde(remote = "Self", deny_unknown_fields)]
pub(super) struct StartState {
    #[schema(value_type = Option<i32>, minimum = 0, maximum = 6999)]
    x: Option<Int>,
    #[schema(value_type = Option<i32>, minimum = 0, maximum = 2999)]
    y: Option<Int>,
    #[schema(value_type = Option<i32>, minimum = -500, maximum = 500)]
    h_speed: Option<Int>,
    #[schema(value_type = Option<i32>, minimum = -500, maximum = 500)]
    v_speed: Option<Int>,
    #[schema(value_type = Option<i32>, minimum = 0, maximum = 10_000)]
    fuel: Option<Int>,
    #[schema(value_type = Option<i32>, minimum = -90, maximum = 90)]
    rotate: Option<Int>,
    #[schema(value_type = Option<i32>, minimum = 0, maximum = 4)]
    power: Option<Int>,
}

/// The `exact` of an earlier answer, to resume that flight without drift. It must round to `state`.
#[derive(Clone, Copy, Deserialize, ToSchema)]
#[serde(remote = "Self", deny_unknown_fields)]
pub(super) struct StartExact {
    x: f64,
    y: f64,
    h_speed: f64,
    v_speed: f64,
}

object_only!(
    StartState,
    r#"a state such as {"x": 2500, "y": 2700, "fuel": 500}"#
);
object_only!(
    StartExact,
    "an object with `x`, `y`, `h_speed` and `v_speed`"
);

pub(super) struct PointRequest(Point);

impl<'de> Deserialize<'de> for PointRequest {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        match Capped::<Int, 2>::deserialize(deserializer)?
            .items("point")
            .as_deref()
        {
            Ok(&[x, y]) => Ok(Self([x.0, y.0].into())),
            _ => Err(D::Error::custom("a point is two whole numbers, [x, y]")),
        }
    }
}

impl Setup {
    pub fn is_empty(&self) -> bool {
        matches!(
            self,
            Self {
                scenario: None,
                surface: None,
                state: None,
                exact: None
            }
        )
    }

    pub fn into_flight(self) -> solver::Result<Flight> {
        let points = |points: Points| {
            Surface::check_count(points.count)
                .map(|()| points.kept.into_iter().map(|point| point.0).collect())
        };
        let StartState {
            x,
            y,
            h_speed,
            v_speed,
            fuel,
            rotate,
            power,
        } = self.state.unwrap_or_default();
        let setup = lander::Setup {
            scenario: self.scenario,
            surface: self.surface.map(points).transpose()?,
            state: [x, y, h_speed, v_speed, fuel, rotate, power]
                .map(|field| field.map(|number| number.0)),
            exact: self.exact.map(
                |StartExact {
                     x,
                     y,
                     h_speed,
                     v_speed,
                 }| Exact {
                    x,
                    y,
                    h_speed,
                    v_speed,
                },
            ),
        };
        setup.into_flight()
    }
}

/// Reads a JSON set-up or the game's opening input. `scenario` is one named outside the body.
pub(super) fn read_setup(body: Body, scenario: Option<String>) -> Result<Flight> {
    if body.is_bare_text() {
        return Ok(lander::Setup {
            scenario,
            ..game_text::parse_opening(as_text(body.bytes)?)?
        }
        .into_flight()?);
    }
    let setup: Setup = body.json()?;
    Ok(Setup {
        scenario: agree("scenario", setup.scenario, scenario)?,
        ..setup
    }
    .into_flight()?)
}

/// Reads a file that holds what `POST /lander/sessions` would take.
pub(crate) fn read_setup_file(bytes: &[u8]) -> std::result::Result<Flight, String> {
    to_utf8(bytes)
        .map_err(Into::into)
        .and_then(|bytes| read_setup(Body::new(&bytes), None))
        .map_err(|problem| problem.to_string())
}
