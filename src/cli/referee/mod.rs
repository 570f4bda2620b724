//! `wayfare referee`: the game's side of the text protocol.

mod bot_stderr;
mod log;
mod options;
mod pipes;
mod play;
mod player;
mod report;
mod starts;
mod verdict;

use std::collections::BTreeMap;
use std::io::{stderr, stdout};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;

use tokio::task::JoinSet;

use self::log::Log;
pub(super) use self::options::Options;
use self::play::play;
use self::report::{Baseline, Comparison};
use self::starts::{Start, starts};
use self::verdict::Verdict;
use super::output::{Output, OutputFolder};
use super::process::{Failure, interruption, raise_open_file_limit};
use super::terminal::{print_json, print_line, print_lines};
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

/// A flight to fly, and where its files go.
#[derive(Clone)]
struct Entry {
    start: Start,
    drawing: Option<PathBuf>,
    log: Option<PathBuf>,
    /// What goes before each line of its bot's stderr.
    label: String,
}

async fn judge_all(options: Arc<Options>, flights: &mut Flights) -> Result<ExitCode, Failure> {
    let starts = starts(&options)?;
    let baseline = match &options.baseline {
        Some(path) => Some(
            Baseline::read(path)
                .map_err(|cause| format!("cannot use {} (--baseline): {cause}", path.display()))?,
        ),
        None => None,
    };
    let mut drawings = OutputFolder::create(options.svg.as_deref(), Output::FlightDrawing)?;
    let mut logs = OutputFolder::create(options.logs.as_deref(), Output::FlightLog)?;
    let is_suite = starts.len() > 1;
    let entry = |start: Start| Entry {
        drawing: drawings
            .as_mut()
            .map(|folder| folder.claim(start.name.as_ref())),
        log: logs.as_mut().map(|folder| {
            folder.claim_if(start.name.as_ref(), |log| {
                Log::may_write_input_beside(log, &options.input)
            })
        }),
        label: if is_suite {
            format!("{}: ", start.name)
        } else {
            String::new()
        },
        start,
    };
    let entries: Vec<Entry> = starts.into_iter().map(entry).collect();

    let mut waiting = entries.iter().cloned().enumerate();
    let mut finished = BTreeMap::new();
    loop {
        let free_jobs = usize::from(options.jobs) - flights.len();
        for (index, entry) in waiting.by_ref().take(free_jobs) {
            let options = options.clone();
            flights.spawn(async move { (index, judge(entry, &options).await) });
        }
        let Some(flight) = flights.join_next().await else {
            break;
        };
        let (index, verdict) = flight?;
        finished.insert(index, verdict?);
    }
    let mut verdicts: Vec<Verdict> = finished.into_values().collect();
    // A busy machine can make any bot late, so a slow one gets a second try with no other running.
    for (verdict, entry) in verdicts
        .iter_mut()
        .zip(entries)
        .filter(|(verdict, _)| verdict.was_slow)
    {
        *verdict = judge(entry, &options).await?;
    }
    announce(&verdicts, baseline, &options)
}

async fn judge(entry: Entry, options: &Options) -> Result<Verdict, String> {
    let log = entry.log.map(Log::create).transpose()?;
    let (verdict, flight) = play(entry.start, options, log, entry.label).await?;
    if let Some(path) = entry.drawing {
        let svg = render::flight(
            Some(&verdict.scenario),
            &flight,
            verdict.setup.state,
            &verdict.frames,
            render::FLIGHT_WIDTH,
        );
        Output::FlightDrawing.write(&path, svg)?;
    }
    Ok(verdict)
}

fn announce(
    verdicts: &[Verdict],
    baseline: Option<Baseline>,
    options: &Options,
) -> Result<ExitCode, Failure> {
    if options.json {
        print_json(stdout(), &verdicts)?;
    } else {
        print_lines(stdout(), report::table(verdicts))?;
    }
    for verdict in verdicts {
        for warning in &verdict.warnings {
            print_line(
                stderr(),
                &format!("warning: {}: {warning}", verdict.scenario),
            )?;
        }
    }
    if verdicts.len() > 1 {
        print_lines(stderr(), report::summary(verdicts))?;
    }
    let comparison = baseline.map(|baseline| baseline.compare(verdicts));
    print_lines(stderr(), comparison.iter().flat_map(Comparison::lines))?;
    let failed = verdicts
        .iter()
        .filter(|verdict| !verdict.has_landed())
        .count();
    let complaint = match comparison.zip(options.fail_on) {
        Some((comparison, regression)) => comparison.complaint(regression),
        None => {
            (failed > 0).then(|| format!("{failed} of {} flights did not land", verdicts.len()))
        }
    };
    let Some(complaint) = complaint else {
        return Ok(ExitCode::SUCCESS);
    };
    print_line(stderr(), &format!("wayfare: {complaint}"))?;
    Ok(ExitCode::FAILURE)
}
