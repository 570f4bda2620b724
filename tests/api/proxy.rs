//! Bad links to a server on loopback: a slow one, and a gateway that forgets or moves its connections.

use std::io::{Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU16, AtomicUsize, Ordering::Relaxed};
use std::thread::{sleep, spawn};
use std::time::Duration;

/// No small request or reply has this many bytes.
const LARGE: usize = 50_000;

/// It holds each message back until all of it would have crossed the link.
pub struct SlowLink {
    pub port: u16,
    /// While this is set, a connection gets no reply once it has sent a large request.
    loses_replies: Arc<AtomicBool>,
}

impl SlowLink {
    pub fn to(server_port: u16, bytes_a_second: f64) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let link = Self {
            port: listener.local_addr().unwrap().port(),
            loses_replies: Arc::default(),
        };
        let loses_replies = link.loses_replies.clone();
        spawn(move || {
            for client in listener.incoming() {
                let client = client.unwrap();
                let Ok(server) = TcpStream::connect(("127.0.0.1", server_port)) else {
                    return;
                };
                let (to_client, to_server) =
                    (client.try_clone().unwrap(), server.try_clone().unwrap());
                let is_cut = Arc::new(AtomicBool::new(false));
                let (cuts, loses_replies) = (is_cut.clone(), loses_replies.clone());
                spawn(move || {
                    relay(client, to_server, bytes_a_second, |bytes| {
                        cuts.fetch_or(bytes > LARGE && loses_replies.load(Relaxed), Relaxed);
                        true
                    });
                });
                spawn(move || relay(server, to_client, bytes_a_second, |_| !is_cut.load(Relaxed)));
            }
        });
        link
    }

    pub fn lose_replies_to_large_requests(&self, loses: bool) {
        self.loses_replies.store(loses, Relaxed);
    }
}

/// It stands for a firewall, and for a name that may come to mean another server.
pub struct Gateway {
    pub port: u16,
    server_port: Arc<AtomicU16>,
    /// Connections from an earlier era carry nothing.
    era: Arc<AtomicUsize>,
}

impl Gateway {
    pub fn to(server_port: u16) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let gateway = Self {
            port: listener.local_addr().unwrap().port(),
            server_port: Arc::new(server_port.into()),
            era: Arc::default(),
        };
        let (server_port, era) = (gateway.server_port.clone(), gateway.era.clone());
        spawn(move || {
            for client in listener.incoming() {
                let client = client.unwrap();
                let Ok(server) = TcpStream::connect(("127.0.0.1", server_port.load(Relaxed)))
                else {
                    return;
                };
                for (from, to) in [(&client, &server), (&server, &client)] {
                    let (from, to) = (from.try_clone().unwrap(), to.try_clone().unwrap());
                    let (own_era, era) = (era.load(Relaxed), era.clone());
                    spawn(move || relay(from, to, f64::INFINITY, |_| era.load(Relaxed) == own_era));
                }
            }
        });
        gateway
    }

    pub fn forget_connections(&self) {
        self.era.fetch_add(1, Relaxed);
    }

    pub fn lead_new_connections_to(&self, server_port: u16) {
        self.server_port.store(server_port, Relaxed);
    }
}

/// `passes` is asked about each message, by its length.
fn relay(
    mut from: TcpStream,
    mut to: TcpStream,
    bytes_a_second: f64,
    passes: impl Fn(usize) -> bool,
) {
    while let Some(message) = next_message(&mut from) {
        sleep(Duration::from_secs_f64(
            message.len() as f64 / bytes_a_second,
        ));
        if passes(message.len()) && to.write_all(&message).is_err() {
            break;
        }
    }
    _ = to.shutdown(Shutdown::Write);
}

/// All that arrives before the next pause.
fn next_message(from: &mut TcpStream) -> Option<Vec<u8>> {
    let mut message = vec![0];
    from.set_read_timeout(None).ok()?;
    from.read_exact(&mut message).ok()?;
    from.set_read_timeout(Some(Duration::from_millis(20)))
        .ok()?;
    _ = from.read_to_end(&mut message);
    Some(message)
}
