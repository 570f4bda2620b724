//! `POST /roguelike/check`

use axum::response::Response;

use super::source::load;
use crate::answers::{CheckAnswer, PathFormat, RepairedLevel};
use crate::api::problem::Result;
use crate::api::reply::{Format, Reply};
use crate::api::request::{Job, Loaded};
use crate::api::spec::in_spec;
use crate::api::work::{Estimate, Task, estimate};
use crate::input::grid::{CellLimit, ReadOptions};
use crate::input::request::{BodyForm, DungeonInput, Fields, GivenRules, MAX_LISTED, Request};
use crate::render::{self, DRAWN_CELLS};
use crate::solver::WorkLimit;
use crate::solver::dungeon::{Dungeon, LevelCheck};

struct CheckRequest {
    dungeon: DungeonInput,
    question: LevelCheck,
    path_format: PathFormat,
    format: Format,
}

impl Request for CheckRequest {
    const BODY: BodyForm = BodyForm::FieldsOrGrid;

    fn declare(fields: &mut impl Fields) -> Self {
        let dungeon = DungeonInput::declare(fields).into_level();
        let required: Option<GivenRules> = fields.option(
            "require",
            "Further rules that the level must meet: `exit`, `gold`, `all_exits`, `connected` or `enclosed`.",
        );
        let walk = fields.option(
            "walk",
            "Add a short walk over the gold, to an exit. Default: false.",
        );
        let path_format = fields.option("path_format", "How to list the walk. Default: `cells`.");
        let repair = fields.option(
            "repair",
            "Add a few edits that make the level `ok`, and the grid with them made. Default: false.",
        );
        Self {
            dungeon,
            question: LevelCheck {
                required: required.unwrap_or_default().0,
                walk: walk.unwrap_or(false),
                repair: repair.unwrap_or(false),
                most_listed: MAX_LISTED,
            },
            path_format: path_format.unwrap_or(PathFormat::Cells),
            format: Format::declare_for_grid(fields),
        }
    }
}

in_spec!(CheckRequest);

/// What is wrong with this level?
///
/// A level is `ok` if it has gold or an exit, all its gold can be collected and, if it has exits,
/// one can be reached. An exit is `>`. Takes the same dungeons as `/roguelike/gold`, says why each
/// piece or exit is out of reach, and can propose a repair.
#[utoipa::path(post, path = "/roguelike/check", tag = "roguelike", params(CheckRequest),
    request_body(content(
        (CheckRequest = "application/json", example = json!({"grid": ["@...#.>", ".$..#..", "..g$#.$"]})),
        (String = "text/plain", example = "@...#.>\n.$..#..\n..g$#.$"),
    )),
    responses((status = 200, description = "The level's problems, if it has any.",
        content((CheckAnswer = "application/json"), (String = "image/svg+xml")))))]
pub(in crate::api) async fn roguelike_check(mut job: Job) -> Result<Response> {
    let request: CheckRequest = job.parse().await?;
    let sent = request.question.repair.then(|| request.dungeon.clone());
    let dungeon = load(request.dungeon, &mut job).await?;
    request
        .format
        .check_drawing(&dungeon.summary, DRAWN_CELLS)?;
    job.solve(CheckLevel {
        dungeon,
        sent,
        cell_limit: job.app.cell_limit,
        question: request.question,
        path_format: request.path_format,
        format: request.format,
    })
    .await
}

struct CheckLevel {
    dungeon: Loaded<Dungeon>,
    /// Kept only for a repair to be written into.
    sent: Option<DungeonInput>,
    cell_limit: CellLimit,
    question: LevelCheck,
    path_format: PathFormat,
    format: Format,
}

impl Task for CheckLevel {
    type Output = Reply<CheckAnswer>;

    /// Even on a small level, ordering a walk or a repair takes many milliseconds.
    fn estimate(&self) -> Estimate {
        if self.question.walk || self.question.repair {
            return Estimate::Long;
        }
        let Loaded { world, summary } = &self.dungeon;
        Estimate::About(estimate::check(world.size()) + self.format.reply_work(summary))
    }

    fn run(&mut self, work: &WorkLimit) -> Result<Self::Output> {
        let Loaded { world, summary } = &self.dungeon;
        let report = world.check(self.question, work)?;
        if self.format == Format::Svg {
            return Ok(Reply::Svg(render::level(world, &report)));
        }
        let limits = ReadOptions {
            limit: self.cell_limit,
            cancel: work.cancel().clone(),
            ..ReadOptions::default()
        };
        let repaired = match &self.sent {
            Some(sent) => RepairedLevel::new(sent, world, self.question, &report, limits)?,
            None => RepairedLevel::default(),
        };
        let answer = CheckAnswer::new(world, &report, repaired, self.path_format, summary.clone())?;
        Ok(Reply::Json(answer))
    }
}
