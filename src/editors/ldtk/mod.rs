//! LDtk's projects. `format` has their JSON, `projects` finds their levels, and `level` makes a scene of one with the
//! help of their `catalogue`.

mod catalogue;
mod format;
mod level;
mod projects;

pub(super) use projects::{Projects, is_written_beside_a_project};
