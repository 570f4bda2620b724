//! The symbols under one key of a legend.

use std::fmt;

use serde::de::value::SeqAccessDeserializer;
use serde::de::{DeserializeSeed, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use utoipa::openapi::{RefOr, Schema};
use utoipa::{PartialSchema, ToSchema};

use super::lists::Capped;
use crate::input::grid::{Legend, Symbol, SymbolReader};
use crate::input::text::is_variation_selector;
use crate::solver::{self, Error};

const MAX_SYMBOLS: usize = 100_000;

#[derive(Default, PartialEq)]
pub(super) struct Symbols {
    list: Capped<AnySymbol, MAX_SYMBOLS>,
    /// The string that they were given as, if it was one.
    text: String,
}

/// Whether it may be a decimal depends on `numbers`, which is read apart from the legend.
#[derive(PartialEq)]
struct AnySymbol(Symbol);

impl<'de> Deserialize<'de> for AnySymbol {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let reader = SymbolReader {
            takes_decimals: true,
        };
        reader.deserialize(deserializer).map(Self)
    }
}

impl Symbols {
    /// The symbols of tiles. `key` is where they stand in the request.
    pub fn listed_for(self, legend: &mut Legend, key: &str) -> solver::Result<Vec<Symbol>> {
        let is_tile = |symbol| !matches!(symbol, Symbol::Decimal(_));
        self.checked(
            legend,
            key,
            is_tile,
            "one character, a whole number or a boolean",
        )
    }

    /// As `listed_for`, in a table of costs.
    pub fn numbers_for(self, legend: &mut Legend, key: &str) -> solver::Result<Vec<Symbol>> {
        let is_number = |symbol: Symbol| symbol.as_float().is_some_and(f64::is_finite);
        self.checked(
            legend,
            key,
            is_number,
            "a number, since `numbers` is `costs`",
        )
    }

    fn checked(
        self,
        legend: &mut Legend,
        key: &str,
        is_allowed: impl Fn(Symbol) -> bool,
        expected: &str,
    ) -> solver::Result<Vec<Symbol>> {
        legend.notice_numbers_in(&self.text);
        let symbols: Vec<Symbol> = self.list.items(key)?.into_iter().map(|any| any.0).collect();
        let Some(index) = symbols.iter().position(|&symbol| !is_allowed(symbol)) else {
            return Ok(symbols);
        };
        let field = if self.text.is_empty() {
            format!("{key}[{index}]")
        } else {
            key.to_owned()
        };
        let message = format!("In `{field}`: {} is not {expected}.", symbols[index]);
        Err(Error::request(field, message))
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
            list: chars.map(Symbol::Char).map(AnySymbol).collect(),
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
