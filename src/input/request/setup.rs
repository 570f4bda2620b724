//! The fields that say where a flight starts.

use serde::de::Error as _;
use serde::{Deserialize, Deserializer};
use utoipa::ToSchema;
use utoipa::openapi::{ArrayBuilder, RefOr, Schema};

use super::fields::{BodyForm, Components, Fields, Request, Value, named_values};
use super::lists::Capped;
use super::object::object_only;
use super::scalars::Int;
use crate::input::game_text::parse_opening;
use crate::input::text::as_text;
use crate::solver::Result;
use crate::solver::lander::{Exact, Flight, MAX_POINTS, Point, Setup, Surface};

pub(crate) type Points = Capped<PointRequest, MAX_POINTS>;

/// A whole request for a flight: set-up fields, or the game's opening input.
pub(crate) struct SetupRequest {
    fields: SetupFields,
    opening_input: Option<bytes::Bytes>,
}

impl Request for SetupRequest {
    const BODY: BodyForm = BodyForm::FieldsOrText;

    fn declare(fields: &mut impl Fields) -> Self {
        Self {
            fields: SetupFields::declare(fields),
            opening_input: fields.bare_text(),
        }
    }
}

impl SetupRequest {
    pub fn is_empty(&self) -> bool {
        self.opening_input.is_none() && self.fields.is_empty()
    }

    pub fn scenario(&self) -> Option<&str> {
        self.fields.scenario.as_deref()
    }

    /// An upper bound on the points of its surface.
    pub fn most_points(&self) -> usize {
        const SHORTEST_LINE: usize = "0 0\n".len();
        match &self.opening_input {
            Some(text) => text.len() / SHORTEST_LINE,
            None => self.fields.most_points(),
        }
    }

    pub fn into_flight(self) -> Result<Flight> {
        let Some(text) = self.opening_input else {
            return self.fields.into_setup()?.into_flight();
        };
        let scenario = self.fields.scenario;
        Setup {
            scenario,
            ..parse_opening(as_text(&text)?)?
        }
        .into_flight()
    }
}

#[derive(Default)]
pub(crate) struct SetupFields {
    pub scenario: Option<String>,
    pub surface: Option<Points>,
    pub state: Option<StartState>,
    pub exact: Option<StartExact>,
}

impl SetupFields {
    pub fn declare(fields: &mut impl Fields) -> Self {
        Self {
            scenario: fields.option("scenario", "A name from `GET /lander/scenarios`, or `hills-N` or `cave-N` for a generated map."),
            surface: fields.in_body(
                "surface",
                "The ground, as 2 to 1,000 points `[x, y]` with x from 0 to 7000 and y from 0 to \
                 2999. It may double back to make caves, and must have a level segment with sky \
                 above it.",
            ),
            state: fields.in_body("state", "The start, or what to change of a scenario's."),
            exact: fields.in_body("exact", "The unrounded start, from an earlier answer."),
        }
    }

    /// An upper bound on the points of its surface.
    pub fn most_points(&self) -> usize {
        const IN_A_SCENARIO: usize = 30;
        self.surface
            .as_ref()
            .map_or(IN_A_SCENARIO, |points| points.kept.len())
    }

    pub fn is_empty(&self) -> bool {
        self.scenario.is_none()
            && self.surface.is_none()
            && self.state.is_none()
            && self.exact.is_none()
    }

    pub fn into_setup(self) -> Result<Setup> {
        if let Some(points) = &self.surface {
            Surface::check_count(points.count)?;
        }
        let surface = self
            .surface
            .map(|points| points.kept.iter().map(|point| point.0).collect());
        Ok(Setup {
            scenario: self.scenario,
            surface,
            state: self.state.unwrap_or_default().fields(),
            exact: self.exact.map(Exact::from),
        })
    }
}

/// With a scenario, this replaces the fields that it gives. With a surface, it needs `x`, `y` and
/// `fuel`, and the rest default to 0. Without `exact`, speeds are within ±500.
#[derive(Clone, Copy, Default, Deserialize, ToSchema)]
#[serde(remote = "Self", deny_unknown_fields)]
pub(crate) struct StartState {
    #[schema(value_type = Option<i32>, minimum = 0, maximum = 6999)]
    x: Option<Int>,
    #[schema(value_type = Option<i32>, minimum = 0, maximum = 2999)]
    y: Option<Int>,
    #[schema(value_type = Option<i32>, minimum = -10_000, maximum = 10_000)]
    h_speed: Option<Int>,
    #[schema(value_type = Option<i32>, minimum = -10_000, maximum = 10_000)]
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
pub(crate) struct StartExact {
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

pub(crate) struct PointRequest(Point);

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

impl Value for PointRequest {
    fn schema(components: &mut Components) -> RefOr<Schema> {
        ArrayBuilder::new().items(Int::schema(components)).into()
    }
}

named_values!(StartState, StartExact);

impl StartState {
    /// In the game's order.
    fn fields(self) -> [Option<i32>; 7] {
        let fields = [
            self.x,
            self.y,
            self.h_speed,
            self.v_speed,
            self.fuel,
            self.rotate,
            self.power,
        ];
        fields.map(|field| field.map(|number| number.0))
    }
}

impl From<StartExact> for Exact {
    fn from(given: StartExact) -> Self {
        Self {
            x: given.x,
            y: given.y,
            h_speed: given.h_speed,
            v_speed: given.v_speed,
        }
    }
}
