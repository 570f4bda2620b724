//! The OpenAPI spec, beyond what handlers and answers derive.

mod describe;
mod examples;
mod generators;
mod grid;
mod problems;
mod shared;

pub(super) use describe::{Described, in_spec};
pub(super) use examples::with_real_answers;
pub(super) use generators::suit_generators;
pub(super) use problems::{NoMap, NoSession};
pub(super) use shared::{base, with_shared_parts};
