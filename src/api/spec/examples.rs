//! The examples that no handler states: real responses, a problem for each error's status, and requests on
//! a stored map.

use axum::http::StatusCode;
use serde_json::{Value, json};
use utoipa::openapi::example::ExampleBuilder;
use utoipa::openapi::path::{Operation, Parameter};
use utoipa::openapi::{OpenApi, RefOr};

use super::operations::operations_of;
use crate::api::problem::PROBLEM_JSON;

/// By operation id, the response to that operation's JSON example. A test holds each to the server's.
const ANSWERS: &str = include_str!("examples.json");

pub(in crate::api) fn with_real_answers(mut spec: OpenApi) -> OpenApi {
    let answers: Value = serde_json::from_str(ANSWERS).unwrap_or_default();
    for operation in operations_of(&mut spec) {
        add_stored_map_example(operation);
        let answer = operation
            .operation_id
            .as_ref()
            .and_then(|id| answers.get(id));
        for (status, response) in &mut operation.responses.responses {
            if status.starts_with('2')
                && let RefOr::T(response) = response
                && let Some(RefOr::T(json)) = response.content.get_mut("application/json")
            {
                json.example = answer.cloned();
            }
            if let RefOr::T(response) = response
                && let Some(RefOr::T(problem)) = response.content.get_mut(PROBLEM_JSON)
            {
                problem.example = problem_example(status, &response.description);
            }
        }
    }
    spec
}

/// An endpoint that takes a `map_id` also offers a body with no grid.
fn add_stored_map_example(operation: &mut Operation) -> Option<()> {
    let is_map_id = |parameter: &RefOr<Parameter>| matches!(parameter, RefOr::T(parameter) if parameter.name == "map_id");
    operation
        .parameters
        .as_ref()?
        .iter()
        .find(|parameter| is_map_id(parameter))?;
    let RefOr::T(body) = operation.request_body.as_mut()? else {
        return None;
    };
    let RefOr::T(json) = body.content.get_mut("application/json")? else {
        return None;
    };
    let with_grid = json.example.take()?;
    let mut without = with_grid.clone();
    without.as_object_mut()?.remove("grid");
    for (name, summary, value) in [
        ("grid", "A grid of its own", with_grid),
        ("stored_map", "A stored map: fill in map_id above", without),
    ] {
        let example = ExampleBuilder::new().summary(summary).value(Some(value));
        json.examples.insert(name.to_owned(), example.into());
    }
    Some(())
}

/// Its code is the first that `description` names. Without it, Swagger UI would show a status of 0.
fn problem_example(status: &str, description: &str) -> Option<Value> {
    let status: StatusCode = status.parse().ok()?;
    Some(json!({
        "title": status.canonical_reason()?,
        "status": status.as_u16(),
        "detail": "What is wrong, and how to fix it.",
        "code": description.split('`').nth(1)?,
    }))
}
