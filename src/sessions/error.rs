//! Why a session cannot be had or stepped.

use crate::solver;
use crate::store::StoreError;

#[derive(Debug, thiserror::Error)]
pub(crate) enum SessionError {
    #[error(
        "There is no such session. Start one with POST /lander/sessions, and use the `session_id` that \
         it answers: an id from an example names none. A session that was started may have expired, or \
         be on a replica that does not share this one's store."
    )]
    NotFound,
    #[error("The session is at turn {turn}, not {expected}. Read it again, and step from there.")]
    TurnConflict { expected: u32, turn: u32 },
    #[error(
        "The flight ended at turn {turn} as {status}. Fork it at an earlier turn, or start a new \
         session."
    )]
    FlightOver { turn: u32, status: &'static str },
    #[error(
        "The store holds its limit of {0} sessions. Delete some, wait for them to expire, or \
         raise --max-sessions."
    )]
    TooMany(u64),
    #[error(
        "The session is stored in format {found}, and this release reads up to {known}. Use a \
         newer Wayfare."
    )]
    NewerFormat { found: u8, known: u8 },
    #[error("The session's stored record is damaged.")]
    Damaged,
    #[error(transparent)]
    Store(#[from] StoreError),
    #[error(transparent)]
    Solver(#[from] solver::Error),
}
