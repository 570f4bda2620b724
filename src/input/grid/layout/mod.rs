//! Where the cells of a text are: its lines, what separates cells, and what is only margin.

pub(super) mod joined;
pub(super) mod labels;
pub(super) mod lines;
pub(super) mod margins;
pub(super) mod painting;
pub(super) mod places;
mod ruler;
pub(super) mod separators;
pub(super) mod survey;
mod title;
