//! The command line.
//!
//! With no subcommand it serves. `check` is the gate for levels, and reads them through `grids`, as `route`
//! and `convert` do. `referee` flies bots, and `bot` is a bot to fly. `files`, `output`, `terminal`, `remedies`
//! and `process` have what they all share.

mod bot;
mod check;
mod convert;
mod files;
mod grids;
mod healthcheck;
mod logging;
mod output;
mod process;
mod referee;
mod remedies;
mod route;
mod serve;
mod terminal;

use std::io::Write;
use std::process::ExitCode;
use std::time::Duration;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use self::process::{Failure, on_one_line};
use crate::api::{self, Address, Settings};

/// Answers "can I get there safely?" for mazes, dungeons and a Mars lander. With no command, it
/// serves.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    task: Option<Mode>,
    #[command(flatten)]
    settings: Settings,
}

#[derive(Subcommand)]
enum Mode {
    /// Serve the API
    Serve(Settings),
    /// Print the OpenAPI spec
    Openapi,
    /// Exit 0 if the server at --listen is ready
    Healthcheck(Address),
    /// Check dungeon levels: exit 0 if all pass, 1 if one fails, and 2 if one cannot be read
    Check(check::Options),
    /// Find a cheapest route through a maze: exit 0 if there is one, 1 if not, and 2 on an error
    Route(route::Options),
    /// Print a map as the JSON that the service takes
    Convert(convert::Options),
    /// Fly a CodinGame bot over its stdin and stdout: exit 0 if all flights land, 1 if one does
    /// not, and 2 if the referee itself fails
    Referee(referee::Options),
    /// Play the game's text protocol on stdin and stdout
    Bot(bot::Options),
}

/// Runs the `wayfare` program with this process's arguments and environment.
pub fn run() -> ExitCode {
    let cli = match without_empty_variables(Cli::command())
        .try_get_matches()
        .and_then(|found| Cli::from_arg_matches(&found))
    {
        Ok(cli) => cli,
        Err(error) if error.use_stderr() => return stop(&usage_error(&error), 2),
        Err(help) => help.exit(),
    };
    let outcome = match cli.task.unwrap_or(Mode::Serve(cli.settings)) {
        Mode::Serve(settings) => block_on(serve::run(settings)),
        Mode::Openapi => print_spec(),
        Mode::Healthcheck(address) => block_on(healthcheck::run(address)),
        Mode::Referee(options) => {
            return block_on(referee::run(options)).unwrap_or_else(|failure| stop(&failure, 2));
        }
        Mode::Check(options) => {
            return check::run(options).unwrap_or_else(|failure| stop(&failure, 2));
        }
        Mode::Route(options) => {
            return route::run(options).unwrap_or_else(|failure| stop(&failure, 2));
        }
        Mode::Convert(options) => {
            return convert::run(options).unwrap_or_else(|failure| stop(&failure, 2));
        }
        Mode::Bot(options) => bot::run(&options),
    };
    outcome.map_or_else(|failure| stop(&failure, 1), |()| ExitCode::SUCCESS)
}

fn usage_error(error: &clap::Error) -> String {
    let line = on_one_line(error);
    let words: Vec<_> = std::env::args_os().collect();
    let lacks_dashes =
        words.get(1).is_some_and(|word| word == "referee") && words.iter().all(|word| word != "--");
    if lacks_dashes {
        return format!(
            "{line}; put `--` before the bot's command, as in `wayfare referee -- python3 bot.py`"
        );
    }
    line
}

fn stop(cause: &dyn std::fmt::Display, code: u8) -> ExitCode {
    _ = terminal::print_line(std::io::stderr(), &format!("wayfare: {cause}"));
    ExitCode::from(code)
}

/// Compose files and shells often pass an unset variable as an empty one.
fn without_empty_variables(command: clap::Command) -> clap::Command {
    let is_empty = |arg: &clap::Arg| {
        arg.get_env()
            .and_then(std::env::var_os)
            .is_some_and(|value| value.is_empty())
    };
    command
        .mut_args(|arg| if is_empty(&arg) { arg.env(None) } else { arg })
        .mut_subcommands(without_empty_variables)
}

fn block_on<T>(task: impl Future<Output = Result<T, Failure>>) -> Result<T, Failure> {
    let runtime = tokio::runtime::Runtime::new()?;
    let outcome = runtime.block_on(task);
    // A call to a store that hangs must not keep the process alive.
    runtime.shutdown_timeout(Duration::from_secs(1));
    outcome
}

fn print_spec() -> Result<(), Failure> {
    Ok(writeln!(
        std::io::stdout(),
        "{}",
        api::spec().to_pretty_json()?
    )?)
}
