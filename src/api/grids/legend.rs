//! The `legend` field.

use std::fmt;

use serde::de::value::SeqAccessDeserializer;
use serde::de::{SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use utoipa::ToSchema;

use super::schema;
use crate::api::fields::{Capped, object_only};
use crate::api::problem::Result;
use crate::input::grid::{Legend, Role, Symbol};

const MAX_SYMBOLS: usize = 100_000;

/// Symbols that add to a maze's built-in ones, or override them.
#[derive(Default, Deserialize, ToSchema)]
#[serde(remote = "Self", deny_unknown_fields)]
pub(super) struct MazeLegend {
    #[schema(value_type = Option<schema::Symbols>)]
    floor: Option<Symbols>,
    #[schema(value_type = Option<schema::Symbols>)]
    wall: Option<Symbols>,
    other: Option<OtherSymbols>,
}

/// Symbols that add to a dungeon's built-in ones, or override them.
#[derive(Default, Deserialize, ToSchema)]
#[serde(remote = "Self", deny_unknown_fields)]
pub(super) struct DungeonLegend {
    #[schema(value_type = Option<schema::Symbols>)]
    floor: Option<Symbols>,
    #[schema(value_type = Option<schema::Symbols>)]
    wall: Option<Symbols>,
    #[schema(value_type = Option<schema::Symbols>)]
    rogue: Option<Symbols>,
    #[schema(value_type = Option<schema::Symbols>)]
    gold: Option<Symbols>,
    #[schema(value_type = Option<schema::Symbols>)]
    monster: Option<Symbols>,
    other: Option<OtherSymbols>,
}

object_only!(
    MazeLegend,
    r#"a legend such as {"floor": "+", "wall": [17]}"#
);
object_only!(
    DungeonLegend,
    r#"a legend such as {"floor": "+", "wall": "-|"}"#
);

/// The role of every symbol that the legend does not name. Giving it turns the built-in symbols
/// off.
#[derive(Clone, Copy, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum OtherSymbols {
    Floor,
    Wall,
}

impl MazeLegend {
    pub fn resolve(legend: Option<Self>) -> Result<Legend> {
        let Self { floor, wall, other } = legend.unwrap_or_default();
        DungeonLegend::resolve(Some(DungeonLegend {
            floor,
            wall,
            other,
            ..DungeonLegend::default()
        }))
    }
}

impl DungeonLegend {
    pub fn resolve(legend: Option<Self>) -> Result<Legend> {
        let Self {
            floor,
            wall,
            rogue,
            gold,
            monster,
            other,
        } = legend.unwrap_or_default();
        let mut legend = Legend::default();
        legend.other = other.map(|other| match other {
            OtherSymbols::Floor => Role::Floor,
            OtherSymbols::Wall => Role::Wall,
        });
        for (key, symbols, role) in [
            ("floor", floor, Role::Floor),
            ("wall", wall, Role::Wall),
            ("rogue", rogue, Role::Rogue),
            ("gold", gold, Role::Gold),
            ("monster", monster, Role::Monster),
        ] {
            if let Some(Symbols(symbols)) = symbols {
                legend.name(&symbols.items(format_args!("legend.{key}"))?, role)?;
            }
        }
        Ok(legend)
    }
}

#[derive(Default)]
struct Symbols(Capped<Symbol, MAX_SYMBOLS>);

impl<'de> Deserialize<'de> for Symbols {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        deserializer.deserialize_any(Self::default())
    }
}

impl<'de> Visitor<'de> for Symbols {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a string of characters, or a list of characters and numbers")
    }

    fn visit_str<E>(self, text: &str) -> std::result::Result<Self, E> {
        Ok(Self(text.chars().map(Symbol::Char).collect()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> std::result::Result<Self, A::Error> {
        Capped::deserialize(SeqAccessDeserializer::new(items)).map(Self)
    }
}
