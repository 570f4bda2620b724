//! What client generators need of the spec.

use serde_json::Value;
use utoipa::openapi::extensions::Extensions;
use utoipa::openapi::schema::AdditionalProperties;
use utoipa::openapi::{Object, OpenApi, RefOr, Schema};

pub(in crate::api) fn suit_generators(mut spec: OpenApi) -> OpenApi {
    for (name, schema) in &mut spec.components.get_or_insert_default().schemas {
        match schema {
            RefOr::T(Schema::Object(names)) if names.enum_values.is_some() => {
                prefix_constants(name, names)
            }
            // Java clients refuse a field that a later release adds, unless they are told to expect
            // it.
            RefOr::T(Schema::Object(object)) if !object.properties.is_empty() => {
                object
                    .additional_properties
                    .get_or_insert(Box::new(AdditionalProperties::FreeForm(true)));
            }
            RefOr::T(Schema::AllOf(parts)) => {
                add_keyword(&mut parts.extensions, "additionalProperties", true.into())
            }
            _ => {}
        }
    }
    spec
}

/// In Go, the constants of all enums share one scope.
fn prefix_constants(name: &str, schema: &mut Object) {
    let values = schema
        .enum_values
        .iter()
        .flatten()
        .filter_map(Value::as_str);
    let constants = values
        .map(|value| format!("{name}_{value}").to_uppercase())
        .collect();
    add_keyword(&mut schema.extensions, "x-enum-varnames", constants);
}

/// Adds a keyword that utoipa has no field for.
pub(super) fn add_keyword(keywords: &mut Option<Extensions>, keyword: &str, value: Value) {
    keywords
        .get_or_insert_default()
        .insert(keyword.to_owned(), value);
}
