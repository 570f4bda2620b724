//! Problems as the spec lists them.

use std::collections::BTreeMap;

use utoipa::IntoResponses;
use utoipa::openapi::{Content, Ref, RefOr, Response, ResponseBuilder};

use crate::api::problem::PROBLEM_JSON;

/// The 404 of every endpoint that takes a session id.
pub(in crate::api) struct NoSession;

impl IntoResponses for NoSession {
    fn responses() -> BTreeMap<String, RefOr<Response>> {
        not_found("session_not_found")
    }
}

/// The 404 of every endpoint that takes a map id.
pub(in crate::api) struct NoMap;

impl IntoResponses for NoMap {
    fn responses() -> BTreeMap<String, RefOr<Response>> {
        not_found("map_not_found")
    }
}

/// The 409 of the endpoints that write to a named map.
pub(in crate::api) struct MapConflict;

impl IntoResponses for MapConflict {
    fn responses() -> BTreeMap<String, RefOr<Response>> {
        let description = "`version_conflict`, `map_exists`, `map_is_snapshot`, `would_block` or `tile_conflict`. Nothing was changed.";
        [("409".to_owned(), documented(description).into())].into()
    }
}

fn not_found(code: &str) -> BTreeMap<String, RefOr<Response>> {
    let description =
        format!("`{code}`: it is unknown, has expired, or is on a replica that shares no store.");
    [("404".to_owned(), documented(&description).into())].into()
}

pub(super) fn documented(description: &str) -> ResponseBuilder {
    let problem = Content::new(Some(Ref::from_schema_name("Problem")));
    ResponseBuilder::new()
        .description(description)
        .content(PROBLEM_JSON, problem)
}
