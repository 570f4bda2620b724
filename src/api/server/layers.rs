//! What every request passes through before it is routed.
//!
//! These wrap the router from outside, since a layer inside it would box each request again.

use std::convert::Infallible;
use std::panic::AssertUnwindSafe;
use std::time::Duration;

use axum::Router;
use axum::extract::Request;
use axum::response::{IntoResponse, Response};
use futures_util::FutureExt;
use tower::{Layer, ServiceBuilder, ServiceExt, service_fn};
use tower_http::cors::CorsLayer;

use super::browsers::{self, Guards};
use super::endpoint_metrics::EndpointTable;
use super::{access, caching, observe, routes};
use crate::api::app::App;
use crate::api::problem::{Code, Problem};
use crate::api::settings::Settings;

pub(super) struct Layers {
    app: App,
    routes: EndpointTable,
    cors: Option<CorsLayer>,
    guards: Guards,
    router: Router,
}

impl Layers {
    pub fn around(router: Router, app: &App, settings: &Settings) -> Self {
        let origins = &settings.cors_origin;
        Self {
            app: app.clone(),
            routes: EndpointTable::new(routes::templates()),
            cors: (!origins.is_empty()).then(|| access::cors(origins)),
            guards: browsers::guards(settings),
            router,
        }
    }

    pub async fn answer(&self, request: Request) -> Response {
        // The deadline is inside CORS, so that a browser may read its refusal.
        let routed =
            service_fn(|request| route_in_time(self.router.clone(), request, self.app.timeout));
        let guarded = ServiceBuilder::new()
            .option_layer(self.cors.as_ref())
            .service(self.guards.layer(routed));
        let route = self.routes.of_path(request.uri().path());
        observe::observe(&self.app, route, request, guarded).await
    }
}

async fn route_in_time(
    router: Router,
    request: Request,
    limit: Duration,
) -> Result<Response, Infallible> {
    let routing = AssertUnwindSafe(router.oneshot(request)).catch_unwind();
    let problem = match tokio::time::timeout(limit, routing).await {
        Ok(Ok(response)) => return response.map(caching::without_false_length),
        Ok(Err(_)) => Problem::bug(),
        Err(_) => Code::TIMEOUT.because(format!(
            "The request took longer than the limit of {} s. Send less, or raise --timeout-secs.",
            limit.as_secs()
        )),
    };
    Ok(problem.into_response())
}

#[cfg(test)]
mod tests {
    use axum::body::Body;
    use axum::http::StatusCode;
    use axum::routing::get;

    use super::*;
    use crate::api::server::metrics;

    #[tokio::test]
    async fn a_panic_in_a_handler_is_a_500_problem() {
        use clap::{Args, FromArgMatches};
        let flags = Settings::augment_args(clap::Command::new("test")).get_matches_from(["test"]);
        let settings = Settings::from_arg_matches(&flags).unwrap();
        let store = crate::store::open("memory").unwrap();
        let (log, _writer) = tracing_appender::non_blocking(std::io::sink());
        let app = App::new(
            &settings,
            store,
            metrics::install().unwrap(),
            log.error_counter(),
        );
        let panicking = Router::new().route("/", get(async || -> StatusCode { panic!("a bug") }));
        let service = Layers::around(panicking, &app, &settings);

        let response = service.answer(Request::new(Body::empty())).await;
        assert_eq!(response.status(), 500);
        assert_eq!(response.extensions().get(), Some(&Code::INTERNAL));
        assert!(response.headers().contains_key("x-request-id"));
    }
}
