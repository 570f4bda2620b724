//! Putting an endpoint's question to the request's maze.
//!
//! An endpoint only says what it asks of a `Router`. This file makes that router, for the request's unit:
//! on the maze that was sent, or on a stored map with the help of `borrowed`.

use axum::response::Response;
use serde::Serialize;

use super::borrowed::with_router;
use super::request_maze::RequestMaze;
use super::source::MazeSource;
use crate::answers::GridSummary;
use crate::answers::options::UnitOptions;
use crate::api::app::App;
use crate::api::problem::Result;
use crate::api::reply::{Format, Reply};
use crate::api::request::{Job, Loaded};
use crate::api::work::{Estimate, Task, estimate};
use crate::input::grid::Purpose;
use crate::input::request::{BodyForm, Fields, GivenProfile, Request};
use crate::solver::maze::{Maze, PreparedMaze, Profile, Router};
use crate::solver::{Work, WorkLimit};

pub(super) trait MazeQuestion: Send + 'static {
    type Answer: Serialize;

    const BODY: BodyForm;

    fn declare(fields: &mut impl Fields) -> Self;

    fn unit(&self) -> UnitOptions;

    fn purpose(&self) -> Purpose;

    fn format(&self) -> Format {
        Format::Json
    }

    /// About what it takes if its searches cover all of `maze`.
    fn most_work(&self, maze: &Maze) -> Work;

    /// What it takes on a stored map, however short its searches turn out.
    fn least_work(&self, _maze: &Maze) -> Work {
        Work::NONE
    }

    /// What its searches take on a stored map if they go no further than they seem to need.
    fn likely_work(&self, maze: &Maze) -> Work {
        self.most_work(maze)
    }

    fn answer(
        &mut self,
        router: &mut Router,
        summary: GridSummary,
        app: &App,
        work: &WorkLimit,
    ) -> Result<Reply<Self::Answer>>;
}

/// A maze, and a question about it.
pub(super) struct MazeRequest<Q>(MazeSource, Profile, Q);

impl<Q: MazeQuestion> Request for MazeRequest<Q> {
    const BODY: BodyForm = Q::BODY;

    fn declare(fields: &mut impl Fields) -> Self {
        Self(
            MazeSource::declare(fields),
            GivenProfile::declare(fields),
            Q::declare(fields),
        )
    }
}

impl<Q: MazeQuestion> MazeRequest<Q> {
    pub async fn handle(mut job: Job) -> Result<Response> {
        let Self(source, profile, question) = job.parse().await?;
        let Loaded { world, summary } = source.load(question.purpose(), profile, &mut job).await?;
        let task = MazeTask {
            app: job.app.clone(),
            maze: world,
            summary,
            question,
        };
        job.solve(task).await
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
            RequestMaze::Sent(maze) => {
                let inflating =
                    estimate::inflating(maze.size(), self.question.unit().on(maze).size);
                Estimate::About(inflating + self.question.most_work(maze) + reply)
            }
            RequestMaze::Stored { map, changes, .. } => {
                let map = map.latest();
                let editing = changes.work(self.question.unit().on(&map.maze).size);
                Estimate::Search {
                    least: editing + self.question.least_work(&map.maze) + reply,
                    likely: self.question.likely_work(&map.maze),
                }
            }
        }
    }

    fn run(&mut self, work: &WorkLimit) -> Result<Self::Output> {
        let options = self.question.unit();
        let mut summary = self.summary.clone();
        let maze = match &self.maze {
            RequestMaze::Sent(maze) => maze,
            RequestMaze::Stored {
                map,
                profile,
                changes,
            } => {
                let map = map.latest();
                summary.version = map.version();
                let edits = changes.edits.checked(&map.maze, self.app.cell_limit)?;
                let links = changes.links.checked(map.maze.size(), "links")?;
                let will_edit = !edits.is_empty() || options.leaves_start;
                return with_router(
                    &self.app,
                    &map,
                    profile,
                    options.on(&map.maze),
                    will_edit,
                    work,
                    |router| {
                        router.edit(&edits, work)?;
                        router.add_links(&links, work)?;
                        self.question.answer(router, summary, &self.app, work)
                    },
                );
            }
        };
        let unit = options.on(maze);
        let inflated_bytes = if unit.size > 1 { maze.byte_count() } else { 0 };
        let _permit = self.app.budget.reserve(inflated_bytes)?;
        let prepared = PreparedMaze::only_inflated(maze.clone(), unit, work)?;
        self.question
            .answer(&mut prepared.router(), summary, &self.app, work)
    }
}
