//! A Valkey that is hard to reach, has moved, or is short of memory.

use std::thread::{scope, sleep};
use std::time::Duration;

use serde_json::json;

use crate::cli::refusal;
use crate::client::{Server, long_flight};
use crate::maps::swamp;
use crate::process::{WAYFARE, clean_command, eventually};
use crate::proxy::Gateway;
use crate::valkey::{PASSWORD, Valkey, free_port};

#[test]
#[ignore = "needs Valkey or Redis"]
fn no_request_fails_after_a_firewall_has_dropped_the_idle_connections() {
    let valkey = Valkey::start();
    let gateway = Gateway::to(valkey.port);
    let server = Server::start(&["--store", &Valkey::url_at(gateway.port)]);
    let ids: Vec<_> = (0..12).map(|_| server.create(long_flight())).collect();
    for turn in 1..=3 {
        scope(|threads| {
            for id in &ids {
                threads.spawn(|| {
                    server
                        .step(id, json!({"power": 4}))
                        .has(json!({"turn": turn}))
                });
            }
        });
        sleep(Duration::from_millis(500));
        gateway.forget_connections();
    }
}

#[test]
#[ignore = "needs Valkey or Redis"]
fn it_follows_a_name_away_from_a_server_that_cannot_serve() {
    let orphan = format!("REPLICAOF 127.0.0.1 {}", free_port());
    for troubles in [
        &["CONFIG SET replica-serve-stale-data no", &orphan][..],
        &["CONFIG SET min-replicas-to-write 1"],
        &[&orphan],
    ] {
        let (old, new) = (Valkey::start(), Valkey::start());
        let gateway = Gateway::to(old.port);
        let server = Server::start(&["--store", &Valkey::url_at(gateway.port)]);
        let mut operator = old.connection();
        for trouble in troubles {
            let words: Vec<_> = trouble.split(' ').collect();
            redis::cmd(words[0])
                .arg(&words[1..])
                .exec(&mut operator)
                .unwrap();
        }
        let create = || server.post("/lander/sessions", json!({}));
        create().problem(503, "store_unavailable", "store");
        gateway.lead_new_connections_to(new.port);
        eventually(|| (create().status == 201).then_some(()));
    }
}

#[test]
#[ignore = "needs Valkey or Redis"]
fn a_large_map_takes_no_more_memory_than_the_manual_says() {
    let valkey = Valkey::start();
    let server = Server::start(&["--store", &valkey.url()]);
    let (idle, bytes) = (valkey.statistic("used_memory"), 3000 * 3000 * 9 / 8);
    valkey.run::<()>(&format!("CONFIG SET maxmemory {}", idle + 5 * bytes));
    let id = server.store_map(swamp(3000));
    assert_eq!(server.delete_map(&id).status, 204);
    server.put_map("world", swamp(3000)).version();
    let peak = valkey.statistic("used_memory_peak") - idle;
    assert!((bytes..5 * bytes).contains(&peak), "{peak}");
}

#[test]
fn a_password_that_needs_percent_encoding_is_told_so_and_not_shown() {
    for password in ["se/cret", "se#cret", "se?cret", "1#cret", "1?cret"] {
        let line = refusal(&[
            "--store",
            &format!("valkey://localhost:{password}@127.0.0.1:1"),
        ]);
        assert!(
            line.contains("percent-encoding") && !line.contains("cret"),
            "{line}"
        );
    }
}

#[test]
#[ignore = "needs Valkey or Redis"]
fn a_percent_encoded_password_works() {
    let valkey = Valkey::start();
    valkey.run::<()>("ACL SETUSER odd on >a/#?%@ ~* +@all");
    let url = format!("valkey://odd:a%2F%23%3F%25%40@127.0.0.1:{}", valkey.port);
    Server::start(&["--store", &url]).create(json!({}));
}

#[test]
#[ignore = "needs Valkey or Redis, and openssl"]
fn a_server_that_wants_a_client_certificate_gets_its_setting_named() {
    let folder = tempfile::TempDir::new().unwrap();
    let [key, certificate] =
        ["key", "certificate"].map(|name| format!("{}/{name}", folder.path().display()));
    let making = "req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1 \
                  -addext basicConstraints=critical,CA:FALSE";
    let made = clean_command("openssl")
        .args(making.split(' '))
        .args(["-keyout", &key, "-out", &certificate])
        .output();
    assert!(made.unwrap().status.success());
    let port = free_port().to_string();
    let valkey = Valkey::with_flags(&[
        "--tls-port",
        &port,
        "--tls-key-file",
        &key,
        "--tls-cert-file",
        &certificate,
        "--tls-ca-cert-file",
        &certificate,
    ]);
    let serve = || {
        let mut command = clean_command(WAYFARE);
        command.args([
            "--store",
            &format!("valkeys://:{PASSWORD}@127.0.0.1:{port}"),
        ]);
        command
            .env("SSL_CERT_FILE", &certificate)
            .env("WAYFARE_LISTEN", "127.0.0.1:0");
        command
    };
    let line = String::from_utf8(serve().output().unwrap().stderr).unwrap();
    assert!(line.contains("tls-auth-clients no"), "{line}");
    valkey.run::<()>("CONFIG SET tls-auth-clients no");
    Server::run(serve()).create(json!({}));
}
