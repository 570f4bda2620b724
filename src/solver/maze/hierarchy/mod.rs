//! A contracted subgoal graph: the fastest method for octile routes on plain ground.
//!
//! A cheapest route turns only at the corners of walls. `subgoals` finds the cells at those corners,
//! and joins the ones that see each other. `contract` ranks them, and adds shortcuts so that every
//! cheapest route first climbs in rank and then descends. `search` climbs from both ends of a query,
//! which takes in only a few hundred nodes, and `graph` is what it climbs. `legs` turns its edges
//! back into steps. Where there is room, `hubs` and `sights` have done every climb beforehand.
//! `buckets` gives the weights from one place to many.
//!
//! The maze need not be the one that the hierarchy was made for. A `Lookup` knows how they differ, and is all
//! that the router sees. It crosses links and easier cells by way of `portals`, for a route or for a `table`.

mod buckets;
mod contract;
mod graph;
mod hubs;
mod legs;
mod lookup;
mod portals;
mod search;
mod sights;
mod subgoals;
mod table;
#[cfg(test)]
mod tests;

pub(super) use lookup::{LookedUp, Lookup};
