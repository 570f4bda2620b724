//! A contracted subgoal graph: the fastest method for octile routes on a maze that has no costs.
//!
//! A cheapest route turns only at the corners of walls. `subgoals` finds the cells at those corners,
//! and joins the ones that see each other. `contract` ranks them, and adds shortcuts so that every
//! cheapest route first climbs in rank and then descends. `search` climbs from both ends of a query,
//! which takes in only a few hundred nodes, and `graph` is what it climbs. `legs` turns its edges
//! back into steps, and `sights` spares a query in a wide room from looking for its first nodes.

mod contract;
mod graph;
mod legs;
mod search;
mod sights;
mod subgoals;
#[cfg(test)]
mod tests;

pub(super) use graph::Hierarchy;
