//! Why a map cannot be had or stored.

use crate::store::StoreError;

#[derive(Debug, thiserror::Error)]
pub(crate) enum MapError {
    #[error(
        "There is no such map. Store one with PUT /maze/maps/{{name}}, or with POST /maze/maps and use the `map_id` that it answers: \
         an id from an example names none. A map that was stored may have been deleted or have expired, or \
         be on a replica that does not share this one's store."
    )]
    NotFound,
    #[error(
        "A map's name has 1 to 64 letters, digits, `-`, `_` and `.`. It starts with a letter or a digit, \
         and does not look like a generated id."
    )]
    BadName,
    #[error("A map has that name, at version {version}. To replace it, give that as `if_version`.")]
    Exists { version: u64 },
    #[error(
        "The map is now at version {version}, so nothing was changed. Look at it again, and then retry."
    )]
    VersionConflict { version: u64 },
    #[error(
        "The changes after that version are no longer kept, or it is not in this map's history. Read the whole \
         map with GET /maze/maps/{{name}}?include=source, and go on from its `version`."
    )]
    ChangesGone { version: u64 },
    #[error(
        "That map is a snapshot, and never changes. Give it a name by sending its `map_id` to PUT \
         /maze/maps/{{name}}, and change that."
    )]
    IsSnapshot,
    #[error(
        "This would take the stored maps past their limit of {mib} MiB. To make room, delete \
         some with DELETE /maze/maps/{{id}}, raise --max-maps-mb, or {}.",
        if *can_expire { "wait for them to expire" } else { "let unused maps expire with --map-ttl-secs" }
    )]
    TooMany { mib: u64, can_expire: bool },
    #[error(
        "The map takes {bytes} bytes, over the limit of {mib} MiB for all maps. Send a smaller \
         one, or raise --max-maps-mb."
    )]
    TooLarge { bytes: u64, mib: u64 },
    #[error(
        "The map is stored in format {found}, and this release reads up to {known}. Use a newer \
         Wayfare."
    )]
    NewerFormat { found: u8, known: u8 },
    #[error(
        "The map's stored record is damaged, or the store has lost a part of it. Replace the map, or delete it."
    )]
    Damaged,
    #[error(transparent)]
    Store(#[from] StoreError),
}
