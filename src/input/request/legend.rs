//! The `legend` field.

use serde::Deserialize;
use serde::de::DeserializeOwned;
use utoipa::ToSchema;
use utoipa::openapi::{ObjectBuilder, RefOr, Schema, Type};

use super::cost::Cost;
use super::fields::{Components, Fields, Value, named};
use super::lists::Capped;
use super::object::object_only;
use super::symbols::Symbols;
use crate::input::grid::Legend;
use crate::input::json::cause_of;
use crate::solver::maze::Kind;
use crate::solver::{Error, Result, Role};

pub(crate) const MAX_LEGEND_COSTS: usize = 10_000;

/// Symbols that add to a maze's built-in ones, or override them.
#[derive(Default, PartialEq, Deserialize, ToSchema)]
#[serde(remote = "Self", deny_unknown_fields)]
pub(crate) struct MazeLegend {
    floor: Option<Symbols>,
    wall: Option<Symbols>,
    /// Marks the start, in place of `S`.
    start: Option<Symbols>,
    /// Marks the goal, in place of `E`. Of several such cells, the cheapest to reach is the goal.
    goal: Option<Symbols>,
    /// Floor that does not cost 1, or that has a kind.
    #[schema(value_type = Option<Vec<TerrainCost>>, max_items = 10_000)]
    costs: Option<Capped<TerrainCost, MAX_LEGEND_COSTS>>,
    other: Option<OtherSymbols>,
}

/// Symbols for floor, and what it costs to enter it.
#[derive(PartialEq, Deserialize, ToSchema)]
#[serde(remote = "Self", deny_unknown_fields)]
struct TerrainCost {
    symbols: Symbols,
    /// From 0.01. Beside a `kind` it may also be 0, for impassable.
    #[schema(minimum = 0, maximum = 10_000)]
    cost: f64,
    /// A name that a `profile` or an edit can use, other than `wall` and `floor`. Its `symbols` may be empty.
    #[schema(pattern = "^[A-Za-z0-9_-]{1,32}$")]
    kind: Option<String>,
    /// Whether that `kind` blocks a `line_of_sight`, as a wall does. Default: false.
    opaque: Option<bool>,
}

object_only!(TerrainCost, r#"a cost such as {"symbols": "~", "cost": 6}"#);

/// Symbols that add to a dungeon's built-in ones, or override them.
#[derive(Default, PartialEq, Deserialize, ToSchema)]
#[serde(remote = "Self", deny_unknown_fields)]
pub(crate) struct DungeonLegend {
    floor: Option<Symbols>,
    wall: Option<Symbols>,
    rogue: Option<Symbols>,
    gold: Option<Symbols>,
    /// If it is given, only these are monsters, and any other letter is an unknown symbol.
    monster: Option<Symbols>,
    exit: Option<Symbols>,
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
pub(super) struct InQueryAsJson<T>(pub T);

impl<T: DeserializeOwned + ToSchema> Value for InQueryAsJson<T> {
    const LONGEST_JSON: usize = 8_000_000;

    fn schema(components: &mut Components) -> RefOr<Schema> {
        named::<T>(components)
    }

    fn query_schema(_: &mut Components) -> RefOr<Schema> {
        let spelling = "As JSON.";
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

const ABOUT: &str = r#"Your own symbols, such as `{"wall": "*"}`."#;

impl MazeLegend {
    /// `None` if the request has none.
    pub(super) fn declare(fields: &mut impl Fields) -> Option<Self> {
        let InQueryAsJson(given) = fields.option("legend", ABOUT)?;
        Some(given)
    }

    /// For a table of costs, in which it may only name numbers as floor or walls.
    pub(super) fn into_numbers(self) -> Result<Legend> {
        let other_keys = [
            ("start", self.start.is_some()),
            ("goal", self.goal.is_some()),
            ("costs", self.costs.is_some()),
            ("other", self.other.is_some()),
        ];
        if let Some((key, _)) = other_keys.into_iter().find(|&(_, is_given)| is_given) {
            let message = format!(
                "With `numbers` as `costs`, each number is its cell's cost, so `legend` takes only \
                 `floor` and `wall`. Leave out `legend.{key}`."
            );
            return Err(Error::request(format!("legend.{key}"), message));
        }
        let mut legend = Legend::default();
        for (role, symbols) in [(Role::Floor, self.floor), (Role::Wall, self.wall)] {
            let numbers = symbols
                .unwrap_or_default()
                .numbers_for(&mut legend, &format!("legend.{role}"))?;
            legend.name(&numbers, role)?;
        }
        Ok(legend)
    }

    pub(super) fn into_legend(self) -> Result<Legend> {
        let keys = [
            (Role::Floor, self.floor),
            (Role::Wall, self.wall),
            (Role::Start, self.start),
            (Role::Goal, self.goal),
        ];
        let mut legend = legend_of(keys, self.other)?;
        let costs = self.costs.unwrap_or_default().items("legend.costs")?;
        for (
            index,
            TerrainCost {
                symbols,
                cost,
                kind,
                opaque,
            },
        ) in costs.into_iter().enumerate()
        {
            let key = format!("legend.costs[{index}]");
            let symbols = symbols.listed_for(&mut legend, &format!("{key}.symbols"))?;
            let priced = match kind {
                Some(name) => legend.declare_kind(
                    &symbols,
                    Kind::new(&name, cost)
                        .map_err(|error| error.under(&key))?
                        .opaque_if(opaque == Some(true)),
                ),
                None if opaque == Some(true) => {
                    let message = format!("Only a kind can be `opaque`, so give `{key}` a `kind`.");
                    return Err(Error::request(format!("{key}.opaque"), message));
                }
                None => {
                    let refuse = |cause| {
                        Error::request(format!("{key}.cost"), format!("`{key}.cost`: {cause}."))
                    };
                    legend.price(&symbols, Cost::new(cost).map_err(refuse)?.0)
                }
            };
            priced.map_err(|error| error.in_field(key))?;
        }
        legend.check_kind_count()?;
        Ok(legend)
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
            (Role::Exit, given.exit),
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
            let symbols = symbols.listed_for(&mut legend, &format!("legend.{role}"))?;
            legend.name(&symbols, role)?;
        }
    }
    Ok(legend)
}
