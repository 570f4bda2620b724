//! Running one suite on every store.

use std::thread::scope;

use crate::client::{Answer, Server};

/// Starts a server with these flags on the store under test. Two from one call share that store.
pub type Start<'a> = &'a dyn Fn(&[&str]) -> Server;

macro_rules! on_every_store {
    ($($test:ident),* $(,)?) => {
        mod sqlite {
            $(#[test]
            fn $test() {
                let folder = tempfile::TempDir::new().unwrap();
                let path = folder.path().join("sessions.db");
                crate::stores::on_store(path.to_str().unwrap(), super::$test);
            })*
        }

        mod valkey {
            $(#[test]
            #[ignore = "needs Valkey or Redis"]
            fn $test() {
                let valkey = crate::valkey::Valkey::start();
                crate::stores::on_store(&valkey.url(), super::$test);
            })*
        }
    };
}

pub fn on_store(store: &str, test: fn(Start)) {
    test(&|flags| Server::start(&[&["--store", store], flags].concat()));
}

pub(crate) use on_every_store;

/// Makes `count` calls at once, spread over two servers.
pub fn race(
    servers: &[Server; 2],
    count: usize,
    call: impl Fn(&Server, usize) -> Answer + Sync,
) -> Vec<Answer> {
    let call = &call;
    scope(|scope| {
        let racers: Vec<_> = (0..count)
            .map(|racer| scope.spawn(move || call(&servers[racer % 2], racer)))
            .collect();
        racers
            .into_iter()
            .map(|racer| racer.join().unwrap())
            .collect()
    })
}
