//! What a store keeps of a write that came with an idempotency key.

use uuid::Uuid;

/// How long a receipt is kept: ten minutes, and one more for a response on its way.
pub(super) const RECEIPT_LIFE_MS: i64 = 11 * 60 * 1000;

/// It is stored atomically with its write, and only if that is made. If the store already has its key, or has
/// `capacity` receipts, the write fails with `KeyTaken` or `TooManyKeys`.
pub(crate) struct Receipt {
    pub key: Uuid,
    pub record: Vec<u8>,
    pub capacity: u64,
}

pub(crate) struct StoredReceipt {
    /// What its write made of a named map.
    pub version: Option<u64>,
    pub record: Vec<u8>,
}
