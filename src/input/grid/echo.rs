//! A grid's cells as they were read, for a user who asks.

use std::collections::BTreeMap;

use super::legend::Role;
use super::symbol::Symbol;

#[derive(Debug, PartialEq)]
pub(crate) struct Echo {
    /// In reading order.
    pub cells: Vec<Symbol>,
    /// What each of them means. Heights have none.
    pub roles: Option<BTreeMap<Symbol, Role>>,
}
