//! Who may use a server that has no key.

use reqwest::Method;
use serde_json::json;

use crate::cli::refusal;
use crate::client::{Answer, Server, send};

fn store_with(server: &Server, headers: &[(&str, &str)]) -> Answer {
    let mut request = server.request(Method::POST, "/maze/maps").body("..");
    for (name, value) in headers {
        request = request.header(*name, *value);
    }
    send(request)
}

#[test]
fn an_address_beyond_loopback_needs_a_key_or_leave() {
    let line = refusal(&["--listen", "0.0.0.0:0"]);
    assert!(
        line.contains("--api-key") && line.contains("--allow-anonymous"),
        "{line}"
    );
    // The store is opened next, so this gets past the check and still serves nobody.
    for leave in ["--allow-anonymous", "--api-key=secret"] {
        let line = refusal(&["--listen", "0.0.0.0:0", "--store", "no/such.db", leave]);
        assert!(line.contains("--store"), "{line}");
    }
}

#[test]
fn a_page_from_another_origin_may_write_only_if_it_is_listed() {
    let server = Server::start(&["--cors-origin", "https://friend.example,app://game"]);
    let other = ("origin", "https://other.example");
    for headers in [
        &[other][..],
        &[("origin", "null")],
        &[("origin", "http://127.0.0.1:1")],
        &[other, ("sec-fetch-site", "cross-site")],
        &[other, ("sec-fetch-site", "same-site")],
    ] {
        store_with(&server, headers).problem(403, "origin_not_allowed", "--cors-origin");
    }
    let own = ("origin", server.process.url.as_str());
    let cross_site = ("sec-fetch-site", "cross-site");
    for headers in [
        &[][..],
        &[own],
        &[own, ("sec-fetch-site", "same-origin")],
        &[("origin", "https://friend.example"), cross_site],
        &[("origin", "app://game"), cross_site],
    ] {
        assert_eq!(store_with(&server, headers).status, 201, "{headers:?}");
    }
    server.await_metric("wayfare_stored_maps", |maps| maps == 5.0);
    let link = server.request(Method::GET, "/lander/scenarios");
    send(link.header(cross_site.0, cross_site.1)).ok();
}

#[test]
fn a_public_host_name_is_answered_only_if_it_is_listed() {
    let server = Server::start(&["--allowed-host", "Maps.Example.com"]);
    let get = |path, host| send(server.request(Method::GET, path).header("host", host));
    for host in [
        "localhost:8080",
        "wayfare",
        "192.168.1.20:8080",
        "[::1]:8080",
        "game.localhost",
        "laptop.LOCAL.",
        "host.docker.internal",
        "wayfare.games.svc:80",
        "wayfare.games.svc.cluster.local",
        "maps.example.com:443",
    ] {
        get("/lander/scenarios", host).ok();
    }
    for host in [
        "other.example",
        "localhost.other.example",
        "127.0.0.1.other.example:8080",
        "evilmaps.example.com",
        "other.notlocal",
    ] {
        for path in ["/lander/scenarios", "/", "/openapi.json"] {
            get(path, host).problem(403, "host_not_allowed", "--allowed-host");
        }
        for path in ["/healthz", "/readyz", "/metrics"] {
            assert_eq!(get(path, host).status, 200);
        }
    }
}

#[test]
fn a_key_takes_the_place_of_both_checks() {
    let server = Server::start(&["--api-key", "secret"]);
    let headers = [
        ("host", "maps.example.com"),
        ("origin", "https://other.example"),
        ("authorization", "Bearer secret"),
    ];
    store_with(&server, &headers).has(json!({"cols": 2}));
    store_with(&server, &headers[..2]).problem(401, "unauthorized", "");
}

#[test]
#[cfg(unix)]
fn new_database_files_can_be_read_only_by_their_owner() {
    use std::os::unix::fs::PermissionsExt;

    let folder = tempfile::TempDir::new().unwrap();
    let server = Server::start(&["--store", folder.path().join("new.db").to_str().unwrap()]);
    server.create(json!({}));
    for name in ["new.db", "new.db-wal", "new.db-shm"] {
        let file = folder.path().join(name).metadata().unwrap();
        assert_eq!(file.permissions().mode() & 0o777, 0o600, "{name}");
    }
}

#[test]
fn compose_publishes_only_on_loopback_and_syncs_every_write() {
    let compose = include_str!("../../docker-compose.yml");
    let ports: Vec<_> = compose
        .lines()
        .filter_map(|line| line.trim().strip_prefix("ports: "))
        .collect();
    assert_eq!(
        ports,
        [r#"["127.0.0.1:8080:8080"]"#, r#"["127.0.0.1:8081:8081"]"#]
    );
    assert!(compose.contains("--appendfsync, always"));
}
