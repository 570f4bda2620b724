//! OpenAPI schemas for the values that may take several JSON shapes.

use utoipa::openapi::schema::{AnyOfBuilder, ArrayBuilder, ObjectBuilder, Schema, Type};
use utoipa::openapi::{Ref, RefOr};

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

/// Each with its name.
pub(super) fn schemas() -> [(String, RefOr<Schema>); 3] {
    let one_symbol = any_of(
        "One character, a whole number or a boolean. `1`, `\"1\"` and `true` are one symbol.",
        [Type::String, Type::Integer, Type::Boolean].map(plain),
    );
    let symbols = any_of(
        "A string of characters, or a list of characters and numbers.",
        [plain(Type::String), list_of(symbol())],
    );
    let grid = any_of(
        "A rectangle of cells: a string with line breaks, a list of row strings, a matrix, or a \
         flat list with `cols` beside it. Cells in text may be separated by tabs, semicolons, \
         commas or spaces.",
        [
            plain(Type::String),
            list_of(plain(Type::String)),
            list_of(list_of(symbol())),
            list_of(symbol()),
        ],
    );
    [
        ("Symbol".into(), one_symbol),
        ("Symbols".into(), symbols),
        ("Grid".into(), grid),
    ]
}
