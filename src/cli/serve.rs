//! `wayfare serve`: sets up the process, then hands over to the server.

use super::logging::Log;
use super::process::{Failure, interruption, raise_open_file_limit};
use crate::api::{self, Settings};

pub(super) async fn run(settings: Settings) -> Result<(), Failure> {
    let log = Log::start(settings.log_format);
    raise_open_file_limit();
    let outcome = api::serve(&settings, log.dropped_lines.clone(), interruption()?).await;
    log.finish();
    Ok(outcome?)
}
