//! LDtk's projects. `format` has their JSON, `projects` finds their levels, and `level` makes a scene of one.

mod format;
mod level;
mod projects;

pub(super) use projects::Projects;
