//! `POST /maze/distances`

use axum::response::Response;

use super::options;
use super::source::MazeSource;
use crate::answers::{DistancesAnswer, GridSummary, Include};
use crate::api::problem::Result;
use crate::api::reply::{DRAWN_MAP_CELLS, Format, Reply};
use crate::api::request::{Job, Loaded};
use crate::api::spec::{NoMap, in_spec};
use crate::api::work::Work;
use crate::input::grid::default_end_note;
use crate::input::request::{Fields, GivenCell, MaxCost, Request};
use crate::render;
use crate::solver::maze::{FieldDirection, FieldQuestion, MAX_GOALS, Maze, Moves};
use crate::solver::{self, Error};

struct DistancesRequest {
    maze: MazeSource,
    field: FieldOptions,
    include: Include,
    format: Format,
}

impl Request for DistancesRequest {
    const HAS_GRID: bool = true;

    fn declare(fields: &mut impl Fields) -> Self {
        Self {
            maze: MazeSource::declare(fields),
            field: FieldOptions::declare(fields),
            include: fields
                .option(
                    "include",
                    "`costs` lists up to 1,048,576 cells, and `flow` any number. Default: `costs`.",
                )
                .unwrap_or_default(),
            format: Format::declare(fields, ": a heat map, for a grid of up to 1,048,576 cells"),
        }
    }
}

in_spec!(DistancesRequest);

struct FieldOptions {
    start: Option<GivenCell>,
    sources: Option<Vec<GivenCell>>,
    direction: Option<FieldDirection>,
    max_cost: Option<MaxCost>,
    moves: Option<Moves>,
}

impl FieldOptions {
    fn declare(fields: &mut impl Fields) -> Self {
        Self {
            start: options::start(fields),
            sources: fields.list::<_, MAX_GOALS>(
                "sources",
                "In place of `start`. Any that are walls are skipped.",
            ),
            direction: fields.option("direction", "Default: `from`."),
            max_cost: fields.option(
                "max_cost",
                "Only cells within this cost are reached, or searched.",
            ),
            moves: options::moves(fields),
        }
    }

    fn question(self, maze: &Maze, summary: &mut GridSummary) -> solver::Result<FieldQuestion> {
        let sources = match (self.start, self.sources) {
            (Some(_), Some(_)) => {
                return Err(Error::request(
                    "sources",
                    "Give either `start` or `sources`, not both.",
                ));
            }
            (None, Some(sources)) => {
                GivenCell::all_within(&sources, maze.size(), "sources", "source")?
            }
            (given, None) => {
                let start = GivenCell::or_default(given, maze.start(), maze.size(), "start")?;
                summary.echo_ends(Some(start), None);
                summary.add_note(default_end_note(maze, given.is_none(), false));
                vec![start]
            }
        };
        Ok(FieldQuestion {
            sources,
            direction: self.direction.unwrap_or_default(),
            max_cost: self.max_cost.map(|cost| cost.0),
            moves: self.moves.unwrap_or(maze.moves),
        })
    }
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
        content((DistancesAnswer = "application/json"), (String = "image/svg+xml"))), NoMap))]
pub(in crate::api) async fn maze_distances(mut job: Job) -> Result<Response> {
    let request: DistancesRequest = job.parse().await?;
    let Loaded {
        world: maze,
        mut summary,
    } = request.maze.load(&mut job).await?;
    let question = request.field.question(&maze, &mut summary)?;
    job.add_reply_work(request.format.drawing_work(&summary, DRAWN_MAP_CELLS)?);

    job.search(Work::field(&maze, &question), move |cancel| {
        let field = maze.field(&question, cancel)?;
        Ok(match request.format {
            Format::Json => Reply::Json(DistancesAnswer::new(
                &field,
                request.include,
                summary.clone(),
                cancel,
            )?),
            Format::Svg => {
                let with_flow = request.include.has_flow();
                Reply::Svg(render::field(&maze, &question, &field, with_flow))
            }
        })
    })
    .await
}
