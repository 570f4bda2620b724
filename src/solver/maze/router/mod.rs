//! Answering queries on one maze. This is the only place that picks a method.
//!
//! | question | method | file |
//! |---|---|---|
//! | is there a route? | the regions if they tell, a pass over the whole maze if the work limit has room, or else a search | `routes` |
//! | an octile route in a prepared maze that is nearly plain | a lookup, unless its route has become blocked or costlier | `methods` |
//! | any other route in a maze that is nearly plain | jump point search | `methods` |
//! | any other route | A* | `methods` |
//! | an any-angle route | an octile route, pulled taut | `routes` |
//! | a field | Dijkstra's search | `field` |
//! | a table | a lookup, a route for each pair, or Dijkstra's search, whichever is the least work | `table` |
//! | does a path still hold? | following it | `check` |
//! | routes for many units at once | a planner of its own | `traffic` |
//!
//! This file has the router's state, and its edits. A query uses only the preparation that the router
//! has been given: by a `PreparedMaze`, or by a `batch`.

mod batch;
mod check;
mod field;
mod methods;
mod ranges;
mod routes;
mod table;
#[cfg(test)]
mod tests;
mod traffic;

use std::fmt;
use std::sync::Arc;

pub(crate) use self::check::Followed;
pub use self::check::PathCheck;
pub(crate) use self::routes::most_work_to_route;
use super::data::{Difference, Edit, Link, Links, Maze, Moves, Tile, Unit, View, WorkingCopy};
use super::graph::Network;
use super::jump::Stops;
use super::preparation::Preparation;
use super::search::{Dijkstra, Labels};
use crate::solver::grid::{Regions, Window};
use crate::solver::{Cell, Result, Stop, Work, WorkLimit};

/// Setting up even the shortest search.
const WORK_TO_START: Work = Work(2500);

/// One thread's scratch space for queries on a maze, which it reuses from each to the next.
/// [`Maze::router`] and [`PreparedMaze::router`](crate::PreparedMaze::router) make one.
///
/// ```
/// use wayfare::{Cancel, Cell, Edit, Maze, Moves};
///
/// let maze: Maze = "S.E\n...".parse()?;
/// let (start, goal, cancel) = (maze.start(), maze.goal(), Cancel::default());
/// let mut router = maze.router(Moves::Cardinal);
///
/// router.edit(&[Edit::wall(Cell::new(0, 1))], &cancel)?;
/// assert_eq!(router.route(start, goal, &cancel)?.map(|route| route.cost()), Some(4.0));
/// router.reset();
/// assert_eq!(router.route(start, goal, &cancel)?.map(|route| route.cost()), Some(2.0));
/// # Ok::<(), wayfare::Error>(())
/// ```
pub struct Router<'a> {
    world: World<'a>,
    /// That of the maze without any edits.
    given: Preparation,
    /// How the edits so far differ from that maze.
    difference: Difference,
    /// The walls that the latest query made floor, to leave its start.
    opened: Vec<Cell>,
    /// These two are true of the maze as it now stands. The regions allow for its links.
    preparation: Preparation,
    regions: Option<Arc<Regions>>,
    /// As they were asked for. Its searches use those of its `world`.
    moves: Moves,
    /// Whether its routes are rid of needless turns.
    straightens: bool,
    work_on_routes: Work,
    /// `None` until it has looked for them in the maze as it now stands.
    stops: Option<Option<Stops>>,
    /// What its latest routes for a table took, on average.
    work_for_a_pair: Option<Work>,
    /// These two are since the maze last changed. Regions would save the searches that were in vain.
    work_on_searches: Work,
    work_in_vain: Work,
    /// Each search borrows these, since new ones are slow to fill.
    labels: Option<Labels>,
    /// The search of the latest field, which has the labels until another search needs them.
    field_search: Option<Dijkstra>,
}

/// What the unit moves through.
struct World<'a> {
    view: View<'a>,
    moves: Moves,
    links: Option<Arc<Links>>,
}

impl World<'_> {
    fn network(&self) -> Network<'_> {
        Network {
            maze: self.view.places(),
            moves: self.moves,
            links: self.links.as_deref(),
        }
    }
}

impl Maze {
    /// Makes room for any number of queries by a unit of one cell. For a larger unit, or to make
    /// many queries quicker, use [`Maze::prepare`].
    pub fn router(&self, moves: Moves) -> Router<'_> {
        Router::new(View::of(self), moves, Preparation::default())
    }
}

impl fmt::Debug for Router<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Router")
            .field(
                "unit",
                &Unit {
                    moves: self.moves,
                    ..self.unit()
                },
            )
            .finish_non_exhaustive()
    }
}

impl<'a> Router<'a> {
    /// `preparation` must be true of this view's places and these moves.
    pub(super) fn new(view: View<'a>, moves: Moves, preparation: Preparation) -> Self {
        let links = view.floor().links.clone();
        Self {
            world: World {
                view,
                moves: moves.on_grid(),
                links,
            },
            moves,
            given: preparation.clone(),
            preparation,
            regions: None,
            difference: Difference::None,
            opened: Vec::new(),
            straightens: moves != Moves::AnyAngle,
            work_on_routes: Work::NONE,
            stops: None,
            work_for_a_pair: None,
            work_on_searches: Work::NONE,
            work_in_vain: Work::NONE,
            labels: None,
            field_search: None,
        }
    }

    /// Another for the maze as it now stands, so that a second thread can answer queries too.
    pub(crate) fn fork(&self) -> Router<'_> {
        let view = View::of_inflated(self.view().floor(), self.view().places(), self.unit().size);
        let mut fork = Router::new(view, self.moves, self.preparation.clone());
        fork.world.links.clone_from(&self.world.links);
        fork.regions.clone_from(&self.regions);
        fork.work_for_a_pair = self.work_for_a_pair;
        fork.straightens = self.straightens;
        fork
    }

    /// Frees its scratch space, while its forks work.
    pub(crate) fn rest(&mut self) {
        (self.labels, self.field_search) = (None, None);
    }

    /// That which its searches are for.
    pub(crate) fn unit(&self) -> Unit {
        Unit {
            moves: self.world.moves,
            size: self.world.view.unit_size(),
        }
    }

    pub(crate) fn view(&self) -> &View<'a> {
        &self.world.view
    }

    pub(crate) fn links(&self) -> Option<&Links> {
        self.world.links.as_deref()
    }

    /// For a caller that reads only each route's cost, steps and end, which its turns do not change.
    pub(crate) fn skip_straightening(&mut self) {
        self.straightens = false;
    }

    /// The work of its searches so far that a preparation of the unedited maze would have shortened.
    pub(crate) fn work_on_routes(&self) -> Work {
        self.work_on_routes
    }

    /// Edits its own copy of the maze, which other routers do not see. The first edit makes that
    /// copy, and later ones take time only for the cells that they change.
    ///
    /// Walls and higher costs keep the preparation of a [`PreparedMaze`](crate::PreparedMaze). So does opening a
    /// few cells or making them cheaper. Any more of that loses it, until [`Router::reset`].
    ///
    /// # Errors
    ///
    /// As [`Maze::edit`]. The router is then reset.
    pub fn edit(&mut self, edits: &[Edit], stop: &impl Stop) -> Result<()> {
        let edited = self.try_to_edit(edits, &stop.to_work_limit());
        edited.inspect_err(|_| self.reset())
    }

    fn try_to_edit(&mut self, edits: &[Edit], work: &WorkLimit) -> Result<()> {
        self.view().floor().check_edits(edits)?;
        let priced = self.view().floor().priced(edits);
        self.leave_start(None, work)?;
        let difference = self.world.view.apply(&priced, work)?;
        self.world.view.record_kinds(edits);
        self.difference = self.difference.max(difference);
        self.keep_what_survives(self.difference);
        Ok(())
    }

    /// Adds links that only this router sees.
    ///
    /// # Errors
    ///
    /// As [`Maze::add_links`].
    pub fn add_links(&mut self, links: &[Link], stop: &impl Stop) -> Result<()> {
        let size = self.view().floor().size();
        let earlier = self.world.links.as_ref();
        stop.check()?;
        self.world.links = Links::joined(size, earlier, links)?;
        self.keep_what_survives(self.difference);
        Ok(())
    }

    /// Puts these in the place of all its links.
    pub(crate) fn replace_links(&mut self, links: Option<Arc<Links>>) {
        self.world.links = links;
        self.keep_what_survives(self.difference);
    }

    /// Undoes its edits and drops its own links. It keeps its memory.
    pub fn reset(&mut self) {
        self.world.view.revert();
        self.world.links = self.world.view.floor().links.clone();
        self.opened.clear();
        self.difference = Difference::None;
        self.keep_what_survives(Difference::None);
    }

    /// Resets it, and trades its working copy for one that equals its mazes.
    pub(crate) fn swap_copy(&mut self, other: &mut WorkingCopy) {
        self.reset();
        self.world.view.swap_copy(other);
    }

    fn begin_query(
        &mut self,
        start_to_leave: Option<(Cell, Option<f64>)>,
        work: &WorkLimit,
    ) -> Result<()> {
        self.world
            .moves
            .check_edges(!self.view().floor().edges.is_empty())?;
        self.leave_start(start_to_leave, work)
    }

    /// Closes the walls that the last query opened. Then it opens those under the unit at `start`,
    /// if that is given, as floor of the given cost.
    fn leave_start(&mut self, start: Option<(Cell, Option<f64>)>, work: &WorkLimit) -> Result<()> {
        let edits_of = |cells: &[Cell], tile| -> Vec<Edit> {
            cells.iter().map(|&cell| Edit::of(cell, tile)).collect()
        };
        if !self.opened.is_empty() {
            self.world
                .view
                .apply(&edits_of(&self.opened, Tile::Wall), work)?;
            self.opened.clear();
            self.keep_what_survives(self.difference);
        }
        let Some((start, cost)) = start else {
            return Ok(());
        };
        let floor = self.world.view.floor();
        let body = Window::square(start, self.unit().size, floor.size());
        self.opened = body.cells().filter(|&cell| !floor.is_open(cell)).collect();
        if !self.opened.is_empty() {
            let edits = edits_of(&self.opened, Tile::Floor { cost });
            let difference = self.world.view.apply(&edits, work)?;
            self.keep_what_survives(self.difference.max(difference));
        }
        Ok(())
    }

    fn keep_what_survives(&mut self, difference: Difference) {
        let World { view, links, .. } = &self.world;
        self.preparation = self
            .given
            .clone()
            .surviving(view, difference, links.as_ref());
        (self.work_on_searches, self.work_in_vain) = (Work::NONE, Work::NONE);
        (self.regions, self.stops) = (None, None);
    }

    fn take_labels(&mut self) -> Labels {
        let of_field = self.field_search.take().map(Dijkstra::into_labels);
        let labels = self.labels.take().or(of_field);
        labels.unwrap_or_else(|| Labels::new(self.world.view.places().size().cells()))
    }
}
