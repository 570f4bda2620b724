//! The symbols under one key of a legend.

use std::fmt;

use serde::de::value::SeqAccessDeserializer;
use serde::de::{SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use utoipa::openapi::{RefOr, Schema};
use utoipa::{PartialSchema, ToSchema};

use super::lists::Capped;
use crate::input::grid::Symbol;

const MAX_SYMBOLS: usize = 100_000;

#[derive(Default)]
pub(super) struct Symbols(pub Capped<Symbol, MAX_SYMBOLS>);

impl<'de> Deserialize<'de> for Symbols {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self::default())
    }
}

impl<'de> Visitor<'de> for Symbols {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a string of characters, or a list of characters and numbers")
    }

    fn visit_str<E>(self, text: &str) -> Result<Self, E> {
        Ok(Self(text.chars().map(Symbol::Char).collect()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<Self, A::Error> {
        Capped::deserialize(SeqAccessDeserializer::new(items)).map(Self)
    }
}

impl ToSchema for Symbols {}

/// `api::spec` has its schema, beside those of the grid.
impl PartialSchema for Symbols {
    fn schema() -> RefOr<Schema> {
        Schema::default().into()
    }
}
