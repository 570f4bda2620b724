//! Lander sessions in a store. Every call here blocks.
//!
//! A `Session` is a flight with its history, and applying a step to it is a pure function. `Sessions`
//! loads and stores them, in the form that `record` gives.

mod error;
mod record;
mod registry;
mod session;

pub(crate) use error::SessionError;
pub(crate) use registry::{Sessions, parse_id};
pub(crate) use session::{Action, Session, Step, Stepped};
