//! Keys, CORS, request ids, logs, probes and metrics.

use reqwest::Method;
use serde_json::{Value, json};

use crate::client::{Server, send};

#[test]
fn keys_guard_the_three_worlds_and_nothing_else() {
    let server = Server::start(&["--api-key", "first-key, second-key"]);
    let with = |authorization: &str| {
        send(
            server
                .request(Method::GET, "/lander/scenarios")
                .header("authorization", authorization),
        )
    };
    with("Bearer first-key").ok();
    with("bearer second-key").ok();
    for wrong in [
        "Bearer first",
        "Bearer first-key, second-key",
        "Bearer ",
        "Basic first-key",
        "first-key",
    ] {
        assert_eq!(
            with(wrong)
                .problem(401, "unauthorized", "API key")
                .header("www-authenticate"),
            "Bearer"
        );
    }
    for path in ["/maze/path", "/roguelike/gold", "/lander/sessions"] {
        server
            .post_raw(path, "")
            .problem(401, "unauthorized", "Authorization: Bearer");
    }
    for path in [
        "/",
        "/healthz",
        "/readyz",
        "/metrics",
        "/openapi.json",
        "/docs",
    ] {
        assert_eq!(server.get(path).status, 200, "{path}");
    }
    assert!(!server.process.log().contains("first-key"));
}

#[test]
fn browsers_may_call_only_from_the_listed_origins() {
    let from = |server: &Server, method, origin| {
        send(
            server
                .request(method, "/lander/step")
                .header("origin", origin)
                .header("access-control-request-method", "POST"),
        )
    };
    let server = Server::start(&[
        "--cors-origin",
        "https://a.example,https://b.example/",
        "--api-key",
        "key",
    ]);
    let preflight = from(&server, Method::OPTIONS, "https://b.example");
    assert_eq!(
        (
            preflight.status,
            preflight.header("access-control-allow-origin")
        ),
        (200, "https://b.example")
    );
    assert!(
        preflight
            .header("access-control-allow-headers")
            .contains("authorization")
    );
    assert!(
        preflight
            .header("access-control-allow-headers")
            .contains("idempotency-key")
    );
    let refused = from(&server, Method::POST, "https://a.example");
    assert!(
        refused.status == 401
            && refused
                .header("access-control-expose-headers")
                .contains("x-request-id")
    );

    for (server, allowed) in [
        (server, ""),
        (Server::start(&[]), ""),
        (Server::start(&["--cors-origin", "*"]), "*"),
    ] {
        assert_eq!(
            from(&server, Method::POST, "https://c.example").header("access-control-allow-origin"),
            allowed
        );
    }
}

#[test]
fn json_logs_carry_the_request_id_and_none_of_the_users_text() {
    let server = Server::start(&["--log-format", "json"]);
    let id = server.create(json!({}));
    let with_id = |request_id| {
        send(
            server
                .request(Method::GET, &format!("/lander/sessions/{id}"))
                .header("x-request-id", request_id),
        )
    };
    assert_eq!(with_id("trace-42").header("x-request-id"), "trace-42");
    assert_eq!(with_id("a \"forged\" id").header("x-request-id").len(), 36);

    let log = server.await_log("trace-42");
    let lines: Vec<Value> = log
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    let line = lines
        .iter()
        .find(|line| line["span"]["id"] == "trace-42")
        .unwrap();
    assert_eq!(
        (&line["route"], &line["status"]),
        (&json!("/lander/sessions/{id}"), &json!(200))
    );
    assert!(!log.contains(&id) && !log.contains("forged"));
}

#[test]
fn probes_and_metrics_describe_the_server() {
    let server = Server::start(&[]);
    server
        .get("/healthz")
        .has(json!({"version": env!("CARGO_PKG_VERSION")}));
    server
        .get("/readyz")
        .has(json!({"status": "ready", "store": "ok"}));
    let id = server.create(json!({}));
    server.session(&id);
    server.session("unknown");
    server.get("/made-up");
    for (series, value) in [
        (
            r#"wayfare_requests_total{method="GET",route="/lander/sessions/{id}",status="200"}"#,
            1.0,
        ),
        (
            r#"wayfare_request_duration_seconds_bucket{route="/lander/sessions/{id}",le="+Inf"}"#,
            2.0,
        ),
        (
            r#"wayfare_refusals_total{route="unmatched",code="not_found"}"#,
            1.0,
        ),
        (r#"wayfare_queue_depth{lane="quick"}"#, 0.0),
    ] {
        assert_eq!(server.metric(series), Some(value), "{series}");
    }
    server.await_metric("wayfare_live_sessions", |sessions| sessions == 1.0);
    server.await_metric("wayfare_store_up", |up| up == 1.0);
}

#[test]
fn a_browser_gets_a_file_again_only_if_it_has_changed() {
    let server = Server::start(&[]);
    let paths = [
        "/",
        "/playground/main.js",
        "/swagger-ui/",
        "/swagger-ui/swagger-ui-bundle.js",
        "/openapi.json",
    ];
    for path in paths {
        let first = server.get(path);
        assert_eq!(first.header("cache-control"), "no-cache", "{path}");
        let with_tags = |tags: &str| {
            send(
                server
                    .request(Method::GET, path)
                    .header("if-none-match", tags),
            )
        };

        let again = with_tags(&format!(r#""other", {}"#, first.header("etag")));
        assert_eq!((again.status, &again.text[..]), (304, ""), "{path}");
        for name in ["etag", "cache-control", "vary"] {
            assert_eq!(again.header(name), first.header(name), "{path}");
        }
        let head = server
            .request(Method::HEAD, path)
            .header("if-none-match", first.header("etag"));
        for answer in [again, send(head)] {
            assert_eq!(
                (answer.status, answer.header("content-length")),
                (304, ""),
                "{path}"
            );
        }
        let stale = with_tags(server.get("/playground/style.css").header("etag"));
        assert_eq!((stale.status, stale.text), (200, first.text));
    }
    assert_eq!(server.get("/swagger-ui/nothing.js").header("etag"), "");
}
