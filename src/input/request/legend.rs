//! The `legend` field.

use serde::Deserialize;
use utoipa::ToSchema;

use super::fields::{Fields, named_values};
use super::object::object_only;
use super::symbols::Symbols;
use crate::input::grid::{Legend, Role};
use crate::solver::Result;

/// Symbols that add to a maze's built-in ones, or override them.
#[derive(Default, Deserialize, ToSchema)]
#[serde(remote = "Self", deny_unknown_fields)]
pub(crate) struct MazeLegend {
    floor: Option<Symbols>,
    wall: Option<Symbols>,
    other: Option<OtherSymbols>,
}

/// Symbols that add to a dungeon's built-in ones, or override them.
#[derive(Default, Deserialize, ToSchema)]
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
#[derive(Clone, Copy, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum OtherSymbols {
    Floor,
    Wall,
}

named_values!(MazeLegend, DungeonLegend);

const ABOUT: &str = "Your own symbols.";

impl MazeLegend {
    pub fn declare(fields: &mut impl Fields) -> Legend {
        let given: Self = fields.in_body("legend", ABOUT).unwrap_or_default();
        let named = [(Role::Floor, given.floor), (Role::Wall, given.wall)];
        fields.checked(legend_of(named, given.other))
    }
}

impl DungeonLegend {
    pub fn declare(fields: &mut impl Fields) -> Legend {
        let given: Self = fields.in_body("legend", ABOUT).unwrap_or_default();
        let named = [
            (Role::Floor, given.floor),
            (Role::Wall, given.wall),
            (Role::Rogue, given.rogue),
            (Role::Gold, given.gold),
            (Role::Monster, given.monster),
        ];
        fields.checked(legend_of(named, given.other))
    }
}

fn legend_of(
    named: impl IntoIterator<Item = (Role, Option<Symbols>)>,
    other: Option<OtherSymbols>,
) -> Result<Legend> {
    let mut legend = Legend::default();
    legend.other = other.map(|other| match other {
        OtherSymbols::Floor => Role::Floor,
        OtherSymbols::Wall => Role::Wall,
    });
    for (role, symbols) in named {
        if let Some(Symbols(symbols)) = symbols {
            legend.name(&symbols.items(format_args!("legend.{role}"))?, role)?;
        }
    }
    Ok(legend)
}
