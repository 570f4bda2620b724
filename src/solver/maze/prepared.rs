//! A maze that is ready for one unit, and that threads share.

use std::fmt;
use std::sync::Arc;

use super::data::{Edit, Effect, Link, Maze, Unit, View};
use super::preparation::Preparation;
use super::router::Router;
use crate::solver::{Cancel, Cell, Result, Stop};

/// A maze with all that can be worked out in advance for one [`Unit`]. [`Maze::prepare`] makes it.
///
/// Clones share it, and each thread makes a [`Router`] of its own. Changing one leaves the others as
/// they were, and copies the maze only if there are any.
///
/// ```
/// use wayfare::{Cancel, Cell, Maze, Moves, Unit};
///
/// let cancel = Cancel::default();
/// let world = Maze::from_fn(9, 9, |_| true)?.prepare(Unit::new(Moves::King), &cancel)?;
/// std::thread::scope(|threads| {
///     for row in 0..4 {
///         let (world, cancel) = (&world, &cancel);
///         threads.spawn(move || {
///             let route = world.router().route(Cell::new(row, 0), Cell::new(8, 8), cancel);
///             assert_eq!(route.unwrap().unwrap().cost(), 8.0);
///         });
///     }
/// });
/// # Ok::<(), wayfare::Error>(())
/// ```
#[derive(Clone)]
pub struct PreparedMaze {
    pub(crate) floor: Arc<Maze>,
    /// The maze as the unit sees it, if that is larger than a cell.
    pub(crate) inflated: Option<Arc<Maze>>,
    pub(crate) unit: Unit,
    pub(crate) preparation: Preparation,
}

impl Maze {
    /// Readies it for many queries by `unit`. The routes cost the same, and are found sooner.
    ///
    /// A maze of 1,024 to 4,194,304 cells gets landmarks, which take about nine searches of the
    /// whole maze, and 32 bytes a cell. If nearly all its floor costs the same, octile moves may also get a
    /// contraction hierarchy, which takes up to about ten seconds.
    ///
    /// # Errors
    ///
    /// If the unit's size is not from 1 to 16, or is over 1 on hexagons, or the call is stopped.
    pub fn prepare(mut self, unit: Unit, stop: &impl Stop) -> Result<PreparedMaze> {
        let work = &*stop.to_work_limit();
        self.compact();
        let mut prepared = PreparedMaze::only_inflated(Arc::new(self), unit, work)?;
        if Preparation::suits(prepared.places()) {
            prepared.preparation =
                Preparation::thorough(prepared.places(), unit.moves.on_grid(), usize::MAX, work)?;
        }
        Ok(prepared)
    }
}

impl PreparedMaze {
    /// Makes room for any number of queries. Keep it, since it reuses its memory.
    pub fn router(&self) -> Router<'_> {
        let view = View::of_inflated(&self.floor, self.places(), self.unit.size);
        Router::new(view, self.unit.moves, self.preparation.clone())
    }

    /// The maze that was prepared.
    pub fn maze(&self) -> &Maze {
        &self.floor
    }

    /// Changes the maze for good, and keeps it prepared. That takes time for the cells that change, and
    /// for those whose distance from a landmark falls.
    ///
    /// Many changes make the routes slower to find. Then prepare a clone of [`PreparedMaze::maze`].
    ///
    /// ```
    /// use wayfare::{Cancel, Cell, Edit, Maze, Moves, Unit};
    ///
    /// let cancel = Cancel::default();
    /// let mut world = Maze::parse(".#.")?.prepare(Unit::new(Moves::Cardinal), &cancel)?;
    /// world.edit(&[Edit::floor(Cell::new(0, 1))], &cancel)?;
    /// assert!(world.router().route(Cell::new(0, 0), Cell::new(0, 2), &cancel)?.is_some());
    /// # Ok::<(), wayfare::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`Maze::edit`]. Its routes are then still right for the maze as that stands.
    pub fn edit(&mut self, edits: &[Edit], stop: &impl Stop) -> Result<()> {
        self.floor.check_edits(edits)?;
        let effect = Effect::of(edits, &self.floor);
        let outcome = Arc::make_mut(&mut self.floor).edit(edits, stop);
        let Unit { moves, size } = self.unit.on_grid();
        if let Some(inflated) = &mut self.inflated {
            Arc::make_mut(inflated).follow(&self.floor, size, &effect);
        }
        let places = self.inflated.as_ref().unwrap_or(&self.floor);
        self.preparation
            .follow(places, moves, &effect.for_size(size));
        outcome
    }

    /// Adds links for good. It stays prepared.
    ///
    /// # Errors
    ///
    /// As [`Maze::add_links`].
    pub fn add_links(&mut self, links: &[Link], stop: &impl Stop) -> Result<()> {
        Arc::make_mut(&mut self.floor).add_links(links, stop)?;
        self.follow_links();
        Ok(())
    }

    /// Removes links for good. It stays prepared.
    ///
    /// # Errors
    ///
    /// As [`Maze::remove_links`].
    pub fn remove_links(&mut self, ends: &[(Cell, Cell)]) -> Result<()> {
        Arc::make_mut(&mut self.floor).remove_links(ends)?;
        self.follow_links();
        Ok(())
    }

    fn follow_links(&mut self) {
        self.edit(&[], &Cancel::default())
            .expect("no edit can fail");
    }

    fn places(&self) -> &Maze {
        self.inflated.as_ref().unwrap_or(&self.floor)
    }

    /// The least that the unit needs, for a maze that may be asked only once.
    pub(crate) fn only_inflated(floor: Arc<Maze>, unit: Unit, stop: &impl Stop) -> Result<Self> {
        unit.check()?;
        let inflated = match unit.size {
            1 => None,
            size => Some(Arc::new(floor.inflated(size, stop)?)),
        };
        Ok(Self {
            floor,
            inflated,
            unit,
            preparation: Preparation::default(),
        })
    }
}

impl fmt::Debug for PreparedMaze {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PreparedMaze")
            .field("unit", &self.unit)
            .finish_non_exhaustive()
    }
}
