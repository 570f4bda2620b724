//! The `require` field.

use serde::{Deserialize, Deserializer};
use utoipa::openapi::{ArrayBuilder, ObjectBuilder, RefOr, Schema, Type};

use super::fields::{Components, Value, named_values};
use crate::solver::dungeon::{LevelRule, Rules};

named_values!(LevelRule);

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
