//! The limit on how deeply JSON nests.

use std::fmt;

use serde::de::{self, DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};

use super::message::visit;
use crate::solver::Error;

/// Far deeper than any request needs.
const MAX_NESTING: usize = 32;

/// Refuses JSON that nests too deeply, and leaves any other mistake to its reader.
pub(crate) fn check_nesting(json: &[u8]) -> Result<(), Error> {
    match visit(json, LevelsLeft(MAX_NESTING)) {
        Err(error) if error.is_data() => Err(Error::limit(format!(
            "The JSON nests deeper than the limit of {MAX_NESTING} levels."
        ))),
        _ => Ok(()),
    }
}

#[derive(Clone, Copy)]
struct LevelsLeft(usize);

impl LevelsLeft {
    fn descend<E: de::Error>(self) -> Result<Self, E> {
        self.0
            .checked_sub(1)
            .map(Self)
            .ok_or_else(|| E::custom("too deep"))
    }
}

impl<'de> DeserializeSeed<'de> for LevelsLeft {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for LevelsLeft {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("any JSON")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        let inside = self.descend()?;
        while items.next_element_seed(inside)?.is_some() {}
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<(), A::Error> {
        let inside = self.descend()?;
        while fields.next_key::<IgnoredAny>()?.is_some() {
            fields.next_value_seed(inside)?;
        }
        Ok(())
    }

    fn visit_unit<E>(self) -> Result<(), E> {
        Ok(())
    }

    fn visit_bool<E>(self, _: bool) -> Result<(), E> {
        Ok(())
    }

    fn visit_i64<E>(self, _: i64) -> Result<(), E> {
        Ok(())
    }

    fn visit_u64<E>(self, _: u64) -> Result<(), E> {
        Ok(())
    }

    fn visit_f64<E>(self, _: f64) -> Result<(), E> {
        Ok(())
    }

    fn visit_str<E>(self, _: &str) -> Result<(), E> {
        Ok(())
    }
}
