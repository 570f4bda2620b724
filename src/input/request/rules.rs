//! The `require` field.

use serde::{Deserialize, Deserializer};
use utoipa::ToSchema;
use utoipa::openapi::{ArrayBuilder, ObjectBuilder, RefOr, Schema, Type};

use super::fields::{Components, Value, named_values};
use crate::solver::dungeon::{self, Rules};

/// A further rule for a level. `exit`: it has one. `gold`: it has some. `all_exits`: each can be
/// reached. `connected`: walls cut off no area from the rogue.
#[derive(Clone, Copy, PartialEq, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum LevelRule {
    Exit,
    Gold,
    AllExits,
    Connected,
}

named_values!(LevelRule);

impl FromIterator<LevelRule> for Rules {
    fn from_iter<I: IntoIterator<Item = LevelRule>>(given: I) -> Self {
        let in_solver = |rule| match rule {
            LevelRule::Exit => dungeon::LevelRule::Exit,
            LevelRule::Gold => dungeon::LevelRule::Gold,
            LevelRule::AllExits => dungeon::LevelRule::AllExits,
            LevelRule::Connected => dungeon::LevelRule::Connected,
        };
        given.into_iter().map(in_solver).collect()
    }
}

impl<'de> Deserialize<'de> for Rules {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Vec::<LevelRule>::deserialize(deserializer).map(Self::from_iter)
    }
}

impl Value for Rules {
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
        names.map(LevelRule::from_query).collect()
    }
}
