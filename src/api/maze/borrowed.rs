//! Making a router from what a stored map shares: its grown mazes, working copies and preparations.
//!
//! Whatever the map lacks is made here, and offered to it afterwards. Until the cache counts such a
//! maze, the request's memory budget does.

use super::options::UnitOptions;
use super::source::Changes;
use crate::api::app::App;
use crate::api::problem::Result;
use crate::api::work::Share;
use crate::maps::CachedMap;
use crate::solver::WorkLimit;
use crate::solver::maze::{Copies, Maze, PreparedMaze, Router, Unit};

pub(super) fn with_router<T>(
    app: &App,
    map: &CachedMap,
    changes: &Changes,
    options: UnitOptions,
    work: &WorkLimit,
    answer: impl FnOnce(&mut Router) -> Result<T>,
) -> Result<T> {
    let unit = options.on(&map.maze);
    let edits = changes
        .edits
        .checked(map.maze.size(), app.cell_limit, work)?;
    let links = changes.links.checked(map.maze.size())?;
    let mut loans = Loans {
        app,
        map,
        shares: Vec::new(),
        lent_bytes: [0; 2],
        sizes: [1, unit.size],
    };
    let prepared = loans.prepared_maze(unit, work)?;
    let mut router = prepared.router();
    if !edits.is_empty() || options.leaves_start {
        router.lend(loans.borrow_copies(&prepared.grown)?);
    }

    let change_and_answer = || {
        router.edit(&edits, work)?;
        router.add_links(&links, work)?;
        answer(&mut router)
    };
    let outcome = change_and_answer();
    app.map_cache
        .count_routes(map, unit, router.work_on_routes());
    loans.give_back(router.into_copies());
    outcome
}

/// What one request has taken. Each array has an item for the floor, and one for the grown maze.
struct Loans<'a> {
    app: &'a App,
    map: &'a CachedMap,
    shares: Vec<Share>,
    sizes: [usize; 2],
    /// What the map counts for each copy that it has lent.
    lent_bytes: [usize; 2],
}

impl Loans<'_> {
    fn prepared_maze(&mut self, unit: Unit, work: &WorkLimit) -> Result<PreparedMaze> {
        if let Some(prepared) = self.map.prepared_for(unit) {
            return Ok(prepared);
        }
        let floor = self.map.maze.clone();
        self.shares
            .push(self.app.budget.reserve_grid(floor.byte_count())?);
        let prepared = PreparedMaze::only_grown(floor, unit, work)?;
        self.app
            .map_cache
            .keep_grown(self.map, unit.size, prepared.grown.clone());
        Ok(prepared)
    }

    fn borrow_copies(&mut self, grown: &Maze) -> Result<Copies> {
        let originals = [Some(&*self.map.maze), (self.sizes[1] > 1).then_some(grown)];
        let mut copies = [None, None];
        let mut missing_bytes = 0;
        for (index, original) in originals.into_iter().flatten().enumerate() {
            copies[index] = self.map.lend_copy(self.sizes[index]);
            match &copies[index] {
                Some(copy) => self.lent_bytes[index] = copy.byte_count(),
                None => missing_bytes += original.byte_count(),
            }
        }
        // The router makes any that are missing, when it first edits them.
        match self.app.budget.reserve_grid(missing_bytes) {
            Ok(share) => self.shares.push(share),
            Err(refusal) => {
                self.give_back(copies);
                return Err(refusal);
            }
        }
        Ok(copies)
    }

    fn give_back(&self, copies: Copies) {
        for (index, copy) in copies.into_iter().enumerate() {
            if let Some(copy) = copy {
                let cache = &self.app.map_cache;
                cache.keep_copy(self.map, self.sizes[index], copy, self.lent_bytes[index]);
            }
        }
    }
}
