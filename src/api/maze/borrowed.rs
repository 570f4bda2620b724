//! A router on a stored map, with what that map shares: its mazes for each profile and size, its preparations and its
//! working copies.
//!
//! Whatever the map lacks is made here, and offered to it afterwards. Until the cache counts such a
//! maze, the request's memory budget does.

use crate::api::app::App;
use crate::api::problem::Result;
use crate::api::work::{Permit, estimate};
use crate::maps::{CachedMap, PricedMap};
use crate::solver::maze::{Maze, PreparedMaze, Profile, Router, Unit, WorkingCopy};
use crate::solver::{Work, WorkLimit};

pub(super) fn with_router<T>(
    app: &App,
    map: &CachedMap,
    profile: &Profile,
    unit: Unit,
    will_edit: bool,
    work: &WorkLimit,
    answer: impl FnOnce(&mut Router) -> Result<T>,
) -> Result<T> {
    unit.check()?;
    let (map, _priced_permit) = &priced_map(app, map, profile, work)?;
    let (prepared, _inflated_permit) = prepared_maze(app, map, unit, work)?;
    let _copy_permit;
    let mut guard = RouterGuard {
        app,
        map,
        router: prepared.router(),
        lent_bytes: 0,
    };
    if will_edit {
        _copy_permit = guard.borrow_copy(work)?;
    }
    answer(&mut guard.router)
}

fn priced_map<'a>(
    app: &App,
    map: &'a CachedMap,
    profile: &Profile,
    work: &WorkLimit,
) -> Result<(PricedMap<'a>, Option<Permit>)> {
    if let Some(priced) = map.priced_by(profile) {
        return Ok((priced, None));
    }
    work.spend(estimate::pricing(map.maze.size()))?;
    let permit = app
        .budget
        .reserve(map.maze.byte_count() + map.maze.size().cells())?;
    let maze = Maze::clone(&map.maze).with_profile(profile, work)?;
    Ok((app.map_cache.keep_priced(map, maze), Some(permit)))
}

fn prepared_maze(
    app: &App,
    map: &PricedMap,
    unit: Unit,
    work: &WorkLimit,
) -> Result<(PreparedMaze, Option<Permit>)> {
    if let Some(prepared) = map.prepared_for(unit) {
        return Ok((prepared, None));
    }
    work.spend(estimate::inflating(map.maze.size(), unit.size))?;
    let permit = app.budget.reserve(map.maze.byte_count())?;
    let prepared = PreparedMaze::only_inflated(map.maze.clone(), unit, work)?;
    if let Some(inflated) = &prepared.inflated {
        app.map_cache
            .keep_inflated(map, unit.size, inflated.clone());
    }
    Ok((prepared, Some(permit)))
}

/// Dropping it undoes the router's edits, and gives the map its working copy and its tally.
struct RouterGuard<'a> {
    app: &'a App,
    map: &'a PricedMap<'a>,
    router: Router<'a>,
    /// What the map counts for the copy that it has lent.
    lent_bytes: usize,
}

impl RouterGuard<'_> {
    /// If the map has no idle copy, this pays for the one that the router will make.
    fn borrow_copy(&mut self, work: &WorkLimit) -> Result<Option<Permit>> {
        let size = self.router.unit().size;
        let Some(mut copy) = self.map.lend_copy(size) else {
            let bytes = self.map.maze.byte_count() * size.min(2);
            work.spend(Work::copying(bytes))?;
            return Ok(Some(self.app.budget.reserve(bytes)?));
        };
        self.lent_bytes = copy.byte_count();
        self.router.swap_copy(&mut copy);
        Ok(None)
    }
}

impl Drop for RouterGuard<'_> {
    fn drop(&mut self) {
        let (cache, unit) = (&self.app.map_cache, self.router.unit());
        cache.count_routes(self.map, unit, self.router.work_on_routes());
        let mut copy = WorkingCopy::default();
        // A bug may have left it half edited.
        if !std::thread::panicking() {
            self.router.swap_copy(&mut copy);
        }
        cache.keep_copy(self.map, unit.size, copy, self.lent_bytes);
    }
}
