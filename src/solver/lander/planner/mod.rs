//! The `planner` pilot: a search for the landing that leaves the most fuel.
//!
//! Its budget is counted in simulated turns and collision tests, and it uses only xoshiro256++ and
//! portable maths, so a request gives the same plan on every machine.

mod beam;
mod coarse_map;
mod evaluator;
mod evolve;
mod rescue;
mod search;
mod sketch;
