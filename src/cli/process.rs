//! How the process ends: by a failure, or by a signal.

/// One line that says why the program stops.
pub(super) type Failure = Box<dyn std::error::Error>;

/// Listens from now on, and completes at SIGTERM or Ctrl-C.
#[cfg(unix)]
pub(super) fn interruption() -> std::io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let mut terminate = signal(SignalKind::terminate())?;
    let mut interrupt = signal(SignalKind::interrupt())?;
    Ok(async move {
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
    })
}

#[cfg(not(unix))]
pub(super) fn interruption() -> std::io::Result<impl Future<Output = ()>> {
    Ok(async { _ = tokio::signal::ctrl_c().await })
}
