//! A grid's cells as they were read, for a user who asks.

use std::collections::BTreeMap;

use super::legend::Role;
use super::symbol::Symbol;

#[derive(Debug, PartialEq)]
pub(crate) struct Echo {
    /// In reading order.
    pub cells: Vec<Symbol>,
    /// The role and the cost of each of them. Heights and tables of costs have none.
    pub meanings: Option<BTreeMap<Symbol, (Role, f64)>>,
}
