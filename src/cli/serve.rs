//! `wayfare serve`: sets up the process, then hands over to the server.

use std::io::{IsTerminal, stderr};

use tracing_subscriber::EnvFilter;
use tracing_subscriber::filter::LevelFilter;

use super::process::{Failure, interruption};
use crate::api::{self, LogFormat, Settings};

pub(super) async fn run(settings: Settings) -> Result<(), Failure> {
    start_logging(settings.log_format);
    raise_open_file_limit();
    Ok(api::serve(&settings, interruption()?).await?)
}

fn start_logging(format: LogFormat) {
    let filter = EnvFilter::builder()
        .with_default_directive(LevelFilter::INFO.into())
        .from_env_lossy();
    // A log that cannot be written, as on a full disk, must not fail the request.
    let logs = tracing_subscriber::fmt()
        .with_writer(stderr)
        .log_internal_errors(false)
        .with_env_filter(filter)
        .with_target(false);
    match format {
        LogFormat::Text => logs.with_ansi(stderr().is_terminal()).init(),
        LogFormat::Json => logs.json().flatten_event(true).with_span_list(false).init(),
    }
    std::panic::set_hook(Box::new(|panic| {
        tracing::error!(panic = panic.to_string(), "hit a bug")
    }));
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
