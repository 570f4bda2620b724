//! How a store fails.

/// Why the store did not answer. It never holds the store's URL, which may have a password in it.
#[derive(Debug, thiserror::Error)]
pub(crate) enum StoreError {
    /// One of its files could not be written, most likely for lack of room.
    #[error("{0}")]
    Disk(String),
    #[error("another request with the same Idempotency-Key came first")]
    KeyTaken,
    #[error("it holds its limit of {0} idempotency keys")]
    TooManyKeys(u64),
    #[error("{0}")]
    Other(String),
}

pub(super) type Result<T> = std::result::Result<T, StoreError>;
