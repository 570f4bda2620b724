//! `GET /maze/maps/{id}`

use axum::response::Response;

use super::summary::{MapAnswer, MapPath};
use crate::answers::{GridSummary, MapCells, MapInclude};
use crate::api::maze::stored;
use crate::api::problem::Result;
use crate::api::reply::{Format, Reply};
use crate::api::request::Job;
use crate::api::spec::{NoMap, in_spec};
use crate::api::work::{Estimate, Task, estimate};
use crate::input::request::{Fields, GivenWindow, Request};
use crate::maps::{MapId, StoredMap};
use crate::render::{self, DRAWN_MAP_CELLS};
use crate::solver::grid::Window;
use crate::solver::{Error, WorkLimit};

struct ReadMapRequest {
    format: Format,
    lists_cells: bool,
    window: Option<GivenWindow>,
}

impl Request for ReadMapRequest {
    fn declare(fields: &mut impl Fields) -> Self {
        let include = fields.in_query(
            "include",
            "`cells` adds the map's `cells` and `links`. Default: `none`.",
        );
        let request = Self {
            lists_cells: include == Some(MapInclude::Cells),
            window: fields.in_query(
                "window",
                "The part whose cells to list, up to 1,048,576. Default: all.",
            ),
            format: Format::declare(
                fields,
                "`svg` returns a drawing, for a map of up to 1,048,576 cells.",
            ),
        };
        if request.window.is_some() && !request.lists_cells {
            fields.refuse(Error::request(
                "window",
                "`window` goes with `include=cells`.",
            ));
        }
        if request.lists_cells && request.format == Format::Svg {
            fields.refuse(Error::request(
                "include",
                "`include` goes with JSON, not with a drawing.",
            ));
        }
        request
    }
}

in_spec!(ReadMapRequest);

/// Read a map
///
/// Gives its summary, and on request its cells or a drawing.
#[utoipa::path(get, path = "/maze/maps/{id}", tag = "maze", params(MapPath, ReadMapRequest), responses(
    (status = 200, description = "The map.",
        content((MapAnswer = "application/json"), (String = "image/svg+xml"))),
    NoMap,
))]
pub(in crate::api) async fn get_map(MapPath(id): MapPath, mut job: Job) -> Result<Response> {
    let id = MapId::parse(&id)?;
    let request: ReadMapRequest = job.parse().await?;
    let mut answer = MapAnswer::new(
        &id,
        GridSummary::of_stored(Default::default(), None),
        &job.app,
    );
    let map = stored::load(id, &mut job).await?;
    let (size, version) = (map.latest().maze.size(), map.latest().version());
    answer.grid = GridSummary::of_stored(size, version);
    request
        .format
        .check_drawing(&answer.grid, DRAWN_MAP_CELLS)?;
    if request.format == Format::Svg {
        return job.solve(DrawMap(map)).await;
    }
    if !request.lists_cells {
        return job.reply(Reply::Json(answer));
    }
    let window = request
        .window
        .map_or(Ok(Window::whole(size)), |window| window.within(size))?;
    MapCells::check_listable(window)?;
    job.solve(ListCells {
        map,
        window,
        answer,
    })
    .await
}

struct DrawMap(StoredMap);

impl Task for DrawMap {
    type Output = Reply<()>;

    fn estimate(&self) -> Estimate {
        Estimate::About(estimate::drawing(self.0.latest().maze.size()))
    }

    fn run(&mut self, _: &WorkLimit) -> Result<Self::Output> {
        Ok(Reply::Svg(render::map(&self.0.latest().maze)))
    }
}

struct ListCells {
    map: StoredMap,
    window: Window,
    answer: MapAnswer,
}

impl Task for ListCells {
    type Output = Reply<MapAnswer>;

    fn estimate(&self) -> Estimate {
        Estimate::About(estimate::field_listing(self.window.size()))
    }

    fn run(&mut self, _: &WorkLimit) -> Result<Self::Output> {
        let (map, mut answer) = (self.map.latest(), self.answer.clone());
        answer.grid.version = map.version();
        answer.cells = MapCells::of(&map.maze, self.window);
        Ok(Reply::Json(answer))
    }
}
