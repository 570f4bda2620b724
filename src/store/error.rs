//! How a store fails.

/// Why the store did not answer. It never holds the store's URL, which may have a password in it.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub(crate) struct StoreError(pub(super) String);

pub(super) type Result<T> = std::result::Result<T, StoreError>;
