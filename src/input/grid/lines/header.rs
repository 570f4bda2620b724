//! The headers of a Moving AI benchmark map and of an ESRI ASCII raster. Both give the grid's size.

use crate::input::grid::symbols::{Dialect, Symbol};
use crate::input::grid::text::{Context, Line, is_digits};
use crate::solver::grid::Size;
use crate::solver::{Error, Refusal, Result, Setting, excerpt};

const MOVING_AI_LINES: usize = 4;
const ESRI_KEYS: [&str; 10] = [
    "ncols",
    "nrows",
    "xllcorner",
    "yllcorner",
    "xllcenter",
    "yllcenter",
    "cellsize",
    "dx",
    "dy",
    "nodata_value",
];
const ESRI_USUAL_NO_DATA: Symbol = Symbol::Number(-9999);

pub(crate) enum Header {
    MovingAi(Size),
    Esri(Size),
}

impl Header {
    /// Takes any header off `lines`, and adds to `context` what it says of the symbols.
    pub(super) fn take(lines: &mut Vec<Line>, context: &mut Context) -> Result<Option<Self>> {
        let is_esri = |line: &&Line| ESRI_KEYS.iter().any(|key| value_of(key, line).is_some());
        let esri_lines = lines
            .iter()
            .take(ESRI_KEYS.len())
            .take_while(is_esri)
            .count();
        let is_moving_ai = context.alphabet.dialect == Dialect::Maze
            && lines.first().and_then(|line| value_of("type", line)) == Some("octile");
        let (header, length) = if is_moving_ai {
            (Self::MovingAi(moving_ai(lines, context)?), MOVING_AI_LINES)
        } else if esri_lines >= 2 {
            (Self::Esri(esri(&lines[..esri_lines], context)?), esri_lines)
        } else {
            return Ok(None);
        };
        lines.drain(..length);
        Ok(Some(header))
    }

    pub fn check(self, found: Size) -> Result<()> {
        let (name, claimed) = match self {
            Self::MovingAi(size) => ("Moving AI", size),
            Self::Esri(size) => ("ESRI", size),
        };
        if found == claimed {
            return Ok(());
        }
        let message = format!(
            "The {name} header gives height {} and width {}, but the map has {} rows and {} columns.",
            claimed.rows, claimed.cols, found.rows, found.cols
        );
        Err(Error::refused(Refusal::Header, message))
    }
}

fn moving_ai(lines: &[Line], context: &mut Context) -> Result<Size> {
    let options = context.options;
    if options.skip_rows.is_some() || options.skip_cols.is_some() {
        let field = if options.skip_rows.is_some() {
            "skip_rows"
        } else {
            "skip_cols"
        };
        let message =
            "A Moving AI map's header says where its cells are, so nothing can be skipped.";
        return Err(Error::request(field, message));
    }
    let header = &lines[..lines.len().min(MOVING_AI_LINES)];
    let is_whole = header
        .get(MOVING_AI_LINES - 1)
        .is_some_and(|last| last.trim_ascii() == "map");
    let Some(size) = size_in(header, "height", "width").filter(|_| is_whole) else {
        let found: Vec<_> = header.iter().map(|line| excerpt(line)).collect();
        let message = format!(
            "A Moving AI header is the lines \"type octile\", \"height N\", \"width N\" and \"map\", \
             but this one is {}.",
            found.join(", ")
        );
        return Err(Error::refused(Refusal::Header, message));
    };
    options.limit.check(size)?;
    context.alphabet.dialect = Dialect::MovingAi;
    Ok(size)
}

/// A raster may hold heights, costs or classes, so it is read only for someone who skips its header.
fn esri(header: &[Line], context: &mut Context) -> Result<Size> {
    let options = context.options;
    let length = header[header.len() - 1].number as usize + 1;
    if options.skip_rows != Some(length) || options.skipped_cols() > 0 {
        return Err(
            Error::refused(Refusal::Header, "This is an ESRI ASCII raster.").remedy(
                "To read all the cells below its header",
                Setting::SkipRows(length),
            ),
        );
    }
    let Some(size) = size_in(header, "nrows", "ncols").filter(|size| size.cells() > 0) else {
        return Err(Error::refused(
            Refusal::Header,
            "The ESRI header lacks its nrows or its ncols.",
        ));
    };
    options.limit.check(size)?;
    let no_data = header
        .iter()
        .find_map(|line| value_of("nodata_value", line));
    context.alphabet.no_data =
        no_data.map_or(Some(ESRI_USUAL_NO_DATA), Symbol::parse_with_decimals);
    Ok(size)
}

fn size_in(header: &[Line], rows_key: &str, cols_key: &str) -> Option<Size> {
    let side = |key| {
        let digits = header.iter().find_map(|line| value_of(key, line))?;
        // A number too long to hold is over every limit.
        let side = digits.parse().unwrap_or(usize::MAX);
        is_digits(digits).then_some(side)
    };
    Some(Size {
        rows: side(rows_key)?,
        cols: side(cols_key)?,
    })
}

/// The value, if the line is `key` and one word.
fn value_of<'t>(key: &str, line: &Line<'t>) -> Option<&'t str> {
    let (word, rest) = line.text.trim_ascii_start().split_at_checked(key.len())?;
    let is_key = word.eq_ignore_ascii_case(key) && rest.starts_with([' ', '\t']);
    Some(rest.trim_ascii()).filter(|value| is_key && !value.is_empty() && !value.contains(' '))
}
