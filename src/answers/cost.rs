//! A cost in a response.

use serde::{Serialize, Serializer};

use crate::input::number::whole;

/// A whole cost is written without a fraction, so that clients may read it as an integer.
#[derive(Clone, Copy)]
pub(super) struct CostNumber(pub f64);

impl Serialize for CostNumber {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match whole(self.0) {
            Some(number) => serializer.serialize_i64(number),
            None => serializer.serialize_f64(self.0),
        }
    }
}
