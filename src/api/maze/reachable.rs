//! `POST /maze/reachable`

use axum::response::Response;

use super::question::{MazeQuestion, MazeRequest};
use crate::answers::options::{StartAndGoals, UnitOptions};
use crate::answers::{GridSummary, ReachableAnswer};
use crate::api::app::App;
use crate::api::problem::Result;
use crate::api::reply::Reply;
use crate::api::request::Job;
use crate::api::spec::{NoMap, in_spec};
use crate::api::work::estimate;
use crate::input::grid::Purpose;
use crate::input::request::{BodyForm, Fields};
use crate::solver::maze::{Maze, Router};
use crate::solver::{Work, WorkLimit};

type ReachableRequest = MazeRequest<ReachableQuestion>;

in_spec!(ReachableRequest);

struct ReachableQuestion {
    ends: StartAndGoals,
    unit: UnitOptions,
}

/// Can the goal be reached?
///
/// Floor is `.`, space, `0` or `false`. A wall is `W`, `w`, `#`, `X`, `x`, `█`, `1` or `true`. `S`
/// and `E` mark the start and the goal. The body may also be the bare grid, with the options in the
/// query. "No" is a 200 with a `reason`.
#[utoipa::path(post, path = "/maze/reachable", tag = "maze", params(ReachableRequest),
    request_body(content(
        (ReachableRequest = "application/json", example = json!({"grid": [".W.", ".W.", "..."]})),
        (String = "text/plain", example = ".W.\n.W.\n..."),
    )),
    responses((status = 200, description = "Whether there is a way.", body = ReachableAnswer), NoMap))]
pub(in crate::api) async fn maze_reachable(job: Job) -> Result<Response> {
    ReachableRequest::handle(job).await
}

impl MazeQuestion for ReachableQuestion {
    type Answer = ReachableAnswer;

    const BODY: BodyForm = BodyForm::FieldsOrGrid;

    fn declare(fields: &mut impl Fields) -> Self {
        Self {
            ends: StartAndGoals::declare(fields),
            unit: UnitOptions::declare_with_ends(fields),
        }
    }

    fn unit(&self) -> UnitOptions {
        self.unit
    }

    fn purpose(&self) -> Purpose {
        self.ends.purpose(self.unit)
    }

    fn most_work(&self, maze: &Maze) -> Work {
        match self.unit.max_cost {
            Some(_) => self.ends.most_work(maze, self.unit),
            None => estimate::flood(maze.size()),
        }
    }

    fn likely_work(&self, maze: &Maze) -> Work {
        self.ends.likely_work(maze)
    }

    fn answer(
        &mut self,
        router: &mut Router,
        mut summary: GridSummary,
        _: &App,
        work: &WorkLimit,
    ) -> Result<Reply<ReachableAnswer>> {
        let query =
            self.ends
                .echoed_query(router.view().floor(), self.unit, false, &mut summary)?;
        let obstacle = router.obstacle(&query, work)?;
        Ok(Reply::Json(ReachableAnswer::new(obstacle, summary)))
    }
}
