//! Schemas for the values that may take several JSON shapes.

use serde_json::{Value, json};
use utoipa::openapi::schema::{AnyOfBuilder, SchemaType};
use utoipa::openapi::{Object, RefOr, Schema, Type};

use super::generators::add_keyword;

/// Each with its name.
pub(super) fn schemas() -> [(String, RefOr<Schema>); 3] {
    let symbol = AnyOfBuilder::new()
        .item(Object::with_type(Type::String))
        .item(Object::with_type(Type::Integer))
        .item(Object::with_type(Type::Boolean))
        .item(Object::with_type(Type::Number))
        .description(Some(
            "One character, a whole number or a boolean. `1`, `\"1\"` and `true` are one symbol. \
             With `numbers` as `costs`, any number.",
        ));
    let symbol_list = json!({"type": "array", "items": {"$ref": "#/components/schemas/Symbol"}});
    let matrix = json!({"type": "array", "items": symbol_list});
    let grid = string_or(
        json!({"anyOf": [symbol_list, matrix]}),
        "A rectangle of cells: a string with line breaks, a list of row strings, a matrix, or a \
         flat list with `cols` beside it. Cells in text may be separated by tabs, semicolons, \
         commas or spaces.",
    );
    let symbols = string_or(
        symbol_list,
        "A string of characters, or a list of characters and numbers.",
    );
    [
        ("Symbol".into(), Schema::AnyOf(symbol.build()).into()),
        ("Symbols".into(), symbols),
        ("Grid".into(), grid),
    ]
}

/// Means the same as `anyOf`, which for a list gives Java that does not compile. Validators follow
/// `if` and `else`, and generators let any value through.
fn string_or(list: Value, description: &str) -> RefOr<Schema> {
    let mut schema = Object::with_type(SchemaType::AnyValue);
    schema.description = Some(description.to_owned());
    add_keyword(&mut schema.extensions, "if", json!({"type": "string"}));
    add_keyword(&mut schema.extensions, "else", list);
    Schema::Object(schema).into()
}
