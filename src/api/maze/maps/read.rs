//! `GET /maze/maps/{id}`

use axum::response::Response;

use super::summary::{MapAnswer, MapPath};
use crate::answers::{GridSummary, MapInclude, MapSource};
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
    has_source: bool,
    window: Option<GivenWindow>,
}

impl Request for ReadMapRequest {
    fn declare(fields: &mut impl Fields) -> Self {
        let include = fields.in_query(
            "include",
            "`source` adds a body that `PUT` takes, and that gives the same map. Default: `none`.",
        );
        let request = Self {
            has_source: include == Some(MapInclude::Source),
            window: fields.in_query("window", "The part whose `source` to give. Default: all."),
            format: Format::declare(
                fields,
                "`svg` returns a drawing, for a map of up to 1,048,576 cells.",
            ),
        };
        if request.window.is_some() && !request.has_source {
            fields.refuse(Error::request(
                "window",
                "`window` goes with `include=source`.",
            ));
        }
        if request.has_source && request.format == Format::Svg {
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
/// Gives its summary, and on request its source or a drawing.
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
    if !request.has_source {
        return job.reply(Reply::Json(answer));
    }
    let part = request.window.map(|part| part.within(size)).transpose()?;
    let window = part.unwrap_or(Window::whole(size));
    let estimate = Estimate::About(estimate::field_listing(window.size()));
    let listing = job.run_once(estimate, move |app, cancel| {
        let latest = map.latest();
        let permit = app
            .budget
            .reserve(MapSource::most_bytes(&latest.maze, window))?;
        answer.grid.version = latest.version();
        answer.source = Some(MapSource::of(&latest.maze, part, cancel)?);
        Ok((answer, permit))
    });
    let (answer, _permit) = listing.await?;
    job.large_reply(estimate, Reply::Json(answer)).await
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
