//! Looking into a pipe without reading it.

/// How many bytes have been written to it, and not yet read. It is 0 where the system does not tell.
#[cfg(unix)]
pub(super) fn unread_bytes(pipe: &impl std::os::fd::AsFd) -> usize {
    rustix::io::ioctl_fionread(pipe).map_or(0, |bytes| bytes as usize)
}

#[cfg(not(unix))]
pub(super) fn unread_bytes<T>(_: &T) -> usize {
    0
}
