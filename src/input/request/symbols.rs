//! The symbols under one key of a legend.

use std::fmt;

use serde::de::value::SeqAccessDeserializer;
use serde::de::{SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use utoipa::openapi::{RefOr, Schema};
use utoipa::{PartialSchema, ToSchema};

use super::lists::Capped;
use crate::input::grid::{Legend, Symbol};
use crate::input::text::is_variation_selector;
use crate::solver;

const MAX_SYMBOLS: usize = 100_000;

#[derive(Default, PartialEq)]
pub(super) struct Symbols {
    list: Capped<Symbol, MAX_SYMBOLS>,
    /// The string that they were given as, if it was one.
    text: String,
}

impl Symbols {
    /// `key` is where they stand in the request.
    pub fn listed_for(self, legend: &mut Legend, key: &str) -> solver::Result<Vec<Symbol>> {
        legend.notice_numbers_in(&self.text);
        self.list.items(key)
    }
}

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
        let chars = text.chars().filter(|&char| !is_variation_selector(char));
        Ok(Self {
            list: chars.map(Symbol::Char).collect(),
            text: text.to_owned(),
        })
    }

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<Self, A::Error> {
        let list = Capped::deserialize(SeqAccessDeserializer::new(items))?;
        Ok(Self { list, ..self })
    }
}

impl ToSchema for Symbols {}

/// `api::spec` has its schema, beside those of the grid.
impl PartialSchema for Symbols {
    fn schema() -> RefOr<Schema> {
        Schema::default().into()
    }
}
