//! The examples of responses: real answers, and a problem for each error's status.

use axum::http::StatusCode;
use serde_json::{Value, json};
use utoipa::openapi::{OpenApi, RefOr};

use crate::api::problem::PROBLEM_JSON;

/// By operation id, the answer to that operation's JSON example. A test holds each to the server's.
const ANSWERS: &str = include_str!("examples.json");

pub(in crate::api) fn with_real_answers(mut spec: OpenApi) -> OpenApi {
    let answers: Value = serde_json::from_str(ANSWERS).unwrap_or_default();
    let operations = spec
        .paths
        .paths
        .values_mut()
        .flat_map(|path| {
            [
                &mut path.get,
                &mut path.post,
                &mut path.put,
                &mut path.patch,
                &mut path.delete,
            ]
        })
        .flatten();
    for operation in operations {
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
