//! One flight against a bot.

use std::ffi::OsStr;
use std::io::{self, ErrorKind};
use std::time::{Duration, Instant};

use super::bot_stderr::Destination;
use super::log::Log;
use super::options::Options;
use super::player::{Player, Reply, Silence};
use super::starts::Start;
use super::verdict::Verdict;
use crate::input::game_text::parse_command;
use crate::solver::excerpt;
use crate::solver::lander::Flight;

/// What the game allows for a turn.
const GAME_LIMIT_MS: f64 = 100.0;
/// What a first turn gets by default, since it includes starting the bot.
const FIRST_TURN_MS: u32 = 5000;

/// Flies to the end, or until the bot fails. The bot's stderr goes to `log`, if there is one, or else
/// to the referee's own, with `label` before each line.
/// An error is the referee's own failure, and no verdict on the bot.
pub(super) async fn play(
    start: Start,
    options: &Options,
    log: Option<Log>,
    label: String,
) -> Result<(Verdict, Flight), String> {
    let Start { name, flight } = start;
    let mut game = Game {
        verdict: Verdict::pending(name, &flight),
        flight,
        options,
        log,
        extra_line: None,
    };
    let stderr_to = match &game.log {
        Some(log) => log.file.try_clone().map(Destination::Log),
        None => Ok(Destination::Stderr { label }),
    };
    let mut player = stderr_to
        .and_then(|stderr_to| Player::start(&options.command, stderr_to))
        .map_err(|error| cannot_start(&options.command[0], &error))?;
    let failure = game.fly(&mut player).await.err();
    let last_lines = player.end().await;
    if failure.is_some() {
        game.verdict.stderr = last_lines;
    }
    Ok(game.finish(failure))
}

fn cannot_start(program: &OsStr, error: &io::Error) -> String {
    let advice = match error.kind() {
        ErrorKind::NotFound | ErrorKind::PermissionDenied => "check the command after `--`",
        _ => "if this machine is short of open files, processes or memory, lower --jobs",
    };
    format!("cannot start {}: {error}; {advice}", program.display())
}

struct Game<'a> {
    flight: Flight,
    verdict: Verdict,
    options: &'a Options,
    log: Option<Log>,
    /// The warning for the first line that came before its turn.
    extra_line: Option<String>,
}

impl Game<'_> {
    async fn fly(&mut self, player: &mut Player) -> Result<(), String> {
        let mut prompt = self.flight.to_string();
        while !self.flight.is_over() {
            let turn = self.flight.turn + 1;
            self.record(|log| log.begin_turn(turn, &prompt));
            let (limit_ms, flag) = self.time_limit();
            let asked = Instant::now();
            let reply = player
                .ask(&prompt, Duration::from_millis(limit_ms.into()))
                .await;
            self.verdict.was_slow = turn > 1 && matches!(reply, Err(Silence::TimedOut));
            let Reply {
                line: reply,
                is_early,
            } = reply.map_err(|silence| explain(silence, turn, limit_ms, flag))?;
            if is_early {
                self.extra_line
                    .get_or_insert_with(|| explain_extra_line(&reply, turn));
            }
            if turn > 1 {
                let ms = asked.elapsed().as_micros() as f64 / 1000.0;
                self.verdict.slowest_ms = self.verdict.slowest_ms.max(ms);
            }
            self.record(|log| log.note_command(&reply));

            let command = parse_command(&reply).map_err(|error| error.to_string())?;
            if reply
                .split_whitespace()
                .any(|word| word.parse::<i32>().is_err())
            {
                return Err(format!(
                    "The command {} is not two whole numbers, such as 0 4.",
                    excerpt(reply.trim())
                ));
            }
            self.verdict.frames.extend(self.flight.fly(&[command]));
            prompt = format!("{}\n", self.flight.state());
        }
        Ok(())
    }

    /// This turn's, and the flag that set it.
    fn time_limit(&self) -> (u32, &'static str) {
        let later = self.options.turn_timeout_ms;
        let first = self
            .options
            .first_turn_timeout_ms
            .unwrap_or(later.max(FIRST_TURN_MS));
        match self.flight.turn {
            0 => (first, "--first-turn-timeout-ms"),
            _ => (later, "--turn-timeout-ms"),
        }
    }

    fn record(&mut self, write: impl FnOnce(&mut Log) -> io::Result<()>) {
        if let Some(log) = &mut self.log
            && let Err(error) = write(log)
        {
            self.verdict
                .warnings
                .push(format!("its log is cut short (--logs): {error}"));
            self.log = None;
        }
    }

    fn finish(mut self, failure: Option<String>) -> (Verdict, Flight) {
        self.verdict.close(&self.flight, failure);
        let ending = format!("{} {}", self.verdict.status, self.verdict.explanation());
        self.record(|log| log.end(&ending));
        self.verdict.warnings.extend(self.extra_line);
        let slowest = self.verdict.slowest_ms;
        if slowest > GAME_LIMIT_MS {
            self.verdict.warnings.push(format!(
                "a turn took {slowest:.0} ms, and the game allows {GAME_LIMIT_MS} ms"
            ));
        }
        (self.verdict, self.flight)
    }
}

fn explain(silence: Silence, turn: u32, limit_ms: u32, flag: &str) -> String {
    let silent = format!("The bot was silent for {limit_ms} ms ({flag}).");
    match silence {
        Silence::Exited(status) => format!("The bot exited before giving a command ({status})."),
        Silence::Closed => "The bot closed its output.".to_owned(),
        Silence::TimedOut if turn > 1 => {
            format!(
                "{silent} It has answered before, so it is slow or stuck. The game allows {GAME_LIMIT_MS} ms."
            )
        }
        Silence::TimedOut => format!(
            "{silent} Does it flush each line? For C or C++, try `stdbuf -oL` before its command. \
             If it is slow to start, raise --first-turn-timeout-ms."
        ),
    }
}

/// `turn` is the one that took the line as its command.
fn explain_extra_line(line: &str, turn: u32) -> String {
    let when = match turn {
        1 => "before it read any input".to_owned(),
        _ => format!("on turn {}", turn - 1),
    };
    format!(
        "the bot printed an extra line {when}, {}. As in the game, that was taken as the command for \
         turn {turn}, which makes every later command a turn late. Print one line a turn, and all else \
         to stderr",
        excerpt(line.trim())
    )
}
