//! Real answers, as the examples of responses.

use serde_json::Value;
use utoipa::openapi::{OpenApi, RefOr};

/// By operation id, the answer to that operation's JSON example. A test holds each to the server's.
const ANSWERS: &str = include_str!("examples.json");

pub(in crate::api) fn with_real_answers(mut spec: OpenApi) -> OpenApi {
    let answers: Value = serde_json::from_str(ANSWERS).unwrap_or_default();
    let operations = spec
        .paths
        .paths
        .values_mut()
        .flat_map(|path| [&mut path.get, &mut path.post])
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
        }
    }
    spec
}
