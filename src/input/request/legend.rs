//! The `legend` field.

use serde::Deserialize;
use serde::de::DeserializeOwned;
use utoipa::ToSchema;
use utoipa::openapi::{ObjectBuilder, RefOr, Schema, Type};

use super::fields::{Components, Fields, Value, named};
use super::object::object_only;
use super::symbols::Symbols;
use crate::input::grid::{Legend, Role};
use crate::input::json::cause_of;
use crate::solver::Result;

/// Symbols that add to a maze's built-in ones, or override them.
#[derive(Default, PartialEq, Deserialize, ToSchema)]
#[serde(remote = "Self", deny_unknown_fields)]
pub(crate) struct MazeLegend {
    floor: Option<Symbols>,
    wall: Option<Symbols>,
    /// Marks the start, in place of `S`.
    start: Option<Symbols>,
    /// Marks the goal, in place of `E`.
    goal: Option<Symbols>,
    other: Option<OtherSymbols>,
}

/// Symbols that add to a dungeon's built-in ones, or override them.
#[derive(Default, PartialEq, Deserialize, ToSchema)]
#[serde(remote = "Self", deny_unknown_fields)]
pub(crate) struct DungeonLegend {
    floor: Option<Symbols>,
    wall: Option<Symbols>,
    rogue: Option<Symbols>,
    gold: Option<Symbols>,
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
#[derive(Clone, Copy, PartialEq, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum OtherSymbols {
    Floor,
    Wall,
}

/// An object that the query string gives as JSON, so that a bare file can have a legend.
#[derive(PartialEq, Deserialize)]
#[serde(transparent)]
struct InQueryAsJson<T>(T);

impl<T: DeserializeOwned + ToSchema> Value for InQueryAsJson<T> {
    fn schema(components: &mut Components) -> RefOr<Schema> {
        named::<T>(components)
    }

    fn query_schema(_: &mut Components) -> RefOr<Schema> {
        let spelling = r#"As JSON, such as `{"wall": "*"}`."#;
        ObjectBuilder::new()
            .schema_type(Type::String)
            .description(Some(spelling))
            .into()
    }

    fn from_query(text: &str) -> std::result::Result<Self, String> {
        serde_json::from_str(text).map_err(|error| {
            let hint = if error.is_data() {
                ""
            } else {
                "; it must be JSON, URL-encoded"
            };
            cause_of(&error) + hint
        })
    }
}

const ABOUT: &str = "Your own symbols.";

impl MazeLegend {
    pub fn declare(fields: &mut impl Fields) -> Legend {
        let given: Self = fields
            .option("legend", ABOUT)
            .map(|InQueryAsJson(legend)| legend)
            .unwrap_or_default();
        let keys = [
            (Role::Floor, given.floor),
            (Role::Wall, given.wall),
            (Role::Start, given.start),
            (Role::Goal, given.goal),
        ];
        fields.checked(legend_of(keys, given.other))
    }
}

impl DungeonLegend {
    pub fn declare(fields: &mut impl Fields) -> Legend {
        let given: Self = fields
            .option("legend", ABOUT)
            .map(|InQueryAsJson(legend)| legend)
            .unwrap_or_default();
        let keys = [
            (Role::Floor, given.floor),
            (Role::Wall, given.wall),
            (Role::Rogue, given.rogue),
            (Role::Gold, given.gold),
            (Role::Monster, given.monster),
        ];
        fields.checked(legend_of(keys, given.other))
    }
}

fn legend_of(
    keys: impl IntoIterator<Item = (Role, Option<Symbols>)>,
    other: Option<OtherSymbols>,
) -> Result<Legend> {
    let mut legend = Legend::default();
    legend.other = other.map(|other| match other {
        OtherSymbols::Floor => Role::Floor,
        OtherSymbols::Wall => Role::Wall,
    });
    for (role, symbols) in keys {
        if let Some(symbols) = symbols {
            symbols.add_to(&mut legend, role, &format!("legend.{role}"))?;
        }
    }
    Ok(legend)
}
