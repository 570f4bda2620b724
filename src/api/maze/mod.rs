//! The endpoints under `/maze`, one to a file.
//!
//! All but `climb` get their maze from a `MazeSource`, as a `RequestMaze`: a grid, or a stored map
//! with any edits. Each states what it asks of that maze as a `MazeQuestion`. `stored` moves maps to and
//! from the store.

mod borrowed;
pub(super) mod check_paths;
pub(super) mod climb;
pub(super) mod distances;
pub(super) mod maps;
pub(super) mod path;
pub(super) mod paths;
mod question;
pub(super) mod reachable;
mod request_maze;
mod source;
mod stored;
pub(super) mod table;
pub(super) mod traffic;
