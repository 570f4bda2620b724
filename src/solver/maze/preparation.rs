//! What is worked out in advance for one maze and one kind of move, and when that pays.
//!
//! A preparation is kept beside its maze, and never changes what a route costs. It only lets a
//! `Router` find the route sooner.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::data::{Difference, Effect, Maze, Moves};
use super::heuristic::{Landmarks, SEARCHES_FOR_LANDMARKS, place_landmarks};
use super::hierarchy::Hierarchy;
use super::jump::Skippable;
use super::steps::{PlainGround, Steps};
use super::trial::Trial;
use crate::solver::grid::Regions;
use crate::solver::{Cancel, Result, Work, WorkLimit};

/// Smaller mazes are quick to search anyway, and larger ones would hold up a thread for too long.
const CELLS_WORTH_PREPARING: RangeInclusive<usize> = 1 << 14..=1 << 22;

/// About a tenth of a second.
const MOST_WORK_TO_REPAIR: Work = Work(80_000_000);

/// Clones share their tables. The default has none.
#[derive(Clone, Default)]
pub(crate) struct Preparation {
    /// Without links, no route joins two of them.
    pub(super) regions: Option<Arc<Regions>>,
    pub(super) landmarks: Option<Landmarks>,
    /// Whether the landmarks save jump point search less than it takes to read them.
    pub(super) jumps_without_landmarks: bool,
    pub(super) skippable: Option<Arc<Skippable>>,
    pub(super) hierarchy: Option<Arc<Hierarchy>>,
    /// Whether cells may have been closed since. A region may then be split, and a route of the
    /// hierarchy blocked.
    pub(super) predates_edits: bool,
}

impl Preparation {
    /// The tables that are quick to make, and that survive some edits.
    pub fn new(maze: &Maze, moves: Moves, work: &WorkLimit) -> Result<Self> {
        let regions = Steps::new(maze, moves).regions(work)?;
        let landmarks = Some(place_landmarks(maze, moves, &regions, work)?);
        let mut skippable = None;
        if PlainGround::of(maze, moves).is_some() {
            skippable = Some(Skippable::find(&maze.open, maze.columns(), moves, work)?.into());
        }
        Ok(Self {
            regions: Some(Arc::new(regions)),
            landmarks,
            skippable,
            ..Self::default()
        })
    }

    /// For a maze that will serve many queries. It adds a hierarchy where there can be one, if all
    /// that fits in `room` bytes, and uses only what wins a trial.
    pub fn thorough(maze: &Maze, moves: Moves, room: usize, work: &WorkLimit) -> Result<Self> {
        let mut preparation = Self::new(maze, moves, work)?;
        let (Some(ground), Some(regions), Some(skippable)) = (
            PlainGround::of(maze, moves),
            &preparation.regions,
            &preparation.skippable,
        ) else {
            return Ok(preparation);
        };
        let Some(trial) = Trial::new(ground, regions) else {
            return Ok(preparation);
        };
        let without_landmarks = trial.work_by_jumps(skippable, None, work)?;
        // Reading them makes each cell of a search take about half as long again.
        let with_landmarks =
            trial.work_by_jumps(skippable, preparation.landmarks.as_ref(), work)? * 3 / 2;
        preparation.jumps_without_landmarks = without_landmarks <= with_landmarks;

        if may_have_hierarchy(maze, moves)
            && Self::most_bytes(maze, moves) <= room
            && let Some(hierarchy) = Hierarchy::new(&maze.open, work)?
            && trial.work_by_hierarchy(&hierarchy, work)? < without_landmarks.min(with_landmarks)
        {
            preparation.hierarchy = Some(Arc::new(hierarchy));
        }
        Ok(preparation)
    }

    /// Whether the maze is of a size that is ever prepared.
    pub fn suits(maze: &Maze) -> bool {
        CELLS_WORTH_PREPARING.contains(&maze.size().cells())
    }

    /// The one rule for when to prepare. `done` is the work of the searches so far, and `expected`
    /// that of the searches still to come.
    pub fn pays(maze: &Maze, done: Work, expected: Work) -> bool {
        let cells = maze.size().cells();
        let has_fair_sample = done >= Work::CELL * (cells / 2);
        // A preparation saves about two thirds of a search.
        Self::suits(maze) && has_fair_sample && expected / 3 * 2 > Self::work(maze)
    }

    /// About what `new` takes.
    pub fn work(maze: &Maze) -> Work {
        Work::CELL * SEARCHES_FOR_LANDMARKS * maze.open.count()
    }

    /// The most memory that `new` takes.
    pub fn basic_bytes(maze: &Maze) -> usize {
        let skippable = if maze.terrain.is_plain() {
            Skippable::most_bytes(&maze.open)
        } else {
            0
        };
        // With thin walls, every cell may be a region of its own.
        let regions = Regions::most_bytes(maze.size()) * if maze.edges.is_empty() { 1 } else { 2 };
        Landmarks::byte_count(maze.size()) + regions + skippable
    }

    /// The most that `thorough` takes, even while it runs.
    pub fn most_bytes(maze: &Maze, moves: Moves) -> usize {
        let hierarchy = if may_have_hierarchy(maze, moves) {
            Hierarchy::most_bytes(&maze.open)
        } else {
            0
        };
        Self::basic_bytes(maze) + hierarchy
    }

    /// The memory that it takes, if it is that of `maze`.
    pub fn byte_count(&self, maze: &Maze) -> usize {
        self.regions.as_deref().map_or(0, Regions::byte_count)
            + self
                .landmarks
                .as_ref()
                .map_or(0, |_| Landmarks::byte_count(maze.size()))
            + self
                .skippable
                .as_ref()
                .map_or(0, |_| Skippable::most_bytes(&maze.open))
            + self.hierarchy.as_deref().map_or(0, Hierarchy::byte_count)
    }

    pub fn is_empty(&self) -> bool {
        self.landmarks.is_none()
    }

    /// Keeps it true of `maze`, in which lasting edits have had this `effect`. Rather than hold up the
    /// change for long, it gives the landmarks up.
    pub fn follow(&mut self, maze: &Maze, moves: Moves, effect: &Effect) {
        if effect.changed.is_empty() {
            return;
        }
        *self = std::mem::take(self).surviving(Difference::Harder);
        if effect.eased.is_empty() {
            return;
        }
        (self.regions, self.hierarchy) = (None, None);
        let work = WorkLimit::new(MOST_WORK_TO_REPAIR, &Cancel::default());
        self.landmarks
            .take_if(|landmarks| landmarks.repair(maze, moves, &effect.eased, &work).is_err());
    }

    /// The part that is still true of an edited copy of its maze.
    pub fn surviving(self, difference: Difference) -> Self {
        match difference {
            Difference::None => self,
            // Lower bounds stay true when routes get costlier. But a new wall may end a skippable stretch.
            Difference::Harder => Self {
                predates_edits: true,
                skippable: None,
                ..self
            },
            Difference::Easier => Self::default(),
        }
    }
}

fn may_have_hierarchy(maze: &Maze, moves: Moves) -> bool {
    moves == Moves::Octile && PlainGround::of(maze, moves).is_some() && maze.links.is_none()
}
