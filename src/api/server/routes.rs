//! The one list of endpoints, from which both the router and the spec are made.

use axum::Router;
use axum::extract::Request;
use axum::http::StatusCode;
use axum::middleware::{from_fn, from_fn_with_state, map_response};
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::get;
use utoipa::openapi::OpenApi;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;
use utoipa_swagger_ui::SwaggerUi;

use super::access::{self, Keys};
use super::{caching, metrics, probes};
use crate::api::app::App;
use crate::api::lander::{plan, scenarios, sessions, simulate, step};
use crate::api::maze::{
    check_paths, climb, distances, maps, path, paths, reachable, table, traffic,
};
use crate::api::problem::{Code, Problem};
use crate::api::roguelike::{check, gold};
use crate::api::settings::Settings;
use crate::api::spec::{base, suit_generators, with_headers, with_real_answers, with_shared_parts};
use crate::playground;
use crate::solver::excerpt;

/// The endpoints that an API key guards. The spec has them in this order, so the main four come first.
fn worlds() -> OpenApiRouter<App> {
    OpenApiRouter::with_openapi(base())
        .routes(routes!(reachable::maze_reachable))
        .routes(routes!(gold::roguelike_gold))
        .routes(routes!(sessions::create_session))
        .routes(routes!(step::lander_step))
        .routes(routes!(path::maze_path))
        .routes(routes!(paths::maze_paths))
        .routes(routes!(check_paths::maze_check_paths))
        .routes(routes!(distances::maze_distances))
        .routes(routes!(table::maze_table))
        .routes(routes!(traffic::maze_traffic))
        .merge(stored_maps())
        .routes(routes!(climb::maze_climb))
        .routes(routes!(check::roguelike_check))
        .routes(routes!(scenarios::list_scenarios))
        .routes(routes!(scenarios::get_scenario))
        .routes(routes!(sessions::get_session, sessions::delete_session))
        .routes(routes!(sessions::fork_session))
        .routes(routes!(simulate::lander_simulate))
        .routes(routes!(plan::lander_plan))
}

fn stored_maps() -> OpenApiRouter<App> {
    OpenApiRouter::default()
        .routes(routes!(maps::create::create_map, maps::list::list_maps))
        .routes(routes!(
            maps::create::put_map,
            maps::patch::patch_map,
            maps::read::get_map,
            maps::delete::delete_map
        ))
        .routes(routes!(maps::changes::list_changes))
        .route_layer(map_response(caching::forbid))
}

fn operations() -> OpenApiRouter<App> {
    OpenApiRouter::default()
        .routes(routes!(probes::healthz))
        .routes(routes!(probes::readyz))
        .routes(routes!(metrics::metrics))
}

pub(crate) fn spec() -> OpenApi {
    let guarded = with_shared_parts(worlds().into_openapi());
    let whole = guarded.merge_from(operations().into_openapi());
    suit_generators(with_real_answers(with_headers(whole)))
}

pub(super) fn router(app: &App, settings: &Settings) -> Router {
    let mut worlds = Router::from(worlds());
    if !settings.api_key.is_empty() {
        worlds = worlds.route_layer(from_fn_with_state(
            Keys::new(&settings.api_key),
            access::require_key,
        ));
    }
    let swagger = Router::from(SwaggerUi::new("/swagger-ui").url("/openapi.json", spec()));
    let files = swagger
        .layer(map_response(explain_missing_file))
        .merge(playground::router())
        .route_layer(from_fn(caching::revalidate));
    worlds
        .merge(operations())
        .merge(files)
        .route("/docs", get(Redirect::temporary("/swagger-ui/")))
        .fallback(async |request: Request| not_found(request.uri().path()))
        .method_not_allowed_fallback(async || {
            Code::METHOD_NOT_ALLOWED.because(
                "This endpoint does not take that method. The Allow header lists those it does.",
            )
        })
        .with_state(app.clone())
}

/// Every path that `router` serves.
pub(super) fn templates() -> impl Iterator<Item = String> {
    const FILES: [&str; 5] = [
        "/docs",
        "/openapi.json",
        "/swagger-ui",
        "/swagger-ui/",
        "/swagger-ui/{*rest}",
    ];
    let files = FILES
        .into_iter()
        .chain(playground::paths())
        .map(str::to_owned);
    spec().paths.paths.into_keys().chain(files)
}

fn not_found(path: &str) -> Problem {
    Code::NOT_FOUND.because(format!(
        "There is nothing at {}. /swagger-ui lists the endpoints.",
        excerpt(path)
    ))
}

async fn explain_missing_file(response: Response) -> Response {
    match response.status() {
        StatusCode::NOT_FOUND | StatusCode::BAD_REQUEST => Code::NOT_FOUND
            .because("Swagger UI has no such file.")
            .into_response(),
        _ => response,
    }
}
