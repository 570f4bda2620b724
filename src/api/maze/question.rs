//! Putting a route's question to the request's maze.
//!
//! A route only says what it asks of a `Router`. This file makes that router: on the maze that was
//! sent, on a stored map with its preparation, or on a working copy with the request's edits.

use axum::response::Response;
use serde::Serialize;

use super::source::{MazeSource, RequestMaze};
use crate::answers::GridSummary;
use crate::api::app::App;
use crate::api::problem::Result;
use crate::api::reply::{Format, Reply};
use crate::api::request::{Job, Loaded};
use crate::api::work::{Estimate, Task};
use crate::maps::CachedMap;
use crate::solver::maze::{Difference, Edit, Maze, Moves, Router};
use crate::solver::{Work, WorkLimit};

pub(super) trait MazeQuestion: Send + 'static {
    type Answer: Serialize;

    /// `None` for the maze's own.
    fn moves(&self) -> Option<Moves>;

    fn format(&self) -> Format {
        Format::Json
    }

    /// About what it takes if its searches cover all of `maze`.
    fn most_work(&self, maze: &Maze) -> Work;

    fn answer(
        &mut self,
        router: &mut Router,
        summary: GridSummary,
        work: &WorkLimit,
    ) -> Result<Reply<Self::Answer>>;
}

impl MazeSource {
    pub async fn answer(self, question: impl MazeQuestion, job: &mut Job) -> Result<Response> {
        let Loaded { world, summary } = self.load(job).await?;
        let app = job.app.clone();
        job.solve(MazeTask {
            app,
            maze: world,
            summary,
            question,
        })
        .await
    }
}

struct MazeTask<Q> {
    app: App,
    maze: RequestMaze,
    summary: GridSummary,
    question: Q,
}

impl<Q: MazeQuestion> Task for MazeTask<Q> {
    type Output = Reply<Q::Answer>;

    /// A search on a stored map keeps near its start, so the map's size says little about it.
    fn estimate(&self) -> Estimate {
        let reply = self.question.format().reply_work(&self.summary);
        match &self.maze {
            RequestMaze::Sent(maze) => Estimate::About(self.question.most_work(maze) + reply),
            RequestMaze::Stored { .. } if reply == Work::NONE => Estimate::Unknown,
            RequestMaze::Stored { .. } => Estimate::About(reply),
        }
    }

    fn run(&mut self, work: &WorkLimit) -> Result<Self::Output> {
        let Self { app, question, .. } = self;
        let summary = self.summary.clone();
        let (map, edits) = match &self.maze {
            RequestMaze::Stored { map, edits } => (map, edits),
            RequestMaze::Sent(maze) => {
                let mut router = maze.router(question.moves().unwrap_or(maze.moves));
                return question.answer(&mut router, summary, work);
            }
        };
        let moves = question.moves().unwrap_or(map.maze.moves);
        let edits = edits.checked(map.maze.size(), app.cell_limit, work)?;
        with_edits(app, map, &edits, work, |maze, difference| {
            let preparation = map.preparation(moves).surviving(difference);
            let mut router = Router::new(maze, moves, preparation);
            let reply = question.answer(&mut router, summary, work);
            if difference != Difference::Easier {
                app.map_cache
                    .count_routes(map, moves, router.work_on_routes());
            }
            reply
        })
    }
}

/// Lends `solve` the map's maze with `edits` made, and says how that differs from the stored one.
fn with_edits<T>(
    app: &App,
    map: &CachedMap,
    edits: &[Edit],
    work: &WorkLimit,
    solve: impl FnOnce(&Maze, Difference) -> Result<T>,
) -> Result<T> {
    if edits.is_empty() {
        return solve(&map.maze, Difference::None);
    }
    // Reverting cannot stop halfway, so it is paid for first.
    work.spend(edits.iter().map(|edit| edit.work(&map.maze)).sum())?;
    // The cache counts a copy that the map keeps. Until then, the request's budget does.
    let (mut copy, _share) = match map.take_idle_copy() {
        Some(copy) => (copy, None),
        None => {
            let bytes = map.maze.byte_count();
            work.spend(Work::copying(bytes))?;
            let share = app.budget.reserve_grid(bytes)?;
            (map.new_copy(), Some(share))
        }
    };
    let edit_and_solve = || {
        copy.maze.apply(edits, work)?;
        let difference = copy.maze.difference_from(&map.maze, edits, work)?;
        solve(&copy.maze, difference)
    };
    let outcome = edit_and_solve();
    copy.maze.revert(edits, &map.maze);
    app.map_cache.give_back(map, copy);
    outcome
}
