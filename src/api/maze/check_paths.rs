//! `POST /maze/paths/check`

use axum::response::Response;
use serde::Deserialize;
use utoipa::ToSchema;

use super::question::{MazeQuestion, MazeRequest};
use crate::answers::options::UnitOptions;
use crate::answers::{CheckPathsAnswer, GridSummary};
use crate::api::problem::Result;
use crate::api::reply::Reply;
use crate::api::request::Job;
use crate::api::spec::{NoMap, in_spec};
use crate::api::work::{Pool, estimate};
use crate::input::grid::Purpose;
use crate::input::request::{
    BodyForm, Capped, Fields, GivenCell, MAX_LISTED, named_values, object_only,
};
use crate::solver::maze::{Maze, Router};
use crate::solver::{Cell, Error, Work, WorkLimit};

type CheckPathsRequest = MazeRequest<CheckPathsQuestion>;

in_spec!(CheckPathsRequest);

struct CheckPathsQuestion {
    routes: Vec<PlannedRoute>,
    unit: UnitOptions,
}

#[derive(Deserialize, ToSchema)]
#[serde(remote = "Self", deny_unknown_fields)]
struct PlannedRoute {
    /// As `cells` or as `corners`, from where the unit now is. A request has at most 1,000,000 in all.
    #[schema(value_type = Vec<Cell>, min_items = 1, max_items = 1_000_000)]
    path: Capped<GivenCell, MAX_LISTED>,
}

object_only!(PlannedRoute, "a route with a `path`");
named_values!(PlannedRoute);

/// Do these routes still hold?
///
/// Follows paths that units are already walking, so that after a change only the broken ones need to
/// be planned again. It does no search. Takes the same mazes as `/maze/reachable`.
#[utoipa::path(post, path = "/maze/paths/check", tag = "maze", params(CheckPathsRequest),
    request_body(content = CheckPathsRequest, example = json!({"grid": ["..#.", "...."], "routes": [
        {"path": [{"row": 0, "col": 0}, {"row": 0, "col": 3}]},
        {"path": [{"row": 1, "col": 0}, {"row": 1, "col": 3}]},
    ]})),
    responses((status = 200, description = "A result for each route.", body = CheckPathsAnswer), NoMap))]
pub(in crate::api) async fn maze_check_paths(job: Job) -> Result<Response> {
    CheckPathsRequest::handle(job).await
}

impl CheckPathsQuestion {
    fn cell_count(&self) -> usize {
        self.routes.iter().map(|route| route.path.count).sum()
    }
}

impl MazeQuestion for CheckPathsQuestion {
    type Answer = CheckPathsAnswer;

    const BODY: BodyForm = BodyForm::FieldsWithGrid;

    fn declare(fields: &mut impl Fields) -> Self {
        let question = Self {
            routes: fields.required_list::<_, 20_000>("routes", "Each is checked by itself."),
            unit: UnitOptions::declare(fields),
        };
        let cells = question.cell_count();
        if cells > MAX_LISTED {
            let message = format!(
                "The paths have {cells} cells in all, over the limit of {MAX_LISTED}. Send only their corners, or fewer at a time."
            );
            fields.refuse(Error::limit(message).in_field("routes"));
        }
        question
    }

    fn unit(&self) -> UnitOptions {
        self.unit
    }

    fn purpose(&self) -> Purpose {
        let cells = self.routes.iter().flat_map(|route| &route.path.kept);
        self.unit.purpose(cells.copied(), Default::default())
    }

    fn most_work(&self, _: &Maze) -> Work {
        estimate::listing(self.cell_count())
    }

    fn answer(
        &mut self,
        router: &mut Router,
        summary: GridSummary,
        _: &Pool,
        work: &WorkLimit,
    ) -> Result<Reply<CheckPathsAnswer>> {
        let size = router.view().floor().size();
        let mut checks = Vec::new();
        for (index, route) in self.routes.iter().enumerate() {
            let path = GivenCell::all_within(&route.path.kept, size, "path", "cell")
                .map_err(|error| error.under(&format!("routes[{index}]")))?;
            checks.push(router.check_path(&path, work)?);
        }
        Ok(Reply::Json(CheckPathsAnswer::new(checks, summary)))
    }
}
