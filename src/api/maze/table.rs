//! `POST /maze/table`

use axum::response::Response;
use serde::Deserialize;
use utoipa::ToSchema;

use super::question::{MazeQuestion, MazeRequest};
use crate::answers::options::{self, UnitOptions};
use crate::answers::{GridSummary, TableAnswer, npy};
use crate::api::app::App;
use crate::api::problem::Result;
use crate::api::reply::{Reply, not_with_npy};
use crate::api::request::Job;
use crate::api::spec::{NoMap, NpyFile, in_spec};
use crate::api::work::{Pool, estimate, helpers};
use crate::input::grid::Purpose;
use crate::input::request::{BodyForm, Fields, GivenCell, Whole, named_values};
use crate::solver::grid::Size;
use crate::solver::maze::{
    MAX_NEAREST, MAX_TABLE_SIDE, Maze, Router, TableQuery, check_table_size,
};
use crate::solver::{self, Cell, Work, WorkLimit};

type TableRequest = MazeRequest<TableQuestion>;

in_spec!(TableRequest);

struct TableQuestion {
    sources: Vec<GivenCell>,
    targets: Option<Vec<GivenCell>>,
    unit: UnitOptions,
    max_cost: Option<f64>,
    within: Option<usize>,
    needs_sight: bool,
    nearest: Option<usize>,
    format: TableFormat,
}

/// Whether to answer in `json`, or with an `npy` array.
#[derive(Clone, Copy, PartialEq, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub(in crate::api) enum TableFormat {
    Json,
    Npy,
}

named_values!(TableFormat);

impl TableQuestion {
    fn targets(&self) -> &[GivenCell] {
        self.targets.as_ref().unwrap_or(&self.sources)
    }

    fn costs_in_a_row(&self) -> usize {
        self.targets().len().min(self.nearest.unwrap_or(usize::MAX))
    }
}

/// The cost from each source to each target
///
/// Gives the cost from each source to each target, as for matching units with jobs. Takes the same
/// mazes as `/maze/reachable`.
#[utoipa::path(post, path = "/maze/table", tag = "maze", params(TableRequest),
    request_body(content = TableRequest, example = json!({
        "grid": ["..#.", "..#.", "...."],
        "sources": [{"row": 0, "col": 0}, {"row": 2, "col": 3}],
        "targets": [{"row": 0, "col": 3}, {"row": 1, "col": 1}],
    })),
    responses((status = 200, description = "A row of costs for each source.", 
        content((TableAnswer = "application/json"), (NpyFile = "application/octet-stream"))), NoMap))]
pub(in crate::api) async fn maze_table(job: Job) -> Result<Response> {
    TableRequest::handle(job).await
}

impl MazeQuestion for TableQuestion {
    type Answer = TableAnswer;

    const BODY: BodyForm = BodyForm::FieldsWithGrid;

    fn declare(fields: &mut impl Fields) -> Self {
        let nearest = fields.option::<Whole<usize, 1, { MAX_NEAREST as i128 }>>(
            "nearest",
            "List only so many of the nearest targets for each source, which takes far less searching.",
        );
        let question = Self {
            sources: fields.required_list::<_, MAX_TABLE_SIDE>("sources", "The table has a row for each."),
            targets: fields.list::<_, MAX_TABLE_SIDE>(
                "targets",
                "It has a column for each, and at most 1,000,000 costs in all. Default: the sources.",
            ),
            unit: UnitOptions::declare_with_start(fields),
            max_cost: options::max_cost(fields),
            within: options::within(fields),
            needs_sight: options::line_of_sight(fields),
            nearest: nearest.map(|count| count.0),
            format: fields.in_query("format", "`npy` returns the costs as a NumPy array.").unwrap_or(TableFormat::Json),
        };
        if question.format == TableFormat::Npy && nearest.is_some() {
            fields.refuse(not_with_npy("nearest"));
        }
        fields.checked(check_table_size(
            question.sources.len(),
            question.costs_in_a_row(),
        ));
        question
    }

    fn unit(&self) -> UnitOptions {
        self.unit
    }

    fn purpose(&self) -> Purpose {
        let cells = self.sources.iter().chain(self.targets());
        self.unit.purpose(cells.copied(), Default::default())
    }

    fn most_work(&self, maze: &Maze) -> Work {
        let searches = self.sources.len().min(self.targets().len());
        estimate::field(maze.size().cells()) * searches + self.least_work(maze)
    }

    fn least_work(&self, _: &Maze) -> Work {
        estimate::listing(self.sources.len() * self.costs_in_a_row())
    }

    fn answer(
        &mut self,
        router: &mut Router,
        summary: GridSummary,
        app: &App,
        work: &WorkLimit,
    ) -> Result<Reply<TableAnswer>> {
        if self.format == TableFormat::Npy && summary.has_echo() {
            return Err(not_with_npy("echo").into());
        }
        let size = router.view().floor().size();
        let query = TableQuery {
            sources: GivenCell::all_within(&self.sources, size, "sources", "source")?,
            targets: GivenCell::all_within(self.targets(), size, "targets", "target")?,
            max_cost: self.max_cost,
            within: self.within,
            needs_sight: self.needs_sight,
            leaves_start: self.unit.leaves_start,
        };
        let most = self.nearest.unwrap_or(usize::MAX);
        query.check(size, most, router.unit().moves)?;
        let is_backwards = query.is_searched_backwards(most);
        // With `leave_start`, each thread would need a working copy. Backwards, each source's nearest could be in any part.
        let is_whole = query.leaves_start
            || is_backwards && self.nearest.is_some()
            || router.looks_up(&query, most);
        let parts = if is_whole {
            vec![query]
        } else {
            split(&query, is_backwards)
        };
        let answer = if let Some(count) = self.nearest {
            let rows = solve(router, &parts, &app.pool, work, |router, part, work| {
                router.nearest(part, count, work)
            })?;
            TableAnswer::of_nearest(rows.concat(), summary)
        } else {
            let tables = solve(router, &parts, &app.pool, work, |router, part, work| {
                router.table(part, work)
            })?;
            let joined_row = |row| {
                tables
                    .iter()
                    .flat_map(|table: &Vec<Vec<_>>| &table[row])
                    .copied()
                    .collect()
            };
            let table: Vec<Vec<_>> = if is_backwards {
                (0..self.sources.len()).map(joined_row).collect()
            } else {
                tables.into_iter().flatten().collect()
            };
            if self.format == TableFormat::Npy {
                let size = Size {
                    rows: table.len(),
                    cols: self.targets().len(),
                };
                return Ok(Reply::Npy(npy::of_costs(
                    size,
                    table.into_iter().map(Vec::into_iter),
                )));
            }
            TableAnswer::of_costs(table, summary)
        };
        Ok(Reply::Json(answer))
    }
}

/// The request's own router does the first part, so that its work counts towards preparing the map.
fn solve<T: Send + Sync>(
    router: &mut Router,
    parts: &[TableQuery],
    pool: &Pool,
    work: &WorkLimit,
    job: impl Fn(&mut Router, &TableQuery, &WorkLimit) -> solver::Result<T> + Sync,
) -> solver::Result<Vec<T>> {
    let mut outcomes = vec![job(router, &parts[0], work)?];
    if parts.len() > 1 {
        router.rest();
        let router = &*router;
        outcomes.extend(helpers::share_out(
            pool,
            &parts[1..],
            work,
            || router.fork(),
            job,
        )?);
    }
    Ok(outcomes)
}

/// Cuts the list that the searches start from.
fn split(query: &TableQuery, is_backwards: bool) -> Vec<TableQuery> {
    const MOST_PARTS: usize = 128;
    let origins = if is_backwards {
        &query.targets
    } else {
        &query.sources
    };
    let part = |origins: &[Cell]| {
        let (sources, targets) = match is_backwards {
            true => (query.sources.clone(), origins.to_vec()),
            false => (origins.to_vec(), query.targets.clone()),
        };
        TableQuery {
            sources,
            targets,
            ..*query
        }
    };
    origins
        .chunks(origins.len().div_ceil(MOST_PARTS))
        .map(part)
        .collect()
}
