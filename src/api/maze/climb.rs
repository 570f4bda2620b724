//! `POST /maze/climb`

use axum::response::Response;
use serde::Deserialize;
use utoipa::ToSchema;

use crate::answers::options;
use crate::answers::{ClimbAnswer, PathFormat};
use crate::api::problem::Result;
use crate::api::reply::{Format, Reply};
use crate::api::request::{Job, Loaded};
use crate::api::spec::in_spec;
use crate::api::work::{Estimate, Task, estimate};
use crate::input::grid::read_heights;
use crate::input::request::{BodyForm, Fields, GivenCell, GridInput, Request, named_values};
use crate::render::{self, DRAWN_CELLS};
use crate::solver::maze::Heights;
use crate::solver::{Cell, Work, WorkLimit};

struct ClimbRequest {
    grid: GridInput,
    question: ClimbQuestion,
}

struct ClimbQuestion {
    start: Option<GivenCell>,
    goal: Option<GivenCell>,
    path_format: PathFormat,
    format: Format,
}

impl Request for ClimbRequest {
    const BODY: BodyForm = BodyForm::FieldsOrGrid;

    fn declare(fields: &mut impl Fields) -> Self {
        let grid = GridInput::declare(fields);
        fields.forbid(
            "legend",
            "A climb takes no `legend`, since every cell is a height.",
        );
        let start = fields.option("start", "Default: the top left.");
        let goal = fields.option("goal", "Default: the bottom right.");
        fields.option::<ClimbMoves>("moves", "Only `cardinal`.");
        let question = ClimbQuestion {
            start,
            goal,
            path_format: options::path_format(fields),
            format: Format::declare_for_grid(fields),
        };
        Self { grid, question }
    }
}

in_spec!(ClimbRequest);

/// A climb moves in four directions only.
#[derive(Clone, Copy, PartialEq, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum ClimbMoves {
    Cardinal,
}

named_values!(ClimbMoves);

/// The route with the least climbing
///
/// Each cell is a height: a digit, or in a matrix or separated text, a whole number within
/// ±1,000,000. Going up and going down cost alike.
#[utoipa::path(post, path = "/maze/climb", tag = "maze", params(ClimbRequest),
    request_body(content(
        (ClimbRequest = "application/json", example = json!({"grid": [[0, 7, 0], [1, 9, 2], [1, 2, 2]]})),
        (String = "text/plain", example = "070\n192\n122"),
    )),
    responses((status = 200, description = "The cost and the route.",
        content((ClimbAnswer = "application/json"), (String = "image/svg+xml")))))]
pub(in crate::api) async fn maze_climb(mut job: Job) -> Result<Response> {
    let ClimbRequest { grid, question } = job.parse().await?;
    let heights = job
        .read_grid(grid, Work::NONE, Heights::byte_count, read_heights)
        .await?;
    job.solve(Climb { heights, question }).await
}

struct Climb {
    heights: Loaded<Heights>,
    question: ClimbQuestion,
}

impl Task for Climb {
    type Output = Reply<ClimbAnswer>;

    fn estimate(&self) -> Estimate {
        let reply = self.question.format.reply_work(&self.heights.summary);
        Estimate::About(estimate::climb(self.heights.world.size) + reply)
    }

    fn run(&mut self, work: &WorkLimit) -> Result<Self::Output> {
        let (heights, question) = (&self.heights.world, &self.question);
        let size = heights.size;
        let start = GivenCell::or_default(question.start, Cell::new(0, 0), size, "start")?;
        let goal = GivenCell::or_default(question.goal, size.bottom_right(), size, "goal")?;
        let mut summary = self.heights.summary.clone();
        summary.echo_ends(Some(start), Some(goal));
        question.format.check_drawing(&summary, DRAWN_CELLS)?;

        let route = heights.climb(start, goal, work)?;
        let cost = route.cost() as u64;
        Ok(match question.format {
            Format::Json => Reply::Json(ClimbAnswer::new(
                cost,
                &route,
                question.path_format,
                summary,
            )?),
            Format::Svg => Reply::Svg(render::climb(heights, &route, cost)),
        })
    }
}
