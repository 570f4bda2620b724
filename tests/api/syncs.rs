//! That SQLite's writes reach the disk before they are answered, as strace sees it.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::thread::scope;

use serde_json::json;
use tempfile::NamedTempFile;

use crate::cli::signal;
use crate::client::{Answer, Server, hover, hovering_flight};

const CLIENTS: usize = 32;

/// Watches a running server's syncs.
struct Tracer {
    strace: Child,
    trace: NamedTempFile,
}

impl Tracer {
    fn attach(server: &Server, flags: &[&str]) -> Self {
        let trace = NamedTempFile::new().unwrap();
        let mut strace = Command::new("strace")
            .args(["--follow-forks", "--trace=fsync,fdatasync"])
            .arg(format!("--attach={}", server.process.child.id()))
            .arg(format!("--output={}", trace.path().display()))
            .args(flags)
            .stderr(Stdio::piped())
            .spawn()
            .expect("strace on the PATH");
        let mut greeting = String::new();
        BufReader::new(strace.stderr.as_mut().unwrap())
            .read_line(&mut greeting)
            .unwrap();
        assert!(greeting.contains("attached"), "{greeting}");
        Self { strace, trace }
    }

    /// Returns how many syncs it saw.
    fn detach(mut self) -> usize {
        signal(&self.strace, "TERM");
        self.strace.wait().unwrap();
        let trace = std::fs::read_to_string(self.trace.path()).unwrap();
        trace.matches("sync(").count()
    }
}

fn step_at_once(server: &Server, ids: &[String], turns: usize) -> Vec<Answer> {
    let fly = |id| (0..turns).map(move |turn| server.step(id, hover(turn)));
    scope(|threads| {
        let clients: Vec<_> = ids
            .iter()
            .map(|id| threads.spawn(move || fly(id).collect::<Vec<_>>()))
            .collect();
        clients
            .into_iter()
            .flat_map(|client| client.join().unwrap())
            .collect()
    })
}

#[test]
#[ignore = "needs strace"]
fn no_write_is_answered_unless_its_sync_succeeds() {
    let server = Server::start(&[]);
    let ids = [(); CLIENTS].map(|()| server.create(hovering_flight()));
    let map_id = server.store_map(json!({"grid": ".."}));

    let tracer = Tracer::attach(&server, &["--inject=fsync,fdatasync:error=EIO"]);
    let mut answers = step_at_once(&server, &ids, 1);
    answers.push(server.post("/lander/sessions", json!({})));
    answers.push(server.post_raw("/maze/maps", ".."));
    answers.push(server.delete_map(&map_id));
    answers.push(server.delete(&ids[0]));
    tracer.detach();
    for answer in answers {
        answer.problem(503, "store_unavailable", "store");
    }
    for answer in step_at_once(&server, &ids, 1) {
        answer.has(json!({"turn": 1}));
    }
}

#[test]
#[ignore = "needs strace"]
fn a_lone_step_has_its_own_sync_and_steps_that_wait_together_share_one() {
    const TURNS: usize = 30;
    let server = Server::start(&[]);
    let syncs_for = |clients| {
        let ids: Vec<_> = (0..clients)
            .map(|_| server.create(hovering_flight()))
            .collect();
        // As on a slow disk, so that the clients overlap however busy this machine is.
        let tracer = Tracer::attach(&server, &["--inject=fsync,fdatasync:delay_exit=5ms"]);
        for answer in step_at_once(&server, &ids, TURNS) {
            answer.ok();
        }
        tracer.detach()
    };
    assert!(syncs_for(1) >= TURNS);
    let shared = syncs_for(CLIENTS);
    assert!((TURNS..=CLIENTS * TURNS / 3).contains(&shared), "{shared}");
}
