//! The OpenAPI spec, beyond what handlers and answers derive.
//!
//! `describe` turns the options that a request declares into its schema. The other files add what
//! many endpoints share: the grid's shapes, problems, headers, examples, and what client generators need.

mod describe;
mod examples;
mod generators;
mod grid;
mod headers;
mod operations;
mod problems;
mod shared;

pub(super) use describe::{Described, in_spec};
pub(crate) use describe::{QueryOption, query_options};
pub(super) use examples::with_real_answers;
pub(super) use generators::suit_generators;
pub(super) use headers::with_headers;
pub(super) use problems::{MapConflict, NoMap, NoSession};
pub(super) use shared::{NpyFile, base, with_shared_parts};
