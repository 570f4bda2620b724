//! Whole numbers as people and spreadsheets spell them.

/// Above this, an `f64` no longer tells neighbouring whole numbers apart.
const LARGEST_EXACT: f64 = (1u64 << 53) as f64;

/// The whole number that `value` is, if it is one.
pub(crate) fn whole(value: f64) -> Option<i64> {
    (value.abs() <= LARGEST_EXACT && value as i64 as f64 == value).then_some(value as i64)
}

/// Reads `3`, `3.0` or numpy's `3.0e+00`.
pub(crate) fn parse_whole(text: &str) -> Option<i64> {
    text.parse()
        .ok()
        .or_else(|| text.parse().ok().and_then(whole))
}
