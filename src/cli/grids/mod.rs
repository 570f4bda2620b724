//! What `check`, `route` and `convert` share: from files and flags to the requests that the service takes.
//!
//! `flags` say how to read, and `config` gives more of them. `reader` turns a file into one `file` for each
//! of its levels, and `maze` reads such a one. What is said about one is a `finding`, which `locator` helps to place.

mod config;
mod file;
mod finding;
mod flags;
mod locator;
mod maze;
mod reader;

pub(super) use config::Config;
pub(super) use file::{GridFile, Placed};
pub(super) use finding::{Finding, Severity};
pub(super) use flags::{ReadingFlags, cell_as_json};
pub(super) use maze::RouteRequest;
pub(super) use reader::GridReader;
