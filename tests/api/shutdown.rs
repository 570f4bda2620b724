//! Idle connections, and leaving without dropping a request.

use std::io::{Read, Write};
use std::net::TcpStream;

use crate::cli::signal;
use crate::client::{Server, post_head, read_until_closed};
use crate::process::eventually;

const HEALTH: &str = "GET /healthz HTTP/1.1\r\nhost: test\r\n\r\n";

#[test]
fn an_idle_connection_outlives_a_stalled_body() {
    let server = Server::start(&[]);
    let mut idle = server.connect(HEALTH);
    assert!(idle.read(&mut [0; 1000]).unwrap() > 0);
    let stalled = server.connect(post_head("/maze/path", 100) + "..");
    assert!(read_until_closed(stalled).contains("10 s"));
    idle.write_all(HEALTH.as_bytes()).unwrap();
    assert!(idle.read(&mut [0; 1000]).unwrap() > 0);
}

#[test]
fn a_draining_server_serves_but_is_not_ready() {
    let server = Server::start(&["--drain-secs", "600"]);
    signal(&server.process.child, "TERM");
    eventually(|| (server.get("/readyz").status == 503).then_some(()));
    let answer = server.post_raw("/roguelike/gold", "@$");
    assert_eq!((answer.status, answer.header("connection")), (200, "close"));
}

#[test]
fn a_connection_that_was_accepted_is_served_after_the_port_closes() {
    let mut server = Server::start(&[]);
    let mut accepted = server.connect("");
    let address = accepted.peer_addr().unwrap();
    signal(&server.process.child, "TERM");
    eventually(|| TcpStream::connect(address).err());
    accepted.write_all(HEALTH.as_bytes()).unwrap();
    assert!(read_until_closed(accepted).starts_with("HTTP/1.1 200"));
    assert!(server.process.child.wait().unwrap().success());
}
