//! Requests: a body and a query string, read into types that cannot be invalid.
//!
//! A [`Request`] declares each of its options once. From that, `reader` reads it from the body or
//! the query, and `api::spec` describes it.

mod body;
mod cell;
mod changes;
mod cost;
mod defaults;
mod dungeon;
mod edits;
mod encoding;
mod fields;
mod grid;
mod legend;
mod links;
mod lists;
mod masks;
mod maze;
mod object;
mod profile;
mod reader;
mod rules;
mod scalars;
mod setup;
mod symbols;
mod window;

pub(crate) use cell::GivenCell;
pub(crate) use changes::Changes;
pub(crate) use cost::MaxCost;
pub(crate) use defaults::MapDefaults;
pub(crate) use dungeon::DungeonInput;
pub(crate) use edits::Edits;
pub(crate) use encoding::to_utf8;
pub(crate) use fields::{
    BodyForm, Components, Fields, NoOptions, Request, SentGrid, Value, named, named_values,
};
pub(crate) use grid::{GridInput, MAX_LISTED};
pub(crate) use legend::MAX_LEGEND_COSTS;
pub(crate) use links::GivenLinks;
pub(crate) use lists::Capped;
pub(crate) use maze::MazeReader;
pub(crate) use object::object_only;
pub(crate) use profile::GivenProfile;
pub(crate) use reader::{Defaults, Query, parse, parse_bare_text, parse_within};
pub(crate) use rules::GivenRules;
pub(crate) use scalars::{Int, Seed, Turn, Whole};
pub(crate) use setup::{Points, SetupFields, SetupRequest, StartExact, StartState};
pub(crate) use window::GivenWindow;
