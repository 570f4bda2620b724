//! `wayfare serve`: sets up the process, then hands over to the server.

use super::logging::Log;
use super::process::{Failure, interruption, raise_open_file_limit, survive_file_size_limit};
use crate::api::{self, Settings};

pub(super) async fn run(settings: Settings) -> Result<(), Failure> {
    survive_file_size_limit();
    let log = Log::start(settings.log_format);
    raise_open_file_limit();
    let outcome = api::serve(&settings, log.dropped_lines.clone(), interruption()?).await;
    log.finish();
    Ok(outcome?)
}
