//! `POST /roguelike/gold`

use axum::response::Response;

use super::source::load;
use crate::answers::{GoldAnswer, GoldQuestion, PathFormat};
use crate::api::problem::Result;
use crate::api::reply::{DRAWN_CELLS, Format, Reply};
use crate::api::request::{Job, Loaded};
use crate::api::spec::in_spec;
use crate::api::work::Work;
use crate::input::request::{DungeonInput, Fields, Request};
use crate::render;
use crate::solver::dungeon::Dungeon;

struct GoldRequest {
    dungeon: DungeonInput,
    question: GoldQuestion,
    format: Format,
}

impl Request for GoldRequest {
    const HAS_GRID: bool = true;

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

fn estimate(dungeon: &Dungeon, question: GoldQuestion, format: Format) -> Work {
    let size = dungeon.size();
    let mut work = Work::flood(size);
    // Counting the pieces of a large dungeon is itself too much for this thread.
    if work > Work::QUICK {
        return work;
    }
    if question.explain {
        work = work + Work::listing(dungeon.total_gold());
    }
    if question.path_format != PathFormat::None || format == Format::Svg {
        work = work + Work::walk(size, dungeon.total_gold());
    }
    work
}

/// How much gold can be collected?
///
/// `@` is the rogue, `$` gold, `>` an exit, `#` a wall, and `.` or space floor. Letters, `*` and
/// `&` are sleeping monsters. The rogue moves in eight directions and may pass corners. A monster
/// wakes if the rogue is next to it on two turns in a row, which must never happen. The body may
/// also be the bare grid, with the options in the query.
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
    let Loaded {
        world: dungeon,
        summary,
    } = load(dungeon, &mut job).await?;

    job.add_reply_work(format.drawing_work(&summary, DRAWN_CELLS)?);

    job.solve(estimate(&dungeon, question, format), move |cancel| {
        Ok(match format {
            Format::Json => Reply::Json(GoldAnswer::solve(&dungeon, question, summary, cancel)?),
            Format::Svg => Reply::Svg(render::dungeon(&dungeon, cancel)?),
        })
    })
    .await
}
