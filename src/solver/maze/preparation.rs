//! What is worked out in advance for one maze and one kind of move, and when that pays.
//!
//! A preparation is kept beside its maze, and never changes what a route costs. It only lets a
//! `Router` find the route sooner.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::data::{Difference, Effect, Links, Maze, Moves, View};
use super::heuristic::{Landmarks, MOST_LANDMARKS, place_landmarks};
use super::hierarchy::Lookup;
use super::jump::Skippable;
use super::steps::{PlainGround, Steps};
use super::trial::Trial;
use crate::solver::grid::Regions;
use crate::solver::{Cancel, Result, Work, WorkLimit};

/// Smaller mazes are quick to search anyway, and larger ones would hold up a thread for too long.
const CELLS_WORTH_PREPARING: RangeInclusive<usize> = 1 << 10..=1 << 22;
const FEWEST_LANDMARKS: usize = 2;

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
    pub(super) lookup: Option<Lookup>,
    /// Whether cells may have been closed since, so that a region may be split.
    pub(super) predates_edits: bool,
}

impl Preparation {
    /// The tables that are quick to make, and that survive some edits.
    pub fn new(maze: &Maze, moves: Moves, work: &WorkLimit) -> Result<Self> {
        Self::without_landmarks(maze, moves, work)?.with_landmarks(maze, moves, usize::MAX, work)
    }

    /// For a maze that will serve many queries. It adds a hierarchy where there can be one, and uses only what wins
    /// a trial. It keeps within `room` bytes, which are at least `least_bytes`.
    pub fn thorough(maze: &Maze, moves: Moves, room: usize, work: &WorkLimit) -> Result<Self> {
        let mut preparation = Self::without_landmarks(maze, moves, work)?;
        // It comes first, since it needs far more memory to make than to keep.
        let for_lookup = room.saturating_sub(preparation.byte_count(maze));
        preparation.lookup = Lookup::new(maze, moves, for_lookup, work)?;
        let mut preparation = preparation.with_landmarks(maze, moves, room, work)?;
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

        if let Some(lookup) = &preparation.lookup
            && maze.links.is_none()
            && trial.work_by_lookup(lookup, work)? > without_landmarks.min(with_landmarks)
        {
            preparation.lookup = None;
        }
        Ok(preparation)
    }

    fn without_landmarks(maze: &Maze, moves: Moves, work: &WorkLimit) -> Result<Self> {
        let mut skippable = None;
        if PlainGround::of(maze, moves).is_some() {
            skippable = Some(Skippable::find(&maze.open, maze.columns(), moves, work)?.into());
        }
        Ok(Self {
            regions: Some(Steps::new(maze, moves).regions(work)?.into()),
            skippable,
            ..Self::default()
        })
    }

    /// It gets as many as leave it within `room` bytes.
    fn with_landmarks(
        mut self,
        maze: &Maze,
        moves: Moves,
        room: usize,
        work: &WorkLimit,
    ) -> Result<Self> {
        let count =
            room.saturating_sub(self.byte_count(maze)) / Landmarks::bytes_for_each(maze.size());
        if let Some(regions) = self
            .regions
            .as_deref()
            .filter(|_| count >= FEWEST_LANDMARKS)
        {
            self.landmarks = Some(place_landmarks(
                maze,
                moves,
                regions,
                count.min(MOST_LANDMARKS),
                work,
            )?);
        }
        Ok(self)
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
        Work::CELL * (MOST_LANDMARKS + 1) * maze.open.count()
    }

    /// The least memory that is worth giving to `thorough`.
    pub fn least_bytes(maze: &Maze) -> usize {
        let skippable = if maze.terrain.is_plain() {
            Skippable::most_bytes(&maze.open)
        } else {
            0
        };
        // With thin walls, every cell may be a region of its own.
        let regions = Regions::most_bytes(maze.size()) * if maze.edges.is_empty() { 1 } else { 2 };
        FEWEST_LANDMARKS * Landmarks::bytes_for_each(maze.size()) + regions + skippable
    }

    /// The most that it can use, even while it runs.
    pub fn most_bytes(maze: &Maze, moves: Moves) -> usize {
        let more_landmarks =
            (MOST_LANDMARKS - FEWEST_LANDMARKS) * Landmarks::bytes_for_each(maze.size());
        Self::least_bytes(maze) + more_landmarks + Lookup::most_bytes(maze, moves)
    }

    /// The memory that it takes, if it is that of `maze`.
    pub fn byte_count(&self, maze: &Maze) -> usize {
        self.regions.as_deref().map_or(0, Regions::byte_count)
            + self.landmarks.as_ref().map_or(0, Landmarks::byte_count)
            + self
                .skippable
                .as_ref()
                .map_or(0, |_| Skippable::most_bytes(&maze.open))
            + self.lookup.as_ref().map_or(0, Lookup::byte_count)
    }

    pub fn is_empty(&self) -> bool {
        self.landmarks.is_none() && self.lookup.is_none()
    }

    /// Its landmarks, unless cells have been eased since they were measured.
    pub(super) fn true_landmarks(&self) -> Option<&Landmarks> {
        self.landmarks
            .as_ref()
            .filter(|landmarks| landmarks.unknown_cells() == 0)
    }

    /// Keeps it true of `maze`, in which lasting edits have had this `effect`, and whose links may have changed. Rather
    /// than hold up the change for long, it gives the landmarks up.
    pub fn follow(&mut self, maze: &Maze, moves: Moves, effect: &Effect) {
        let eased = effect.eased.iter().flat_map(|window| window.cells());
        let lookup = self.lookup.take();
        self.lookup = lookup
            .and_then(|lookup| lookup.following(maze, maze.links.as_ref(), &effect.changed, eased));
        if effect.changed.is_empty() {
            return;
        }
        (self.predates_edits, self.skippable) = (true, None);
        if effect.eased.is_empty() {
            return;
        }
        self.regions = None;
        let work = WorkLimit::new(MOST_WORK_TO_REPAIR, &Cancel::default());
        self.landmarks
            .take_if(|landmarks| landmarks.repair(maze, moves, &effect.eased, &work).is_err());
    }

    /// What it still says of a `view` of its maze, which has this `difference` and these `links`.
    pub(super) fn surviving(
        mut self,
        view: &View,
        difference: Difference,
        links: Option<&Arc<Links>>,
    ) -> Self {
        let Some(eased) = view.eased_places() else {
            return Self::default();
        };
        let mut changed = &[][..];
        if difference != Difference::None {
            // Lower bounds stay true when routes get costlier. But a new wall may end a skippable stretch.
            (self.predates_edits, self.skippable) = (true, None);
            changed = view.touched_places();
        }
        if !eased.is_empty() {
            self.regions = None;
            self.landmarks = self
                .landmarks
                .and_then(|landmarks| landmarks.despite(eased));
        }
        let lookup = self.lookup.take();
        self.lookup = lookup.and_then(|lookup| {
            lookup.following(view.places(), links, changed, eased.iter().copied())
        });
        self
    }
}
