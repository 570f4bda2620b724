//! `wayfare serve`: sets up the process, then hands over to the server.

use super::logging::Log;
use super::process::{Failure, interruption};
use crate::api::{self, Settings};

pub(super) async fn run(settings: Settings) -> Result<(), Failure> {
    let log = Log::start(settings.log_format);
    raise_open_file_limit();
    let outcome = api::serve(&settings, log.dropped_lines.clone(), interruption()?).await;
    log.finish();
    Ok(outcome?)
}

/// The usual soft limit of 1,024 would let one client's idle connections lock out all others.
fn raise_open_file_limit() {
    #[cfg(unix)]
    {
        use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
        let maximum = getrlimit(Resource::Nofile).maximum;
        _ = setrlimit(
            Resource::Nofile,
            Rlimit {
                current: maximum,
                maximum,
            },
        );
    }
}
