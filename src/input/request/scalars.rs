//! Numbers, flags and names as options.

use std::fmt;
use std::marker::PhantomData;

use serde::de::{self, Deserialize, DeserializeOwned, Deserializer, Unexpected, Visitor};
use utoipa::PartialSchema;
use utoipa::openapi::{KnownFormat, ObjectBuilder, RefOr, Schema, SchemaFormat, Type};

use super::fields::{Components, Fields, Value, named_values};
use crate::input::json::cause_of;
use crate::input::number::whole;
use crate::solver::dungeon::RogueMoves;
use crate::solver::lander::Pilot;
use crate::solver::maze::{FieldDirection, Moves};
use crate::solver::{Effort, excerpt};

named_values!(Moves, RogueMoves, FieldDirection, Pilot, Effort);

impl Value for String {
    fn schema(_: &mut Components) -> RefOr<Schema> {
        <Self as PartialSchema>::schema()
    }
}

impl Value for bool {
    fn schema(_: &mut Components) -> RefOr<Schema> {
        <Self as PartialSchema>::schema()
    }

    fn from_query(text: &str) -> Result<Self, String> {
        as_in_json(text)
    }
}

/// Reads a number or a flag as it would be read in JSON. Python's `True` passes too.
pub(super) fn as_in_json<T: DeserializeOwned>(text: &str) -> Result<T, String> {
    serde_json::from_str(&text.to_ascii_lowercase()).map_err(|error| {
        if error.is_data() {
            cause_of(&error)
        } else {
            format!("{} is not a number, true or false", excerpt(text))
        }
    })
}

/// A whole number from `MIN` to `MAX`, which may be spelled `3.0`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Whole<T, const MIN: i128, const MAX: i128>(pub T);

pub(crate) type Int = Whole<i32, { i32::MIN as i128 }, { i32::MAX as i128 }>;
pub(crate) type Turn = Whole<u32, 0, { u32::MAX as i128 }>;
pub(crate) type Seed = Whole<u64, 0, { u64::MAX as i128 }>;

impl Seed {
    pub fn declare(fields: &mut impl Fields) -> u64 {
        let seed: Option<Self> =
            fields.option("seed", "Another seed makes another search. Default: 0.");
        seed.unwrap_or_default().0
    }
}

impl<'de, T: TryFrom<i128>, const MIN: i128, const MAX: i128> Deserialize<'de>
    for Whole<T, MIN, MAX>
{
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(WholeVisitor(PhantomData))
    }
}

struct WholeVisitor<T, const MIN: i128, const MAX: i128>(PhantomData<T>);

impl<T: TryFrom<i128>, const MIN: i128, const MAX: i128> WholeVisitor<T, MIN, MAX> {
    fn accept<E: de::Error>(
        self,
        number: Option<i128>,
        sent: Unexpected,
    ) -> Result<Whole<T, MIN, MAX>, E> {
        let in_range = number.filter(|number| (MIN..=MAX).contains(number));
        in_range
            .and_then(|number| number.try_into().ok())
            .map(Whole)
            .ok_or_else(|| E::invalid_value(sent, &self))
    }
}

impl<T: TryFrom<i128>, const MIN: i128, const MAX: i128> Visitor<'_> for WholeVisitor<T, MIN, MAX> {
    type Value = Whole<T, MIN, MAX>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a whole number from {MIN} to {MAX}")
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<Self::Value, E> {
        self.accept(Some(number.into()), Unexpected::Signed(number))
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<Self::Value, E> {
        self.accept(Some(number.into()), Unexpected::Unsigned(number))
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<Self::Value, E> {
        self.accept(whole(number).map(i128::from), Unexpected::Float(number))
    }
}

impl<T: TryFrom<i128>, const MIN: i128, const MAX: i128> Value for Whole<T, MIN, MAX> {
    fn schema(_: &mut Components) -> RefOr<Schema> {
        let format = if MAX > u32::MAX.into() {
            KnownFormat::Int64
        } else {
            KnownFormat::Int32
        };
        // A bound that only says how wide the number is would not help the reader.
        let stated = |bound: i128| {
            i32::try_from(bound)
                .ok()
                .filter(|bound| bound.unsigned_abs() < 1 << 30)
        };
        ObjectBuilder::new()
            .schema_type(Type::Integer)
            .format(Some(SchemaFormat::KnownFormat(format)))
            .minimum(stated(MIN))
            .maximum(stated(MAX))
            .into()
    }

    fn from_query(text: &str) -> Result<Self, String> {
        as_in_json(text)
    }
}
