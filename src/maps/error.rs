//! Why a map cannot be had or stored.

use crate::store::StoreError;

#[derive(Debug, thiserror::Error)]
pub(crate) enum MapError {
    #[error(
        "There is no such map. Store one with POST /maze/maps, and use the `map_id` that it answers: \
         an id from an example names none. A map that was stored may have been deleted or have expired, or \
         be on a replica that does not share this one's store."
    )]
    NotFound,
    #[error(
        "This map would take the stored maps past their limit of {mib} MiB. To make room, delete \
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
    #[error("The map's stored record is damaged.")]
    Damaged,
    #[error(transparent)]
    Store(#[from] StoreError),
}
