//! `POST /maze/path`

use axum::response::Response;

use super::options::{self, Ends, UnitOptions};
use super::question::MazeQuestion;
use super::source::MazeSource;
use crate::answers::{GridSummary, PathAnswer, PathFormat};
use crate::api::problem::Result;
use crate::api::reply::{Format, Reply};
use crate::api::request::Job;
use crate::api::spec::{NoMap, in_spec};
use crate::api::work::Pool;
use crate::input::request::{BodyForm, Fields, GivenCell, Request};
use crate::render::{self, DRAWN_CELLS};
use crate::solver::maze::{DefaultEnds, Maze, Router};
use crate::solver::{Work, WorkLimit};

struct PathRequest {
    maze: MazeSource,
    question: PathQuestion,
}

struct PathQuestion {
    ends: Ends,
    unit: UnitOptions,
    path_format: PathFormat,
    allow_partial: bool,
    format: Format,
}

impl Request for PathRequest {
    const BODY: BodyForm = BodyForm::FieldsOrGrid;

    fn declare(fields: &mut impl Fields) -> Self {
        Self {
            maze: MazeSource::declare(fields),
            question: PathQuestion {
                ends: Ends::declare(fields),
                unit: UnitOptions::declare_with_ends(fields),
                path_format: options::path_format(fields),
                allow_partial: options::allow_partial(fields),
                format: Format::declare_for_grid(fields),
            },
        }
    }
}

in_spec!(PathRequest);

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
pub(in crate::api) async fn maze_path(mut job: Job) -> Result<Response> {
    let PathRequest { maze, question } = job.parse().await?;
    maze.answer(question, &mut job).await
}

impl MazeQuestion for PathQuestion {
    type Answer = PathAnswer;

    fn unit(&self) -> UnitOptions {
        self.unit
    }

    fn format(&self) -> Format {
        self.format
    }

    fn given_ends(&self) -> Vec<GivenCell> {
        self.ends.given().collect()
    }

    fn default_ends(&self) -> DefaultEnds {
        self.ends.left_out()
    }

    fn most_work(&self, maze: &Maze) -> Work {
        self.ends.most_work(maze, self.unit)
    }

    fn likely_work(&self, maze: &Maze) -> Work {
        self.ends.likely_work(maze)
    }

    fn answer(
        &mut self,
        router: &mut Router,
        mut summary: GridSummary,
        _: &Pool,
        work: &WorkLimit,
    ) -> Result<Reply<PathAnswer>> {
        let query = self.ends.echoed_query(
            router.view().floor(),
            self.unit,
            self.allow_partial,
            &mut summary,
        )?;
        self.format.check_drawing(&summary, DRAWN_CELLS)?;
        let outcome = router.answer_alone(&query, work)?;
        Ok(match self.format {
            Format::Json => Reply::Json(PathAnswer::new(
                &query,
                &outcome,
                self.path_format,
                summary,
            )?),
            Format::Svg => Reply::Svg(render::route(router, &query, &outcome)),
        })
    }
}
