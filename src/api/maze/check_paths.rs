//! `POST /maze/paths/check`

use axum::response::Response;
use serde::Deserialize;
use utoipa::ToSchema;

use super::question::{MazeQuestion, MazeRequest};
use crate::answers::options::UnitOptions;
use crate::answers::{CheckPathsAnswer, GridSummary, STEPS_FOR_A_CELL};
use crate::api::app::App;
use crate::api::problem::Result;
use crate::api::reply::Reply;
use crate::api::request::Job;
use crate::api::spec::{NoMap, in_spec};
use crate::api::work::estimate;
use crate::input::grid::Purpose;
use crate::input::request::{
    BodyForm, Capped, Fields, GivenCell, MAX_LISTED, named_values, object_only,
};
use crate::solver::maze::{Followed, MAX_LINKS, Maze, PlannedPath, Router};
use crate::solver::{self, Cell, Error, Work, WorkLimit};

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
    #[schema(value_type = Option<Vec<Cell>>, min_items = 1, max_items = 1_000_000)]
    path: Option<Capped<GivenCell, MAX_LISTED>>,
    /// In place of `path`, with `directions`.
    #[schema(value_type = Option<Cell>)]
    start: Option<GivenCell>,
    /// As a route gives them. A `5` is a wait, which costs nothing. Each 16 count as one cell of a `path`.
    directions: Option<String>,
    /// One for each `L` of the `directions`.
    #[schema(value_type = Option<Vec<GivenStep>>, max_items = 10_000)]
    links_taken: Option<Capped<GivenStep, MAX_LINKS>>,
}

/// One step across a link.
#[derive(Deserialize, ToSchema)]
#[serde(remote = "Self", deny_unknown_fields)]
#[schema(as = LinkToTake)]
struct GivenStep {
    #[schema(value_type = Cell)]
    from: GivenCell,
    #[schema(value_type = Cell)]
    to: GivenCell,
}

object_only!(
    PlannedRoute,
    "a route with a `path`, or with `start` and `directions`"
);
object_only!(GivenStep, "a link with `from` and `to`");
named_values!(PlannedRoute);

impl PlannedRoute {
    fn listed_cells(&self) -> usize {
        self.path.as_ref().map_or(0, |path| path.count)
            + self.directions.as_ref().map_or(0, String::len) / STEPS_FOR_A_CELL
            + self.links_taken.as_ref().map_or(0, |links| 2 * links.count)
    }

    fn check(
        &self,
        router: &mut Router,
        leaves_start: bool,
        work: &WorkLimit,
    ) -> solver::Result<Followed> {
        let size = router.view().floor().size();
        let (cells, links);
        let mut path = match (&self.path, self.start, &self.directions, &self.links_taken) {
            (Some(path), None, None, None) => {
                cells = GivenCell::all_within(&path.kept, size, "path", "cell")?;
                PlannedPath::through(&cells)
            }
            (None, Some(start), Some(directions), given) => {
                let ends = |step: &GivenStep| {
                    Ok((
                        step.from.within(size, "links_taken")?,
                        step.to.within(size, "links_taken")?,
                    ))
                };
                if let Some(given) = given {
                    given.check("links_taken")?;
                }
                links = given
                    .iter()
                    .flat_map(|given| &given.kept)
                    .map(ends)
                    .collect::<solver::Result<Vec<_>>>()?;
                PlannedPath::from_directions(start.within(size, "start")?, directions, &links)
            }
            _ => {
                let message =
                    "Give a route either its `path` alone, or its `start` and `directions`.";
                return Err(Error::request("path", message));
            }
        };
        path.leaves_start = leaves_start;
        router.follow(&path, work)
    }
}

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
        self.routes.iter().map(PlannedRoute::listed_cells).sum()
    }
}

impl MazeQuestion for CheckPathsQuestion {
    type Answer = CheckPathsAnswer;

    const BODY: BodyForm = BodyForm::FieldsWithGrid;

    fn declare(fields: &mut impl Fields) -> Self {
        let question = Self {
            routes: fields.required_list::<_, 20_000>("routes", "Each is checked by itself."),
            unit: UnitOptions::declare_with_start(fields),
        };
        let cells = question.cell_count();
        if cells > MAX_LISTED {
            let message = format!(
                "The paths have {cells} cells in all, over the limit of {MAX_LISTED}. Send their corners or directions, or fewer at a time."
            );
            fields.refuse(Error::limit(message).in_field("routes"));
        }
        question
    }

    fn unit(&self) -> UnitOptions {
        self.unit
    }

    fn purpose(&self) -> Purpose {
        let listed = self
            .routes
            .iter()
            .flat_map(|route| &route.path)
            .flat_map(|path| &path.kept);
        let cells = listed.chain(self.routes.iter().flat_map(|route| &route.start));
        self.unit.purpose(cells.copied(), Default::default())
    }

    fn most_work(&self, _: &Maze) -> Work {
        estimate::listing(self.cell_count())
    }

    fn answer(
        &mut self,
        router: &mut Router,
        summary: GridSummary,
        _: &App,
        work: &WorkLimit,
    ) -> Result<Reply<CheckPathsAnswer>> {
        let mut checks = Vec::new();
        for (index, route) in self.routes.iter().enumerate() {
            let check = route.check(router, self.unit.leaves_start, work);
            checks.push(check.map_err(|error| error.under(&format!("routes[{index}]")))?);
        }
        Ok(Reply::Json(CheckPathsAnswer::new(checks, summary)))
    }
}
