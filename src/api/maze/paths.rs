//! `POST /maze/paths`

use axum::response::Response;
use serde::Deserialize;
use utoipa::ToSchema;

use super::question::{MazeQuestion, MazeRequest};
use crate::answers::options::{self, StartAndGoals, UnitOptions};
use crate::answers::{Batch, GridSummary, PathFormat, PathsAnswer};
use crate::api::app::App;
use crate::api::problem::Result;
use crate::api::reply::Reply;
use crate::api::request::Job;
use crate::api::spec::{NoMap, in_spec};
use crate::api::work::{estimate, helpers};
use crate::input::grid::Purpose;
use crate::input::request::{BodyForm, Capped, Fields, GivenCell, named_values, object_only};
use crate::solver::maze::{MAX_GOALS, Maze, Query, Router};
use crate::solver::{self, Cell, Error, Work, WorkLimit};

/// Idle workers share a batch in parts, and go back to other requests between them.
const MOST_PARTS: usize = 2000;

type PathsRequest = MazeRequest<PathsQuestion>;

in_spec!(PathsRequest);

struct PathsQuestion {
    queries: Vec<StartAndGoals>,
    unit: UnitOptions,
    batch: Batch,
    allow_partial: bool,
}

#[derive(Deserialize, ToSchema)]
#[serde(remote = "Self", deny_unknown_fields)]
struct RouteQuery {
    #[schema(value_type = Cell)]
    start: GivenCell,
    #[schema(value_type = Option<Cell>)]
    goal: Option<GivenCell>,
    /// In place of `goal`: the cheapest of these to reach. A request has at most 100,000 in all.
    #[schema(value_type = Option<Vec<Cell>>, min_items = 1, max_items = 100_000)]
    goals: Option<Capped<GivenCell, MAX_GOALS>>,
}

object_only!(RouteQuery, "a query with `start` and `goal`");

named_values!(RouteQuery);

fn starts_and_goals_of(queries: Vec<RouteQuery>) -> solver::Result<Vec<StartAndGoals>> {
    let goals: usize = queries
        .iter()
        .flat_map(|query| &query.goals)
        .map(|goals| goals.count)
        .sum();
    if goals > MAX_GOALS {
        let message = format!(
            "The queries have {goals} `goals` in all, over the limit of {MAX_GOALS}. Send fewer \
             at a time."
        );
        return Err(Error::limit(message).in_field("queries"));
    }
    let ends = |query: RouteQuery| StartAndGoals {
        start: Some(query.start),
        goal: query.goal,
        goals: query.goals.map(|goals| goals.kept),
    };
    Ok(queries.into_iter().map(ends).collect())
}

/// Many routes in one maze
///
/// Reads and prepares the maze once, then answers up to 20,000 queries as `/maze/path` would.
#[utoipa::path(post, path = "/maze/paths", tag = "maze", params(PathsRequest),
    request_body(content = PathsRequest, example = json!({"grid": [".W.", ".W.", "..."], "queries": [
        {"start": {"row": 0, "col": 0}, "goal": {"row": 0, "col": 2}},
        {"start": {"row": 0, "col": 0}, "goal": {"row": 1, "col": 1}},
    ]})),
    responses((status = 200, description = "A result for each query.", body = PathsAnswer), NoMap))]
pub(in crate::api) async fn maze_paths(job: Job) -> Result<Response> {
    PathsRequest::handle(job).await
}

impl PathsQuestion {
    fn query(&self, ends: &StartAndGoals, maze: &Maze) -> solver::Result<Query> {
        if ends.goal.is_none() && ends.goals.is_none() {
            let message = "A query is missing its `goal`, or `goals`.";
            return Err(Error::request("goal", message));
        }
        ends.query(maze, self.unit, self.allow_partial)
    }
}

impl MazeQuestion for PathsQuestion {
    type Answer = PathsAnswer;

    const BODY: BodyForm = BodyForm::FieldsWithGrid;

    fn declare(fields: &mut impl Fields) -> Self {
        let queries: Vec<RouteQuery> =
            fields.required_list::<_, 20_000>("queries", "Each is answered in turn.");
        let unit = UnitOptions::declare_with_ends(fields);
        let path_format = fields
            .option("path_format", "Default: `none`.")
            .unwrap_or(PathFormat::None);
        fields.checked(unit.check_format(path_format));
        Self {
            queries: fields.checked(starts_and_goals_of(queries)),
            unit,
            batch: Batch::new(path_format),
            allow_partial: options::allow_partial(fields),
        }
    }

    fn unit(&self) -> UnitOptions {
        self.unit
    }

    fn purpose(&self) -> Purpose {
        let cells = self.queries.iter().flat_map(StartAndGoals::given);
        self.unit.purpose(cells, Default::default())
    }

    fn most_work(&self, maze: &Maze) -> Work {
        let of_query = |ends: &StartAndGoals| ends.most_work(maze, self.unit);
        self.queries.iter().map(of_query).sum::<Work>() + estimate::listing(self.queries.len())
    }

    fn least_work(&self, _: &Maze) -> Work {
        estimate::listing(self.queries.len())
    }

    fn likely_work(&self, maze: &Maze) -> Work {
        self.queries.iter().map(|ends| ends.likely_work(maze)).sum()
    }

    fn answer(
        &mut self,
        router: &mut Router,
        summary: GridSummary,
        app: &App,
        work: &WorkLimit,
    ) -> Result<Reply<PathsAnswer>> {
        let maze = router.view().floor();
        let mut queries = Vec::new();
        for (index, ends) in self.queries.iter().enumerate() {
            let query = self.query(ends, maze);
            queries.push(query.map_err(|error| error.under(&format!("queries[{index}]")))?);
        }
        // By this much work, the batch has prepared the maze if that pays. A unit that leaves its start
        // would need a working copy on each thread.
        let enough = match work.is_unlimited() && !self.unit.leaves_start {
            true => Work::CELL * maze.size().cells(),
            false => Work(u64::MAX),
        };
        let left = self.batch.solve(&queries, router, &summary, enough, work)?;
        let mut parts = Vec::new();
        if !left.is_empty() {
            router.rest();
            let (router, batch) = (&*router, &self.batch);
            let chunks: Vec<_> = left.chunks(left.len().div_ceil(MOST_PARTS)).collect();
            parts = helpers::share_out(
                &app.pool,
                &chunks,
                work,
                || router.fork(),
                |router, chunk, work| batch.solve_part(chunk, router, work),
            )?;
        }
        Ok(Reply::Json(self.batch.finish(parts, summary)))
    }
}
