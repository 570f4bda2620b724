//! A slow link to a server on loopback.

use std::io::{Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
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
