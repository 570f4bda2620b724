//! `POST /maze/distances`

use axum::response::Response;
use serde::Deserialize;
use utoipa::ToSchema;

use super::question::{MazeQuestion, MazeRequest};
use crate::answers::options::{self, UnitOptions};
use crate::answers::{DistancesAnswer, GridSummary, Include, npy};
use crate::api::app::App;
use crate::api::problem::Result;
use crate::api::reply::{Format, Reply, not_with_npy};
use crate::api::request::Job;
use crate::api::spec::{NoMap, NpyFile, in_spec};
use crate::api::work::estimate;
use crate::input::grid::{Note, Purpose};
use crate::input::request::{BodyForm, Fields, GivenCell, named_values};
use crate::render::{self, DRAWN_MAP_CELLS};
use crate::solver::maze::{DefaultEnds, FieldDirection, FieldQuery, MAX_GOALS, Maze, Router};
use crate::solver::{self, Cell, Error, Work, WorkLimit};

type DistancesRequest = MazeRequest<DistancesQuestion>;

in_spec!(DistancesRequest);

struct DistancesQuestion {
    start: Option<GivenCell>,
    sources: Option<Vec<GivenCell>>,
    direction: Option<FieldDirection>,
    max_cost: Option<f64>,
    unit: UnitOptions,
    include: Include,
    format: FieldFormat,
}

/// Whether to answer in `json`, with a drawing in `svg`, or with an `npy` array.
#[derive(Clone, Copy, PartialEq, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub(in crate::api) enum FieldFormat {
    Json,
    Svg,
    Npy,
}

named_values!(FieldFormat);

impl DistancesQuestion {
    fn query(&self, maze: &Maze, summary: &mut GridSummary) -> solver::Result<FieldQuery> {
        let sources = match (self.start, &self.sources) {
            (Some(_), Some(_)) => {
                return Err(Error::request(
                    "sources",
                    "Give either `start` or `sources`, not both.",
                ));
            }
            (None, Some(sources)) => {
                GivenCell::all_within(sources, maze.size(), "sources", "source")?
            }
            (given, None) => {
                let start = GivenCell::or_default(given, maze.start(), maze.size(), "start")?;
                summary.echo_ends(Some(start), None);
                vec![start]
            }
        };
        Ok(FieldQuery {
            sources,
            direction: self.direction.unwrap_or_default(),
            max_cost: self.max_cost,
            leaves_start: self.unit.leaves_start,
        })
    }

    fn array(
        &self,
        router: &mut Router,
        query: &FieldQuery,
        summary: &GridSummary,
        work: &WorkLimit,
    ) -> Result<Reply<DistancesAnswer>> {
        if self.include != Include::Costs {
            return Err(not_with_npy("include").into());
        }
        if summary.has_echo() {
            return Err(not_with_npy("echo").into());
        }
        let size = summary.size();
        work.spend(Work(1) * npy::byte_count(size))?;
        let field = &router.field(query, work)?;
        let row = |row| (0..size.cols).map(move |col| field.cost(Cell::new(row, col)));
        Ok(Reply::Npy(npy::of_costs(size, (0..size.rows).map(row))))
    }
}

fn start_blocked_note() -> Note {
    let message = "Nothing was reached, because the start or every source is a wall.";
    Note::new("start_blocked", message)
}

/// A movement range, or a flow field
///
/// Gives each cell's cost from, or to, the nearest of some sources, and the step that leads along a
/// cheapest route. Takes the same mazes as `/maze/reachable`.
#[utoipa::path(post, path = "/maze/distances", tag = "maze", params(DistancesRequest),
    request_body(content(
        (DistancesRequest = "application/json", example = json!({"grid": ["S...", ".#..", "...."]})),
        (String = "text/plain", example = "S...\n.#..\n...."),
    )),
    responses((status = 200, description = "The cells that were reached.",
        content((DistancesAnswer = "application/json"), (String = "image/svg+xml"), (NpyFile = "application/octet-stream"))), NoMap))]
pub(in crate::api) async fn maze_distances(job: Job) -> Result<Response> {
    DistancesRequest::handle(job).await
}

impl MazeQuestion for DistancesQuestion {
    type Answer = DistancesAnswer;

    const BODY: BodyForm = BodyForm::FieldsOrGrid;

    fn declare(fields: &mut impl Fields) -> Self {
        fields.forbid(
            "within",
            "A field has no goal, so it takes no `within`. Give `max_cost` to bound it.",
        );
        Self {
            start: options::start(fields),
            sources: fields.list::<_, MAX_GOALS>(
                "sources",
                "In place of `start`. Any that are walls are skipped.",
            ),
            direction: fields.option("direction", "Default: `from`."),
            max_cost: options::max_cost(fields),
            unit: UnitOptions::declare_with_start(fields),
            include: fields
                .option(
                    "include",
                    "`costs` lists up to 1,048,576 cells, and `flow` any number. Default: `costs`.",
                )
                .unwrap_or_default(),
            format: fields
                .in_query(
                    "format",
                    "`svg` returns a drawing: a heat map, for a grid of up to 1,048,576 cells. `npy` returns the \
                     cost of every cell of the grid, as a NumPy array.",
                )
                .unwrap_or(FieldFormat::Json),
        }
    }

    fn unit(&self) -> UnitOptions {
        self.unit
    }

    fn format(&self) -> Format {
        match self.format {
            FieldFormat::Svg => Format::Svg,
            _ => Format::Json,
        }
    }

    fn purpose(&self) -> Purpose {
        let left_out = DefaultEnds {
            start: self.start.is_none() && self.sources.is_none(),
            goal: false,
        };
        let cells = self.sources.iter().flatten().copied().chain(self.start);
        self.unit.purpose(cells, left_out)
    }

    fn most_work(&self, maze: &Maze) -> Work {
        // Around several sources, the window may still be the whole maze.
        match self.sources {
            None if self.format != FieldFormat::Npy => self.likely_work(maze),
            _ => estimate::field(maze.size().cells()),
        }
    }

    /// With no `max_cost`, only a source that is shut in would make it short.
    fn least_work(&self, maze: &Maze) -> Work {
        match self.max_cost {
            Some(_) => Work::NONE,
            None => self.likely_work(maze),
        }
    }

    fn likely_work(&self, maze: &Maze) -> Work {
        let sources = self.sources.as_ref().map_or(1, Vec::len);
        let cells_in_range = sources.saturating_mul(maze.cells_within(self.max_cost));
        estimate::field(cells_in_range.min(maze.size().cells()))
    }

    fn answer(
        &mut self,
        router: &mut Router,
        mut summary: GridSummary,
        _: &App,
        work: &WorkLimit,
    ) -> Result<Reply<DistancesAnswer>> {
        let query = self.query(router.view().places(), &mut summary)?;
        self.format().check_drawing(&summary, DRAWN_MAP_CELLS)?;
        if self.format == FieldFormat::Npy {
            return self.array(router, &query, &summary, work);
        }
        let field = router.field(&query, work)?;
        if let Some(window) = field.window.filter(|_| self.include != Include::None) {
            work.spend(estimate::field_listing(window.size()))?;
        }
        if field.reached == 0 {
            summary.notes.push(start_blocked_note());
        }
        Ok(match self.format() {
            Format::Json => Reply::Json(DistancesAnswer::new(&field, self.include, summary)?),
            Format::Svg => Reply::Svg(render::field(&query, &field, self.include.has_flow())),
        })
    }
}
