//! `POST /maze/path`

use axum::response::Response;

use super::question::{MazeQuestion, MazeRequest};
use crate::answers::options::UnitOptions;
use crate::answers::{GridSummary, PathAnswer, PathQuestion};
use crate::api::app::App;
use crate::api::problem::Result;
use crate::api::reply::{Format, Reply};
use crate::api::request::Job;
use crate::api::spec::{NoMap, in_spec};
use crate::input::grid::Purpose;
use crate::input::request::{BodyForm, Fields};
use crate::render::{self, DRAWN_CELLS};
use crate::solver::maze::{Maze, Router};
use crate::solver::{Work, WorkLimit};

type PathRequest = MazeRequest<FormattedQuestion>;

in_spec!(PathRequest);

struct FormattedQuestion {
    path: PathQuestion,
    format: Format,
}

/// A cheapest route
///
/// Takes the same mazes as `/maze/reachable`. Among equally cheap routes it prefers one that runs
/// straight.
#[utoipa::path(post, path = "/maze/path", tag = "maze", params(PathRequest),
    request_body(content(
        (PathRequest = "application/json", example = json!({"grid": ["S.W..", "..W.E", "....."]})),
        (String = "text/plain", example = "S.W..\n..W.E\n....."),
    )),
    responses((status = 200, description = "The route, or why there is none.",
        content((PathAnswer = "application/json"), (String = "image/svg+xml"))), NoMap))]
pub(in crate::api) async fn maze_path(job: Job) -> Result<Response> {
    PathRequest::handle(job).await
}

impl MazeQuestion for FormattedQuestion {
    type Answer = PathAnswer;

    const BODY: BodyForm = BodyForm::FieldsOrGrid;

    fn declare(fields: &mut impl Fields) -> Self {
        Self {
            path: PathQuestion::declare(fields),
            format: Format::declare_for_grid(fields),
        }
    }

    fn unit(&self) -> UnitOptions {
        self.path.unit
    }

    fn format(&self) -> Format {
        self.format
    }

    fn purpose(&self) -> Purpose {
        self.path.ends.purpose(self.path.unit)
    }

    fn most_work(&self, maze: &Maze) -> Work {
        self.path.ends.most_work(maze, self.path.unit)
    }

    fn likely_work(&self, maze: &Maze) -> Work {
        self.path.ends.likely_work(maze)
    }

    fn answer(
        &mut self,
        router: &mut Router,
        mut summary: GridSummary,
        _: &App,
        work: &WorkLimit,
    ) -> Result<Reply<PathAnswer>> {
        let query = self.path.query(router, &mut summary)?;
        self.format.check_drawing(&summary, DRAWN_CELLS)?;
        let outcome = router.answer_alone(&query, work)?;
        Ok(match self.format {
            Format::Json => Reply::Json(PathAnswer::new(
                &query,
                &outcome,
                self.path.path_format,
                summary,
            )?),
            Format::Svg => Reply::Svg(render::route(router, &query, &outcome)),
        })
    }
}
