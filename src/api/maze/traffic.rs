//! `POST /maze/traffic`

use axum::response::Response;
use serde::Deserialize;
use utoipa::ToSchema;

use super::question::{MazeQuestion, MazeRequest};
use crate::answers::options::UnitOptions;
use crate::answers::{GridSummary, TrafficAnswer, TrafficPathFormat};
use crate::api::app::App;
use crate::api::problem::Result;
use crate::api::reply::{Format, Reply};
use crate::api::request::Job;
use crate::api::spec::{NoMap, in_spec};
use crate::input::grid::Purpose;
use crate::input::request::{
    BodyForm, Fields, GivenCell, Int, Seed, Whole, named_values, object_only,
};
use crate::render::{self, DRAWN_CELLS, DRAWN_TICKS};
use crate::solver::grid::Size;
use crate::solver::maze::{MAX_HORIZON, MAX_UNITS, Maze, Router, TrafficQuery, TrafficUnit};
use crate::solver::{self, Cell, Effort, Error, Work, WorkLimit};

/// Even a few units may take a long search, so every plan runs in the heavy lane.
const WORK_FOR_A_PLAN: Work = Work(1_000_000_000);

type TrafficRequest = MazeRequest<TrafficQuestion>;

in_spec!(TrafficRequest);

struct TrafficQuestion {
    units: Vec<GivenUnit>,
    unit: UnitOptions,
    horizon: Option<usize>,
    effort: Effort,
    seed: u64,
    path_format: TrafficPathFormat,
    format: Format,
}

/// A unit of one cell.
#[derive(Deserialize, ToSchema)]
#[serde(remote = "Self", deny_unknown_fields)]
#[schema(as = TrafficUnit)]
struct GivenUnit {
    /// An open cell that is no other unit's start.
    #[schema(value_type = Cell)]
    start: GivenCell,
    /// With none, it stays where it is unless it is in the way, and need not return.
    #[schema(value_type = Option<Cell>)]
    goal: Option<GivenCell>,
    /// Units of a lower priority make way for it. With a horizon, send back the one that it last got, or 0 with a new goal. Default: 0.
    #[schema(value_type = Option<i32>)]
    priority: Option<Int>,
}

object_only!(GivenUnit, "a unit with a `start`");
named_values!(GivenUnit);

impl GivenUnit {
    fn within(&self, size: Size) -> solver::Result<TrafficUnit> {
        Ok(TrafficUnit {
            start: self.start.within(size, "start")?,
            goal: self
                .goal
                .map(|goal| goal.within(size, "goal"))
                .transpose()?,
            priority: self.priority.unwrap_or_default().0,
        })
    }
}

/// Routes for many units that never collide
///
/// Plans up to 10,000 units together. In each tick, each waits or takes one step. No two are ever in one cell, swap cells,
/// or cross on the diagonals of one square. Takes the same mazes as `/maze/reachable`, and stores nothing.
#[utoipa::path(post, path = "/maze/traffic", tag = "maze", params(TrafficRequest),
    request_body(content = TrafficRequest, example = json!({"grid": ["....", "#.##"], "units": [
        {"start": {"row": 0, "col": 0}, "goal": {"row": 0, "col": 3}},
        {"start": {"row": 0, "col": 3}, "goal": {"row": 0, "col": 0}},
    ]})),
    responses((status = 200, description = "A plan with no collision, even if it is incomplete.",
        content((TrafficAnswer = "application/json"), (String = "image/svg+xml"))), NoMap))]
pub(in crate::api) async fn maze_traffic(job: Job) -> Result<Response> {
    TrafficRequest::handle(job).await
}

impl MazeQuestion for TrafficQuestion {
    type Answer = TrafficAnswer;

    const BODY: BodyForm = BodyForm::FieldsWithGrid;

    fn declare(fields: &mut impl Fields) -> Self {
        fields.forbid(
            "size",
            "Each unit in traffic fills one cell, so it takes no `size`.",
        );
        let units = fields
            .required_list::<_, MAX_UNITS>("units", "With no horizon, their goals must differ.");
        let horizon = fields.option::<Whole<usize, 1, { MAX_HORIZON as i128 }>>(
            "horizon",
            "Plan only so many ticks. Then move the units, give new goals to those that arrived, and call again. \
             Default: until all have arrived.",
        );
        let effort = fields.option(
            "effort",
            "With no horizon, `quick` gives the first plan that is found, and the others improve it. Default: `normal`.",
        );
        Self {
            units,
            unit: UnitOptions::declare_moves(fields),
            horizon: horizon.map(|ticks| ticks.0),
            effort: effort.unwrap_or_default(),
            seed: Seed::declare(fields),
            path_format: fields
                .option("path_format", "Default: `directions`.")
                .unwrap_or(TrafficPathFormat::Directions),
            format: Format::declare(
                fields,
                "`svg` returns a drawing in which the units move, for up to 1,000,000 cells.",
            ),
        }
    }

    fn unit(&self) -> UnitOptions {
        self.unit
    }

    fn format(&self) -> Format {
        self.format
    }

    fn purpose(&self) -> Purpose {
        let cells = self
            .units
            .iter()
            .flat_map(|unit| unit.goal.into_iter().chain([unit.start]));
        self.unit.purpose(cells, Default::default())
    }

    fn most_work(&self, _: &Maze) -> Work {
        WORK_FOR_A_PLAN
    }

    fn least_work(&self, _: &Maze) -> Work {
        WORK_FOR_A_PLAN
    }

    fn answer(
        &mut self,
        router: &mut Router,
        summary: GridSummary,
        app: &App,
        work: &WorkLimit,
    ) -> Result<Reply<TrafficAnswer>> {
        self.format.check_drawing(&summary, DRAWN_CELLS)?;
        let size = router.view().floor().size();
        let within = |(index, unit): (usize, &GivenUnit)| {
            unit.within(size)
                .map_err(|error| error.under(&format!("units[{index}]")))
        };
        let query = TrafficQuery {
            units: self
                .units
                .iter()
                .enumerate()
                .map(within)
                .collect::<solver::Result<_>>()?,
            horizon: self.horizon,
            effort: self.effort,
            seed: self.seed,
        };
        let _permit = app.budget.reserve(router.bytes_for_traffic(&query))?;
        let plan = router.traffic(&query, work)?;
        if self.format == Format::Json {
            return Ok(Reply::Json(TrafficAnswer::new(
                &query,
                plan,
                self.path_format,
                summary,
            )?));
        }
        let ticks: usize = plan.units.iter().map(|unit| unit.directions.len()).sum();
        if ticks > DRAWN_TICKS {
            let message = format!(
                "The units' routes have {ticks} ticks in all, and the limit for a drawing is {DRAWN_TICKS}. Ask for JSON."
            );
            return Err(Error::limit(message).in_field("format").into());
        }
        Ok(Reply::Svg(render::traffic(router, &query, &plan)))
    }
}
