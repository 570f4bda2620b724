//! `wayfare route`: `POST /maze/path` for a file, with no server.

use std::io::stdout;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;

use clap::Args;
use serde_json::{Map, Value};

use super::files::FoundFile;
use super::grids::{GridReader, ReadingFlags, RouteRequest, Severity, cell_as_json};
use super::output::Output;
use super::process::Failure;
use super::remedies::blaming_a_flag;
use super::terminal::print_json;
use crate::answers::{GridSummary, PathAnswer};
use crate::editors::World;
use crate::input::grid::Reading;
use crate::input::request;
use crate::render::{self, DRAWN_CELLS};
use crate::solver::maze::PreparedMaze;
use crate::solver::{Cancel, WorkLimit};

#[derive(Args)]
pub(super) struct Options {
    /// A maze in any form, or a map from Tiled or LDtk; - is stdin
    file: PathBuf,
    #[command(flatten)]
    reading: ReadingFlags<RouteRequest>,
    /// One of several goals, of which the cheapest to reach is taken; may be repeated, or be a JSON list
    #[arg(long, value_name = "ROW,COL", conflicts_with_all = ["goal", "allow_partial"])]
    goals: Vec<String>,
    /// Changes to the maze, such as '[{"row": 0, "col": 1, "tile": "wall"}]'
    #[arg(long, value_name = "JSON", value_parser = json_list)]
    edits: Option<Value>,
    /// Stairs and teleporters, such as '[{"from": {"row": 0, "col": 0}, "to": {"row": 5, "col": 5}}]'
    #[arg(long, value_name = "JSON", value_parser = json_list)]
    links: Option<Value>,
    /// Draw the route into this file
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
}

fn json_list(text: &str) -> Result<Value, &'static str> {
    serde_json::from_str(text)
        .map(Value::Array)
        .map_err(|_| "it must be a JSON list")
}

impl Options {
    /// A request that has only the lists, since those cannot be given beside a bare grid.
    fn lists(&self) -> Result<RouteRequest, String> {
        let mut goals = Vec::new();
        for text in &self.goals {
            match json_list(text) {
                Ok(Value::Array(listed)) => goals.extend(listed),
                _ => goals.push(cell_as_json(text).map_err(|cause| format!("--goals: {cause}"))?),
            }
        }
        let goals = (!self.goals.is_empty()).then_some(Value::Array(goals));
        let lists = [
            ("goals", goals),
            ("edits", self.edits.clone()),
            ("links", self.links.clone()),
        ];
        let body: Map<_, _> = lists
            .into_iter()
            .filter_map(|(name, list)| Some((name.to_owned(), list?)))
            .collect();
        request::parse(&Value::Object(body).to_string().into(), Vec::new())
            .map_err(|error| blaming_a_flag(&error))
    }
}

pub(super) fn run(options: Options) -> Result<ExitCode, Failure> {
    let lists = options.lists()?;
    let mut found = FoundFile::named(&options.file);
    let (mut file, _) = GridReader::only_grid(&mut found, options.reading, |_| World::Maze)?;
    let mut request: RouteRequest = file.request()?;
    request.changes.extend(lists.changes);
    let ends = &mut request.question.ends;
    ends.goals = lists.question.ends.goals.or(ends.goals.take());

    let question = &request.question;
    let Reading {
        world,
        size,
        notes,
        echo,
        ..
    } = request.read(&mut file, question.ends.purpose(question.unit))?;
    if options.svg.is_some() && size.cells() > DRAWN_CELLS {
        let message = format!(
            "The maze has {} cells, and the limit for --svg is {DRAWN_CELLS}.",
            size.cells()
        );
        return Err(file.about(None, Severity::Error, message).into());
    }
    let (cancel, mut summary) = (Cancel::default(), GridSummary::new(size, notes, echo));
    let (work, unit) = (WorkLimit::unlimited(&cancel), question.unit.on(&world));
    let explain = |error| file.explain(&error);
    let maze = PreparedMaze::only_inflated(Arc::new(world), unit, &work).map_err(explain)?;
    let mut router = maze.router();
    let query = question.query(&router, &mut summary).map_err(explain)?;
    let outcome = router.answer_alone(&query, &work).map_err(explain)?;
    let answer =
        PathAnswer::new(&query, &outcome, question.path_format, summary).map_err(explain)?;
    if let Some(path) = &options.svg {
        Output::RouteDrawing.write_unless_taken(path, render::route(&router, &query, &outcome))?;
    }
    print_json(stdout(), &answer)?;
    Ok(ExitCode::from(u8::from(outcome.obstacle.is_some())))
}
