//! `POST /roguelike/gold`

use axum::response::Response;

use super::source::load;
use crate::answers::{GoldAnswer, GoldQuestion, PathFormat};
use crate::api::problem::Result;
use crate::api::reply::{Format, Reply};
use crate::api::request::{Job, Loaded};
use crate::api::spec::in_spec;
use crate::api::work::{Estimate, Task, estimate};
use crate::input::request::{BodyForm, DungeonInput, Fields, Request};
use crate::render::{self, DRAWN_CELLS};
use crate::solver::WorkLimit;
use crate::solver::dungeon::Dungeon;

struct GoldRequest {
    dungeon: DungeonInput,
    question: GoldQuestion,
    format: Format,
}

impl Request for GoldRequest {
    const BODY: BodyForm = BodyForm::FieldsOrGrid;

    fn declare(fields: &mut impl Fields) -> Self {
        let dungeon = DungeonInput::declare(fields);
        let explain = fields.option(
            "explain",
            "List every piece with its status. Default: false.",
        );
        let path_format = fields.option(
            "path_format",
            "How to list a walk over the collected pieces. Default: `none`.",
        );
        let question = GoldQuestion {
            explain: explain.unwrap_or(false),
            path_format: path_format.unwrap_or(PathFormat::None),
        };
        Self {
            dungeon,
            question,
            format: Format::declare_for_grid(fields),
        }
    }
}

in_spec!(GoldRequest);

/// How much gold can be collected?
///
/// `@` is the rogue, `$` gold, `>` an exit, `#` a wall, and `.` or space floor. Letters, `*` and
/// `&` are sleeping monsters. The rogue moves in eight directions and may pass corners, unless
/// `moves` is `cardinal`. A monster wakes if the rogue is next to it on two turns in a row, which
/// must never happen. The body may also be the bare grid, with the options in the query.
#[utoipa::path(post, path = "/roguelike/gold", tag = "roguelike", params(GoldRequest),
    request_body(content(
        (GoldRequest = "application/json", example = json!({"grid": ["@....", ".$.g$", "....."]})),
        (String = "text/plain", example = "@....\n.$.g$\n....."),
    )),
    responses((status = 200, description = "The gold that can be collected.",
        content((GoldAnswer = "application/json"), (String = "image/svg+xml")))))]
pub(in crate::api) async fn roguelike_gold(mut job: Job) -> Result<Response> {
    let GoldRequest {
        dungeon,
        question,
        format,
    } = job.parse().await?;
    let dungeon = load(dungeon, &mut job).await?;
    format.check_drawing(&dungeon.summary, DRAWN_CELLS)?;
    job.solve(CountGold {
        dungeon,
        question,
        format,
    })
    .await
}

struct CountGold {
    dungeon: Loaded<Dungeon>,
    question: GoldQuestion,
    format: Format,
}

impl Task for CountGold {
    type Output = Reply<GoldAnswer>;

    fn estimate(&self) -> Estimate {
        let Loaded { world, summary } = &self.dungeon;
        let size = world.size();
        let mut work = estimate::flood(size) + self.format.reply_work(summary);
        if self.question.path_format != PathFormat::None || self.format == Format::Svg {
            work += estimate::walk(size);
        }
        if self.question.explain {
            work += estimate::listing(world.total_gold());
        }
        Estimate::About(work)
    }

    fn run(&mut self, work: &WorkLimit) -> Result<Self::Output> {
        let Loaded { world, summary } = &self.dungeon;
        Ok(match self.format {
            Format::Json => Reply::Json(GoldAnswer::solve(
                world,
                self.question,
                summary.clone(),
                work,
            )?),
            Format::Svg => Reply::Svg(render::dungeon(world, work)?),
        })
    }
}
