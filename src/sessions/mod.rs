//! Lander sessions in a store. Every call here blocks.

mod error;
mod record;
mod registry;
mod session;

pub(crate) use error::SessionError;
pub(crate) use registry::{Sessions, parse_id};
pub(crate) use session::{Action, Session, Step, Stepped};
