//! The `require` field.

use serde::Deserialize;
use utoipa::ToSchema;
use utoipa::openapi::{ArrayBuilder, ObjectBuilder, RefOr, Schema, Type};

use super::fields::{Components, Value, named_values};
use crate::solver::dungeon::{self, Rules};

/// A further rule for a level. `exit`: it has one. `gold`: it has some. `all_exits`: each can be
/// reached. `connected`: walls cut off no area from the rogue. `enclosed`: walls keep the rogue from the
/// grid's edge, whatever the monsters do.
#[derive(Clone, Copy, PartialEq, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum LevelRule {
    Exit,
    Gold,
    AllExits,
    Connected,
    Enclosed,
}

named_values!(LevelRule);

impl From<LevelRule> for dungeon::LevelRule {
    fn from(rule: LevelRule) -> Self {
        match rule {
            LevelRule::Exit => Self::Exit,
            LevelRule::Gold => Self::Gold,
            LevelRule::AllExits => Self::AllExits,
            LevelRule::Connected => Self::Connected,
            LevelRule::Enclosed => Self::Enclosed,
        }
    }
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(from = "Vec<LevelRule>")]
pub(crate) struct GivenRules(pub Rules);

impl From<Vec<LevelRule>> for GivenRules {
    fn from(rules: Vec<LevelRule>) -> Self {
        Self(rules.into_iter().map(dungeon::LevelRule::from).collect())
    }
}

impl Value for GivenRules {
    const LONGEST_JSON: usize = 10_000;

    fn schema(components: &mut Components) -> RefOr<Schema> {
        ArrayBuilder::new()
            .items(LevelRule::schema(components))
            .into()
    }

    fn query_schema(_: &mut Components) -> RefOr<Schema> {
        ObjectBuilder::new()
            .schema_type(Type::String)
            .description(Some("Separated by commas, such as `exit,gold`."))
            .into()
    }

    fn from_query(text: &str) -> Result<Self, String> {
        let names = text.split(',').map(str::trim);
        names
            .map(LevelRule::from_query)
            .collect::<Result<Vec<_>, _>>()
            .map(Self::from)
    }
}
