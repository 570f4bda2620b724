//! Costs as requests give them.

use serde::de::Error as _;
use serde::{Deserialize, Deserializer};
use utoipa::openapi::{KnownFormat, ObjectBuilder, RefOr, Schema, SchemaFormat, Type};

use super::fields::{Components, Value};
use super::scalars::as_in_json;
use crate::solver::maze::COSTS;

/// What it costs to enter a cell.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Cost(pub f64);

impl Cost {
    /// An error is its cause.
    pub fn new(cost: f64) -> Result<Self, String> {
        if COSTS.contains(&cost) {
            return Ok(Self(cost));
        }
        let advice = if cost <= 0.0 {
            ". For a cell that cannot be entered, use `wall`"
        } else {
            ""
        };
        let (least, most) = COSTS.into_inner();
        Err(format!(
            "a cost is from {least} to {most}, not {cost:?}{advice}"
        ))
    }
}

impl<'de> Deserialize<'de> for Cost {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::new(f64::deserialize(deserializer)?).map_err(D::Error::custom)
    }
}

/// A bound on the cost of a whole route.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct MaxCost(pub f64);

impl<'de> Deserialize<'de> for MaxCost {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let cost = f64::deserialize(deserializer)?;
        if cost < 0.0 {
            return Err(D::Error::custom("it must be 0 or more"));
        }
        Ok(Self(cost))
    }
}

impl Value for MaxCost {
    fn schema(_: &mut Components) -> RefOr<Schema> {
        let double = SchemaFormat::KnownFormat(KnownFormat::Double);
        ObjectBuilder::new()
            .schema_type(Type::Number)
            .format(Some(double))
            .minimum(Some(0))
            .into()
    }

    fn from_query(text: &str) -> Result<Self, String> {
        as_in_json(text)
    }
}
