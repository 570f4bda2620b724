//! `PATCH /maze/maps/{name}`

use std::sync::Arc;

use axum::response::Response;
use serde::Deserialize;
use utoipa::ToSchema;

use super::summary::{MapAnswer, MapPath, if_version};
use crate::answers::GridSummary;
use crate::answers::options::UnitOptions;
use crate::api::app::App;
use crate::api::maze::borrowed::with_router;
use crate::api::maze::stored::log::{self, CheckedChange};
use crate::api::maze::stored::turn::Turn;
use crate::api::maze::stored::{self, named};
use crate::api::problem::{Code, Result};
use crate::api::reply::Reply;
use crate::api::request::{Job, Key, WriteHead};
use crate::api::spec::{MapConflict, NoMap, in_spec};
use crate::api::work::{Estimate, Task, estimate};
use crate::input::request::{
    Edits, Fields, GivenCell, GivenLinks, GivenProfile, Request, Whole, named_values, object_only,
};
use crate::maps::{CachedMap, Change, MapError, MapId, Versions};
use crate::solver::maze::{Edit, MAX_UNIT_SIZE, Maze, Moves, Profile, Query, Router, Unit};
use crate::solver::{self, Cell, WorkLimit};

struct PatchMapRequest {
    edits: Edits,
    links: GivenLinks,
    removed_links: GivenLinks,
    if_version: Option<u64>,
    keep_connected: Vec<Connection>,
    unit: UnitOptions,
    profile: Profile,
}

/// Two cells between which there must be a route.
#[derive(Deserialize, ToSchema)]
#[serde(remote = "Self", deny_unknown_fields)]
struct Connection {
    #[schema(value_type = Cell)]
    start: GivenCell,
    #[schema(value_type = Cell)]
    goal: GivenCell,
    /// In place of the change's own.
    profile: Option<GivenProfile>,
    /// In place of the change's own.
    moves: Option<Moves>,
    /// In place of the change's own.
    #[schema(value_type = Option<u32>, minimum = 1, maximum = 16)]
    size: Option<Whole<usize, 1, { MAX_UNIT_SIZE as i128 }>>,
}

/// A `Connection` that fits its map, with the change's defaults filled in.
struct Requirement<'a> {
    index: usize,
    start: Cell,
    goal: Cell,
    walker: (&'a Profile, Unit),
}

object_only!(Connection, "a pair with `start` and `goal`");
named_values!(Connection);

impl Request for PatchMapRequest {
    fn declare(fields: &mut impl Fields) -> Self {
        let about = "The change is refused if it would leave one of these with no route, for a unit with `profile`, `moves` and `size`.";
        Self {
            edits: Edits::declare_lasting(fields),
            links: GivenLinks::declare(fields),
            removed_links: GivenLinks::declare_removed(fields),
            if_version: if_version(
                fields,
                "Makes the change only if the map is at this version.",
            ),
            keep_connected: fields
                .list::<_, 100>("keep_connected", about)
                .unwrap_or_default(),
            unit: UnitOptions::declare(fields),
            profile: GivenProfile::declare(fields),
        }
    }
}

in_spec!(PatchMapRequest);

/// Change a named map
///
/// Makes the whole change or none of it. Every request that begins after the response sees it, on any
/// replica. Store the map with `PUT` first.
#[utoipa::path(patch, path = "/maze/maps/{id}", tag = "maze", params(MapPath, PatchMapRequest, WriteHead),
    request_body(content = PatchMapRequest, example = json!({
        "edits": [{"row": 1, "col": 2, "tile": "wall"}],
        "keep_connected": [{"start": {"row": 0, "col": 0}, "goal": {"row": 2, "col": 3}}],
    })),
    responses((status = 200, description = "The map, at its new version.", body = MapAnswer), NoMap, MapConflict))]
pub(in crate::api) async fn patch_map(
    MapPath(id): MapPath,
    head: WriteHead,
    job: Job,
) -> Result<Response> {
    head.once(job, Some(&id), |job, key| change_map(&id, key, job))
        .await
}

async fn change_map(id: &str, key: Key, mut job: Job) -> Result<Response> {
    let id = MapId::parse(id)?;
    let request: Arc<PatchMapRequest> = Arc::new(job.parse().await?);
    let name = stored::name_of(id.clone(), &mut job).await?;
    let map = job.app.map_cache.named(name).await;
    let _writing = map.writing.lock().await;
    let mut versions = named::catch_up(&map, &mut job).await?;
    let mut turn = Turn::new(&job.app, &map.name, versions.head().version);
    // The change is checked against one version, and stored only if that is still the latest.
    loop {
        let summary = GridSummary::of_stored(versions.latest().maze.size(), None);
        let mut answer = MapAnswer::new(&id, summary, &job.app);
        let receipt = key.receipt(|| Reply::Json(&answer));
        let attempt = async {
            let check = CheckChange {
                app: job.app.clone(),
                request: request.clone(),
                versions: versions.clone(),
            };
            let checked = job.run(check).await?;
            log::append(&map, versions, checked, turn.ticket(), receipt, &mut job).await
        };
        if let Some(version) = turn.keep_during(attempt).await? {
            answer.grid.version = Some(version);
            return job.reply(Reply::Json(answer));
        }
        turn.wait().await?;
        versions = turn.keep_during(named::catch_up(&map, &mut job)).await?;
    }
}

struct CheckChange {
    app: App,
    request: Arc<PatchMapRequest>,
    versions: Arc<Versions>,
}

impl Task for CheckChange {
    type Output = CheckedChange;

    fn estimate(&self) -> Estimate {
        Estimate::Changing
    }

    fn run(&mut self, work: &WorkLimit) -> Result<CheckedChange> {
        let parent = self.versions.latest();
        let change = self.request.change_for(&parent, &self.app, work)?.into();
        Ok(CheckedChange { change, parent })
    }
}

impl PatchMapRequest {
    /// The change, if it may be made to this version.
    fn change_for(&self, map: &CachedMap, app: &App, work: &WorkLimit) -> Result<Change> {
        let (size, version) = (map.maze.size(), map.head().version);
        if self.if_version.is_some_and(|expected| expected != version) {
            return Err(MapError::VersionConflict { version }.into());
        }
        let removed = self.removed_links.checked(size, "remove_links")?;
        let change = Change {
            edits: self.edits.checked(&map.maze, app.cell_limit)?,
            removed_links: removed.iter().map(|link| (link.from, link.to)).collect(),
            added_links: self.links.checked(size, "links")?,
        };
        map.maze
            .moves
            .check_edges(change.edits.iter().any(Edit::adds_an_edge))?;
        let links = Change::links_after([&change], &map.maze)?;
        let requirements = self.requirements(&map.maze)?;
        self.check_tiles(map, &change, work)?;
        if map.maze.may_get_too_many_costs(&change.edits) {
            let _permit = app.budget.reserve(map.maze.byte_count())?;
            map.maze_after(&change)?
                .check_kinds()
                .map_err(|error| error.in_field("edits"))?;
        }
        for alike in requirements.chunk_by(|one, other| one.walker == other.walker) {
            let (profile, unit) = alike[0].walker;
            with_router(
                app,
                map,
                profile,
                unit,
                !change.edits.is_empty(),
                work,
                |router| {
                    router.edit(&change.edits, work)?;
                    router.replace_links(links.clone());
                    alike
                        .iter()
                        .try_for_each(|requirement| requirement.check(router, version, work))
                },
            )?;
        }
        Ok(change)
    }

    /// Each `if_tile` is about the map before any of the edits.
    fn check_tiles(&self, map: &CachedMap, change: &Change, work: &WorkLimit) -> Result<()> {
        for (index, expects_floor) in self.edits.expected_tiles() {
            let window = change.edits[index].window;
            work.spend(estimate::edit(window.size(), 1))?;
            if let Some(cell) = window
                .cells()
                .find(|&cell| map.maze.is_open(cell) != expects_floor)
            {
                let found = if expects_floor { "a wall" } else { "floor" };
                let detail = format!("The cell at {cell} is {found}, so nothing was changed.");
                let conflict = Code::TILE_CONFLICT.because(detail).at(cell);
                return Err(conflict
                    .in_field(format!("edits[{index}].if_tile"))
                    .at_version(map.head().version));
            }
        }
        Ok(())
    }

    fn requirements(&self, maze: &Maze) -> solver::Result<Vec<Requirement<'_>>> {
        self.profile.check(maze)?;
        let usual = self.unit.on(maze);
        let mut requirements = Vec::new();
        for (index, pair) in self.keep_connected.iter().enumerate() {
            let blame = |error: solver::Error| error.under(&format!("keep_connected[{index}]"));
            let profile = pair
                .profile
                .as_ref()
                .map_or(&self.profile, |given| &given.0);
            let unit = Unit::new(pair.moves.unwrap_or(usual.moves))
                .with_size(pair.size.map_or(usual.size, |size| size.0));
            profile.check(maze).and(unit.check()).map_err(blame)?;
            requirements.push(Requirement {
                index,
                start: pair.start.within(maze.size(), "start").map_err(blame)?,
                goal: pair.goal.within(maze.size(), "goal").map_err(blame)?,
                walker: (profile, unit),
            });
        }
        Ok(requirements)
    }
}

impl Requirement<'_> {
    /// `router` has the change made.
    fn check(&self, router: &mut Router, version: u64, work: &WorkLimit) -> Result<()> {
        let Self {
            index, start, goal, ..
        } = *self;
        if router
            .obstacle(&Query::between(start, goal), work)?
            .is_none()
        {
            return Ok(());
        }
        let field = format!("keep_connected[{index}]");
        let detail =
            format!("The change would leave `{field}` with no route, from {start} to {goal}.");
        Err(Code::WOULD_BLOCK
            .because(detail)
            .in_field(field)
            .at_version(version))
    }
}
