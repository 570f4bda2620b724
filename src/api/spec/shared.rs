//! The parts of the OpenAPI spec that no one handler owns.

use utoipa::OpenApi as _;
use utoipa::openapi::OpenApi;
use utoipa::openapi::path::Operation;
use utoipa::openapi::security::{HttpAuthScheme, HttpBuilder, SecurityRequirement, SecurityScheme};

use super::grid;
use super::operations::operations_of;
use super::problems::documented;
use crate::answers::{MapInclude, PathFormat, TrafficPathFormat};
use crate::api::maze::distances::FieldFormat;
use crate::api::maze::table::TableFormat;
use crate::api::problem::ProblemBody;
use crate::api::reply::Format;

const KEY_SCHEME: &str = "api_key";

/// The errors of every endpoint that reads a body.
const BODY_ERRORS: [(&str, &str); 3] = [
    (
        "400",
        "`malformed_body`: the body is not JSON, not text, or broken gzip.",
    ),
    ("413", "`body_too_large`: the body is over `--max-body-mb`."),
    (
        "415",
        "`unsupported_encoding`: the Content-Encoding is not gzip.",
    ),
];

/// The errors of every endpoint under `/maze`, `/roguelike` and `/lander`.
const COMMON_ERRORS: [(&str, &str); 5] = [
    (
        "401",
        "`unauthorized`: the server has API keys, and the request has none of them.",
    ),
    (
        "403",
        "`origin_not_allowed` or `host_not_allowed`: the server has no API key, and another site's page may have sent the request.",
    ),
    (
        "422",
        "`invalid_request`, `invalid_grid`, `invalid_scenario`, `limit_exceeded` or `idempotency_key_reused`. \
         `detail` says how to fix it.",
    ),
    ("500", "`internal`: a bug. The server stays up."),
    (
        "503",
        "`overloaded`, `store_unavailable`, `too_many_sessions`, `too_many_maps` or `too_many_keys`, with `Retry-After` if \
         waiting can help; or `timeout`.",
    ),
];

#[derive(utoipa::OpenApi)]
#[openapi(
    info(
        title = "Wayfare",
        description = "Can I get there safely? Wayfare answers for mazes (`/maze/reachable`), for dungeons with sleeping \
            monsters (`/roguelike/gold`), and for a Mars lander that is flown in sessions (`/lander/step`).\n\n\
            A body is JSON whatever its Content-Type, and may be gzipped. `null` means absent, and unknown fields are \
            refused. Errors are RFC 9457 problems with a stable `code`. Later releases may add fields, and values to \
            any set that is not an enum.",
    ),
    servers(
        (url = "/", description = "Wherever this spec came from."),
        (url = "http://127.0.0.1:8080", description = "A server with the default settings."),
    ),
    tags(
        (name = "maze", description = "Routes through grids of floor and walls, and over heights."),
        (name = "roguelike", description = "Gold that can be collected without waking a monster."),
        (name = "lander", description = "CodinGame's Mars Lander: sessions, simulation and pilots."),
        (name = "operations", description = "Health and metrics. These never need a key."),
    ),
    components(schemas(ProblemBody, Format, FieldFormat, TableFormat, MapInclude, PathFormat, TrafficPathFormat)),
)]
struct Base;

/// A NumPy `.npy` file of `float32`, with `inf` where there is no cost.
#[derive(utoipa::ToSchema)]
#[schema(value_type = String, format = Binary)]
#[expect(dead_code, reason = "only the spec needs it")]
pub(in crate::api) struct NpyFile(Vec<u8>);

pub(in crate::api) fn base() -> OpenApi {
    Base::openapi()
}

/// Gives every operation of `spec` the shared errors and the optional API key.
pub(in crate::api) fn with_shared_parts(mut spec: OpenApi) -> OpenApi {
    let bearer = HttpBuilder::new()
        .scheme(HttpAuthScheme::Bearer)
        .description(Some("Needed only if the server was given `--api-key`."));
    let components = spec.components.get_or_insert_default();
    components.schemas.extend(grid::schemas());
    components.add_security_scheme(KEY_SCHEME, SecurityScheme::Http(bearer.build()));
    for operation in operations_of(&mut spec) {
        operation.security = Some(vec![
            SecurityRequirement::default(),
            SecurityRequirement::new(KEY_SCHEME, [""; 0]),
        ]);
        add_errors(operation);
    }
    spec
}

fn add_errors(operation: &mut Operation) {
    let body_errors = BODY_ERRORS
        .into_iter()
        .filter(|_| operation.request_body.is_some());
    for (status, description) in body_errors.chain(COMMON_ERRORS) {
        operation
            .responses
            .responses
            .insert(status.to_owned(), documented(description).into());
    }
}
