//! Answering queries on one maze. This is the only place that picks a method.
//!
//! | question | method | file |
//! |---|---|---|
//! | is there a route? | a pass over the whole maze if the work limit has room, or else a search | `routes` |
//! | a route to one place, with no costs and no links | jump point search | `routes` |
//! | any other route | A* | `routes` |
//! | a field or a table | Dijkstra's search | `costs` |
//!
//! This file has the router's state, and its edits. A router that gets many queries also labels the
//! maze's regions, and prepares the maze, once those would repay their work: see `learned`.

mod costs;
mod learned;
mod routes;

use std::fmt;
use std::sync::Arc;

use self::learned::Learned;
pub(crate) use self::routes::most_work_to_route;
use super::data::{Copies, Difference, Edit, Link, Links, Maze, Moves, Tile, Unit, View};
use super::graph::Network;
use super::preparation::Preparation;
use super::search::Labels;
use crate::solver::grid::Window;
use crate::solver::{Cell, Result, Work, WorkLimit};

/// Setting up even the shortest search.
const WORK_TO_START: Work = Work(2500);

/// One thread's scratch space for route queries on a maze. [`Maze::router`] makes it.
pub struct Router<'a> {
    world: World<'a>,
    /// That of the maze without any edits.
    preparation: Preparation,
    /// How the edits so far differ from that maze.
    difference: Difference,
    /// The walls that the latest query made floor, to leave its start.
    opened: Vec<Cell>,
    learned: Learned,
    /// How many queries there will be in all, if that is known.
    expected_queries: Option<usize>,
    work_on_routes: Work,
    /// Each search borrows these, since new ones are slow to fill.
    labels: Option<Labels>,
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
    /// Makes room for any number of route queries.
    pub fn router(&self, moves: Moves) -> Router<'_> {
        Router::new(View::of(self), moves, Preparation::default())
    }
}

impl fmt::Debug for Router<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Router")
            .field("unit", &self.unit())
            .finish_non_exhaustive()
    }
}

impl<'a> Router<'a> {
    /// `preparation` must be true of this view's places and these moves.
    pub(crate) fn new(view: View<'a>, moves: Moves, preparation: Preparation) -> Self {
        let links = view.floor().links.clone();
        Self {
            world: World { view, moves, links },
            learned: Learned::new(preparation.clone(), Difference::None),
            preparation,
            difference: Difference::None,
            opened: Vec::new(),
            expected_queries: None,
            work_on_routes: Work::NONE,
            labels: None,
        }
    }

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

    /// Says how many queries there will be in all, which tells it what is worth doing first.
    pub(crate) fn expect(&mut self, queries: usize) {
        self.expected_queries = Some(queries);
    }

    /// The work of its searches so far that a preparation of the unedited maze would have shortened.
    pub(crate) fn work_on_routes(&self) -> Work {
        self.work_on_routes
    }

    /// Edits its own copy of the maze.
    pub(crate) fn apply(&mut self, edits: &[Edit], work: &WorkLimit) -> Result<()> {
        self.leave_start(None, work)?;
        let applied = self.world.view.apply(edits, work);
        // Edits that fail halfway may have changed anything.
        let difference = applied.clone().unwrap_or(Difference::Easier);
        self.difference = self.difference.max(difference);
        self.start_learning_anew(self.difference);
        applied.map(|_| ())
    }

    /// Gives it these links beside the maze's own.
    pub(crate) fn add_links(&mut self, links: &[Link], work: &WorkLimit) -> Result<()> {
        self.world.links = self.world.view.floor().links_with(links, work)?;
        self.start_learning_anew(self.difference);
        Ok(())
    }

    /// Its working copies, with every edit undone.
    pub(crate) fn into_copies(self) -> Copies {
        self.world.view.into_copies()
    }

    /// Closes the walls that the last query opened. Then it opens those under the unit at `start`,
    /// if that is given, as floor of the given cost.
    fn leave_start(&mut self, start: Option<(Cell, Option<f64>)>, work: &WorkLimit) -> Result<()> {
        let edits_of = |cells: &[Cell], tile| -> Vec<Edit> {
            let edit = |&cell| Edit {
                window: Window::of(cell),
                tile,
            };
            cells.iter().map(edit).collect()
        };
        if !self.opened.is_empty() {
            self.world
                .view
                .apply(&edits_of(&self.opened, Tile::Wall), work)?;
            self.opened.clear();
            self.start_learning_anew(self.difference);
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
            self.start_learning_anew(self.difference.max(difference));
        }
        Ok(())
    }

    fn start_learning_anew(&mut self, difference: Difference) {
        self.learned = Learned::new(self.preparation.clone(), difference);
    }

    fn take_labels(&mut self) -> Labels {
        let labels = self.labels.take();
        labels.unwrap_or_else(|| Labels::new(self.world.view.places().size().cells()))
    }
}
