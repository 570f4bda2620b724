//! The `thin_walls` and `no_exit` fields.

use std::fmt;

use serde::de::{self, DeserializeSeed, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use utoipa::openapi::schema::SchemaType;
use utoipa::openapi::{ObjectBuilder, RefOr, Schema};

use super::fields::{Components, Value};
use super::scalars::Whole;
use crate::solver::grid::MAX_SIDE;

/// For each cell, a mask of its sides.
#[derive(Default)]
pub(super) struct Masks {
    cells: Vec<u8>,
    row_ends: Vec<usize>,
}

impl Masks {
    pub fn rows(&self) -> Vec<&[u8]> {
        let starts = [&0].into_iter().chain(&self.row_ends);
        starts
            .zip(&self.row_ends)
            .map(|(&start, &end)| &self.cells[start..end])
            .collect()
    }

    fn end_row<E: de::Error>(&mut self) -> Result<(), E> {
        self.row_ends.push(self.cells.len());
        if self.row_ends.len() > MAX_SIDE {
            return Err(E::custom(format!("it has over {MAX_SIDE} rows")));
        }
        Ok(())
    }
}

impl Value for Masks {
    fn schema(_: &mut Components) -> RefOr<Schema> {
        ObjectBuilder::new()
            .schema_type(SchemaType::AnyValue)
            .into()
    }
}

impl<'de> Deserialize<'de> for Masks {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self::default())
    }
}

impl<'de> Visitor<'de> for Masks {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("rows of hex digits, or a matrix of numbers from 0 to 15")
    }

    fn visit_str<E: de::Error>(mut self, text: &str) -> Result<Self, E> {
        for line in text.trim().lines() {
            NextRow(&mut self).visit_str(line)?;
        }
        Ok(self)
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut rows: A) -> Result<Self, A::Error> {
        while rows.next_element_seed(NextRow(&mut self))?.is_some() {}
        Ok(self)
    }
}

struct NextRow<'a>(&'a mut Masks);

impl<'de> DeserializeSeed<'de> for NextRow<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for NextRow<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a row of hex digits, or of numbers from 0 to 15")
    }

    fn visit_str<E: de::Error>(self, digits: &str) -> Result<(), E> {
        for digit in digits.trim().chars() {
            let mask = digit
                .to_digit(16)
                .ok_or_else(|| E::custom(format!("{digit:?} is no hex digit")))?;
            self.0.cells.push(mask as u8);
        }
        self.0.end_row()
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut masks: A) -> Result<(), A::Error> {
        while let Some(mask) = masks.next_element::<Whole<u8, 0, 15>>()? {
            self.0.cells.push(mask.0);
        }
        self.0.end_row()
    }
}
