//! Who may use a database file, and why it cannot be used. SQLite says only that it cannot.

use std::path::Path;

/// The file holds every id, so other users must not read it. SQLite gives its log the same mode.
/// If this fails, so will SQLite.
pub(super) fn create_for_its_owner(file: &Path) {
    let mut options = std::fs::File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    _ = options.append(true).create(true).open(file);
}

/// The cause and its remedy, if the file or its folder is out of this user's reach, or has no room.
pub(super) fn access_problem(file: &Path) -> Option<String> {
    let file = std::path::absolute(file).ok()?;
    let folder = file.parent()?;
    if folder.try_exists().is_ok_and(|exists| !exists) {
        return Some(format!(
            "the folder {} does not exist: create it",
            folder.display()
        ));
    }
    // SQLite keeps its log beside the file.
    write_problem(folder)
        .or_else(|| write_problem(&file))
        .or_else(|| room_problem(folder))
}

/// Even to read, SQLite must make a file of 32 KiB beside the database.
#[cfg(unix)]
fn room_problem(folder: &Path) -> Option<String> {
    const LEAST_FREE_BYTES: u64 = 1 << 20;
    let disk = rustix::fs::statvfs(folder).ok()?;
    (disk.f_bavail.saturating_mul(disk.f_frsize) < LEAST_FREE_BYTES).then(|| {
        format!(
            "the disk is full: free a few MiB where {} is",
            folder.display()
        )
    })
}

#[cfg(not(unix))]
fn room_problem(_: &Path) -> Option<String> {
    None
}

#[cfg(unix)]
fn write_problem(path: &Path) -> Option<String> {
    use rustix::fs::{Access, access};
    use rustix::io::Errno;
    let user = rustix::process::geteuid().as_raw();
    let place = path.display();
    match access(path, Access::WRITE_OK) {
        Err(Errno::ACCESS) => Some(format!(
            "user {user} may not write to {place}: run `chown {user}` on it (on the host, if it is \
             a bind mount), or run as its owner"
        )),
        Err(Errno::ROFS) => Some(format!(
            "{place} is read-only: mount a writable volume there"
        )),
        _ => None,
    }
}

#[cfg(not(unix))]
fn write_problem(_: &Path) -> Option<String> {
    None
}
