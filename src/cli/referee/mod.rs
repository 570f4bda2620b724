//! `wayfare referee`: the game's side of the text protocol.

mod bot_stderr;
mod options;
mod pipes;
mod play;
mod player;
mod report;
mod starts;
mod verdict;

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{Write, stderr, stdout};
use std::path::Path;
use std::process::ExitCode;
use std::sync::Arc;

use tokio::task::JoinSet;

pub(super) use self::options::Options;
use self::play::play;
use self::report::Baseline;
use self::starts::{Start, starts};
use self::verdict::Verdict;
use super::files::cannot_write;
use super::process::{Failure, interruption, raise_open_file_limit};
use crate::render;

/// A flight that does not land is an exit code. An error is the referee's own failure.
pub(super) async fn run(options: Options) -> Result<ExitCode, Failure> {
    raise_open_file_limit();
    let mut flights = JoinSet::new();
    let outcome = tokio::select! {
        biased;
        () = interruption()? => Err("interrupted".into()),
        outcome = judge_all(Arc::new(options), &mut flights) => outcome,
    };
    // Each bot has a process group of its own, so Ctrl-C does not reach it. Dropping its flight
    // ends it.
    flights.shutdown().await;
    outcome
}

/// Each flight's place in the order, and its verdict.
type Flights = JoinSet<(usize, Result<Verdict, String>)>;

async fn judge_all(options: Arc<Options>, flights: &mut Flights) -> Result<ExitCode, Failure> {
    let starts = starts(&options)?;
    let baseline = match &options.baseline {
        Some(path) => Some(
            Baseline::read(path)
                .map_err(|cause| format!("cannot use {} (--baseline): {cause}", path.display()))?,
        ),
        None => None,
    };
    for (folder, flag) in [(&options.svg, "--svg"), (&options.logs, "--logs")] {
        if let Some(folder) = folder {
            std::fs::create_dir_all(folder).map_err(|error| cannot_write(folder, flag, &error))?;
        }
    }

    let is_suite = starts.len() > 1;
    let mut waiting = starts.into_iter().enumerate();
    let mut finished = BTreeMap::new();
    loop {
        let free_jobs = usize::from(options.jobs) - flights.len();
        for (index, start) in waiting.by_ref().take(free_jobs) {
            let options = options.clone();
            flights.spawn(async move { (index, judge(start, &options, is_suite).await) });
        }
        let Some(flight) = flights.join_next().await else {
            break;
        };
        let (index, verdict) = flight?;
        finished.insert(index, verdict?);
    }
    let verdicts: Vec<Verdict> = finished.into_values().collect();
    announce(&verdicts, baseline, options.json)
}

async fn judge(start: Start, options: &Options, is_suite: bool) -> Result<Verdict, String> {
    let file_in = |folder: &Path, extension| folder.join(format!("{}.{extension}", start.name));
    let drawing = options.svg.as_deref().map(|folder| file_in(folder, "svg"));
    let log = match options.logs.as_deref().map(|folder| file_in(folder, "log")) {
        Some(path) => {
            Some(File::create(&path).map_err(|error| cannot_write(&path, "--logs", &error))?)
        }
        None => None,
    };
    let label = if is_suite {
        format!("{}: ", start.name)
    } else {
        String::new()
    };
    let (verdict, flight) = play(start, options, log, label).await?;
    if let Some(path) = drawing {
        let svg = render::flight(
            Some(&verdict.scenario),
            &flight,
            verdict.setup.state,
            &verdict.frames,
        );
        std::fs::write(&path, svg).map_err(|error| cannot_write(&path, "--svg", &error))?;
    }
    Ok(verdict)
}

fn announce(
    verdicts: &[Verdict],
    baseline: Option<Baseline>,
    as_json: bool,
) -> Result<ExitCode, Failure> {
    let results = if as_json {
        serde_json::to_string(verdicts)?
    } else {
        report::table(verdicts)
    };
    writeln!(stdout(), "{results}")?;
    for verdict in verdicts {
        for warning in &verdict.warnings {
            writeln!(stderr(), "warning: {}: {warning}", verdict.scenario)?;
        }
    }
    if verdicts.len() > 1 {
        writeln!(stderr(), "{}", report::summary(verdicts))?;
    }
    if let Some(baseline) = baseline {
        writeln!(stderr(), "{}", baseline.compare(verdicts))?;
    }
    let failed = verdicts
        .iter()
        .filter(|verdict| !verdict.has_landed())
        .count();
    if failed == 0 {
        return Ok(ExitCode::SUCCESS);
    }
    writeln!(
        stderr(),
        "wayfare: {failed} of {} flights did not land",
        verdicts.len()
    )?;
    Ok(ExitCode::FAILURE)
}
