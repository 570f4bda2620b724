//! The game's text: the opening input, state lines and command lines.

use std::fmt;
use std::str::FromStr;

use crate::input::number::parse_whole;
use crate::solver::lander::{Command, Flight, MAX_POINTS, Point, Setup, State, Surface};
use crate::solver::{Error, Result, excerpt};

impl Flight {
    /// The start that the game's opening input describes.
    ///
    /// # Errors
    ///
    /// If the text is not such an input, or describes a start that cannot be flown.
    pub fn parse(opening_input: &str) -> Result<Self> {
        parse_opening(opening_input)?.into_flight()
    }
}

impl FromStr for Flight {
    type Err = Error;

    fn from_str(opening_input: &str) -> Result<Self> {
        Self::parse(opening_input)
    }
}

/// Reads the whole opening input, which is numbers between any white space. Where it is wrong, its
/// own lines give the clearer message.
pub(crate) fn parse_opening(text: &str) -> Result<Setup> {
    parse_lines(text).or_else(|mistake| {
        let regrouped = parse_lines(&regroup(text));
        let has_lines = text.trim().contains(['\r', '\n']);
        regrouped.map_err(|other| if has_lines { mistake } else { other })
    })
}

/// The same words, in the game's lines.
fn regroup(text: &str) -> String {
    let mut words = text
        .trim_start_matches('\u{feff}')
        .split_whitespace()
        .peekable();
    let points = words
        .peek()
        .and_then(|count| parse_whole(count))
        .unwrap_or(0);
    let point_lines = std::iter::repeat_n(2, points.clamp(0, MAX_POINTS as i64) as usize);
    let lengths = [1].into_iter().chain(point_lines).chain([7, 7]);
    let lines: Vec<_> = lengths
        .map(|length| words.by_ref().take(length).collect::<Vec<_>>().join(" "))
        .collect();
    lines.join("\n")
}

/// Blank lines are skipped.
fn parse_lines(text: &str) -> Result<Setup> {
    let mut lines = text
        .trim_start_matches('\u{feff}')
        .split(['\r', '\n'])
        .filter(|line| !line.trim().is_empty());
    let setup = read_opening(&mut lines)?;
    match lines.next() {
        None => Ok(setup),
        Some(extra) => Err(Error::scenario(format!(
            "The game's input ends at the state line, but {} follows.",
            excerpt(extra)
        ))),
    }
}

/// Takes the lines of the opening input, and no more.
pub(crate) fn read_opening(lines: &mut impl Iterator<Item = impl AsRef<str>>) -> Result<Setup> {
    let mut next_line = |what: &str| {
        lines
            .next()
            .ok_or_else(|| Error::scenario(format!("The game's input ends before {what}.")))
    };
    let what = "the number of surface points";
    let [count] = parse_numbers(next_line(what)?.as_ref(), what)?;
    Surface::check_count(usize::try_from(count).unwrap_or(0))?;
    let mut points = Vec::new();
    for number in 1..=count {
        let what = format!("surface point {number} of {count}, as `x y`");
        let [x, y] = parse_numbers(next_line(&what)?.as_ref(), &what)?;
        points.push(Point { x, y });
    }
    let state = parse_state(next_line("the state line")?.as_ref())?;
    Ok(Setup::exactly(points, state))
}

pub(crate) fn parse_state(line: &str) -> Result<State> {
    parse_numbers(
        line,
        "the state line, `x y h_speed v_speed fuel rotate power`",
    )
    .map(State::from_fields)
}

pub(crate) fn parse_command(line: &str) -> Result<Command> {
    let [rotate, power] = parse_numbers(line, "a command, `rotate power`")?;
    Command::new(rotate, power).ok_or_else(|| {
        Error::scenario(format!(
            "The command {} is out of range: rotate is -90 to 90 and power is 0 to 4.",
            excerpt(line.trim())
        ))
    })
}

fn parse_numbers<const COUNT: usize>(line: &str, what: &str) -> Result<[i32; COUNT]> {
    let numbers: Option<Vec<i32>> = line
        .split_whitespace()
        .take(COUNT + 1)
        .map(|word| parse_whole(word)?.try_into().ok())
        .collect();
    numbers
        .and_then(|numbers| numbers.try_into().ok())
        .ok_or_else(|| {
            Error::scenario(format!(
                "Expected {what}, but found {}.",
                excerpt(line.trim())
            ))
        })
}

/// The game's opening input, with the present state as its last line.
impl fmt::Display for Flight {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let points = self.surface.points();
        writeln!(f, "{}", points.len())?;
        for Point { x, y } in points {
            writeln!(f, "{x} {y}")?;
        }
        writeln!(f, "{}", self.state())
    }
}

/// The game's state line, without its line end.
impl fmt::Display for State {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.fields().map(|field| field.to_string()).join(" "))
    }
}

/// The game's command line, `rotate power`, without its line end.
impl fmt::Display for Command {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.rotate, self.power)
    }
}

impl FromStr for Command {
    type Err = Error;

    fn from_str(line: &str) -> Result<Self> {
        parse_command(line)
    }
}
