//! Finding a request's grid, and its strings, without serde.
//!
//! serde takes longer to step over a large grid than the solver takes to solve it. So a grid is cut
//! out of its request here. Whatever these functions do not recognise is left to serde.

use std::ops::Range;

use memchr::{memchr_iter, memchr3_iter, memmem};

use super::scan::is_escaped;
use crate::solver::grid::MAX_SIDE;

/// Where the string or list after the first `"grid":` lies. It may yet prove to be nested.
pub(crate) fn find_grid(json: &[u8]) -> Option<Range<usize>> {
    const KEY: &[u8] = br#""grid""#;
    let fields = json.trim_ascii_start().strip_prefix(b"{")?;
    let after_key = &fields[memmem::find(fields, KEY)? + KEY.len()..];
    let value = after_key
        .trim_ascii_start()
        .strip_prefix(b":")?
        .trim_ascii_start();
    let start = json.len() - value.len();
    Some(start..start + value_length(value)?)
}

/// The length of the string or list that `json` starts with.
fn value_length(json: &[u8]) -> Option<usize> {
    // More marks than rows could have must stand close together, and serde is as quick there.
    const MOST_MARKS: usize = 2 * MAX_SIDE + 2;
    if !matches!(json.first(), Some(b'"' | b'[')) {
        return None;
    }
    let mut depth = 0_i64;
    let mut in_string = false;
    for place in memchr3_iter(b'"', b'[', b']', json).take(MOST_MARKS) {
        match json[place] {
            b'"' if !is_escaped(json, place) => in_string = !in_string,
            b'[' if !in_string => depth += 1,
            b']' if !in_string => depth -= 1,
            _ => {}
        }
        if depth == 0 && !in_string {
            return Some(place + 1);
        }
    }
    None
}

/// Where each string of sound JSON lies, without its quotes.
pub(crate) fn strings(json: &[u8]) -> impl Iterator<Item = Range<usize>> {
    let mut quotes = memchr_iter(b'"', json).filter(|&place| !is_escaped(json, place));
    std::iter::from_fn(move || Some(quotes.next()? + 1..quotes.next()?))
}
