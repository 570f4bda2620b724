//! OpenAPI schemas for the values that may take several JSON shapes.

use utoipa::openapi::schema::{AnyOfBuilder, ArrayBuilder, ObjectBuilder, Schema, Type};
use utoipa::openapi::{Ref, RefOr};
use utoipa::{PartialSchema, ToSchema};

fn plain(kind: Type) -> RefOr<Schema> {
    ObjectBuilder::new().schema_type(kind).into()
}

fn list_of(item: RefOr<Schema>) -> RefOr<Schema> {
    ArrayBuilder::new().items(item).into()
}

fn any_of(description: &str, shapes: impl IntoIterator<Item = RefOr<Schema>>) -> RefOr<Schema> {
    let schema = shapes
        .into_iter()
        .fold(AnyOfBuilder::new(), AnyOfBuilder::item);
    Schema::AnyOf(schema.description(Some(description)).build()).into()
}

fn symbol() -> RefOr<Schema> {
    Ref::from_schema_name("Symbol").into()
}

struct Symbol;

impl ToSchema for Symbol {}

impl PartialSchema for Symbol {
    fn schema() -> RefOr<Schema> {
        let description =
            "One character, a whole number or a boolean. `1`, `\"1\"` and `true` are one symbol.";
        any_of(
            description,
            [Type::String, Type::Integer, Type::Boolean].map(plain),
        )
    }
}

pub(super) struct Grid;

impl ToSchema for Grid {
    fn schemas(schemas: &mut Vec<(String, RefOr<Schema>)>) {
        schemas.push((Symbol::name().into(), Symbol::schema()));
    }
}

impl PartialSchema for Grid {
    fn schema() -> RefOr<Schema> {
        any_of(
            "A rectangle of cells: a string with line breaks, a list of row strings, a matrix, or a flat list with \
             `cols` beside it. Cells in text may be separated by tabs, semicolons, commas or spaces.",
            [
                plain(Type::String),
                list_of(plain(Type::String)),
                list_of(list_of(symbol())),
                list_of(symbol()),
            ],
        )
    }
}

pub(super) struct Symbols;

impl ToSchema for Symbols {}

impl PartialSchema for Symbols {
    fn schema() -> RefOr<Schema> {
        any_of(
            "A string of characters, or a list of characters and numbers.",
            [plain(Type::String), list_of(symbol())],
        )
    }
}
