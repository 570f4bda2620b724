//! The process's limits, and how it ends: by a failure, or by a signal.

/// One line that says why the program stops.
pub(super) type Failure = Box<dyn std::error::Error>;

pub(super) fn on_one_line(error: &clap::Error) -> String {
    let message = error.to_string();
    let first_paragraph: Vec<_> = message
        .lines()
        .take_while(|line| !line.is_empty())
        .map(str::trim)
        .collect();
    first_paragraph
        .join(" ")
        .trim_start_matches("error: ")
        .to_owned()
}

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

/// The same for Ctrl-C, Ctrl-Break, a console that closes, and a system or container that shuts down.
#[cfg(windows)]
pub(super) fn interruption() -> std::io::Result<impl Future<Output = ()>> {
    use tokio::signal::windows::{ctrl_break, ctrl_c, ctrl_close, ctrl_shutdown};
    let (mut interrupt, mut break_key) = (ctrl_c()?, ctrl_break()?);
    let (mut close, mut shutdown) = (ctrl_close()?, ctrl_shutdown()?);
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = break_key.recv() => {}
            _ = close.recv() => {}
            _ = shutdown.recv() => {}
        }
    })
}

/// The usual soft limit of 1,024 would let one client's idle connections lock out all others, and
/// is too low for the pipes of many bots.
pub(super) fn raise_open_file_limit() {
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

/// A write past `ulimit -f` then fails, where it would have killed the process.
pub(super) fn survive_file_size_limit() {
    #[cfg(unix)]
    {
        use tokio::signal::unix::{SignalKind, signal};
        // The handler stays once it is set.
        _ = signal(SignalKind::from_raw(rustix::process::Signal::XFSZ.as_raw()));
    }
}
