//! The memory of the last large body, kept for the next one.
//!
//! The allocator hands such a block back to the system at once, and getting fresh pages takes longer than
//! receiving into them.

use bytes::Bytes;
use parking_lot::Mutex;

/// The allocator itself reuses what is smaller.
const SMALLEST_KEPT: usize = 4 << 20;

static SPARE: Mutex<Option<Vec<u8>>> = Mutex::new(None);

/// An empty buffer with room for `length` bytes and not much more, if there is one.
pub(super) fn take(length: usize) -> Option<Vec<u8>> {
    if length < SMALLEST_KEPT {
        return None;
    }
    SPARE
        .lock()
        .take_if(|spare| (length..length + length / 4).contains(&spare.capacity()))
}

/// A large one becomes the spare when it is dropped.
pub(super) fn into_bytes(buffer: Vec<u8>) -> Bytes {
    if buffer.capacity() < SMALLEST_KEPT {
        return buffer.into();
    }
    Bytes::from_owner(Returning(buffer))
}

/// So that an idle server holds none.
pub(in crate::api) fn release_spare_buffer() {
    let _spare = SPARE.lock().take();
}

struct Returning(Vec<u8>);

impl AsRef<[u8]> for Returning {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

impl Drop for Returning {
    fn drop(&mut self) {
        self.0.clear();
        let _earlier = SPARE.lock().replace(std::mem::take(&mut self.0));
    }
}
