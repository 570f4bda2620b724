//! The stages, in order.

use super::cells::{self, Layout, Margins};
use super::labels;
use super::lines::{self, Text};
use super::options::{ReadOptions, Source};
use super::puzzle;
use super::reading::Reading;
use super::roles::Canvas;
use super::shape::{self, Shape};
use super::symbols::Alphabet;
use super::text::{Context, Line};
use crate::input::text::{as_text, without_variation_selectors};
use crate::solver::grid::Size;
use crate::solver::{Error, Result};

/// Paints the grid's cells on a canvas, from which `build` makes its world.
pub(super) fn read<'a, C: Canvas<'a>, T>(
    source: Source,
    alphabet: Alphabet<'a>,
    options: &ReadOptions,
    build: impl FnOnce(C, &Margins) -> Result<Reading<T>>,
) -> Result<Reading<T>> {
    let (Source::Text(bytes) | Source::Json(bytes)) = source;
    options.admit(bytes.len(), Size::default())?;
    let context = |is_list| Context {
        alphabet,
        options,
        is_list,
    };
    let read_text = |text: &str, build| {
        let text = without_variation_selectors(text);
        let is_bare_text = matches!(source, Source::Text(_));
        read_lines(lines::split(&text)?, is_bare_text, context(false), build)
    };
    match Shape::of(source, options)? {
        Shape::Text => read_text(as_text(bytes)?, build),
        Shape::String => shape::with_text(bytes, options, |text| read_text(text, build)),
        Shape::RowList => {
            let rows = shape::rows(bytes, options)?;
            read_lines(lines::of_list(&rows), false, context(true), build)
        }
        Shape::Array => {
            let canvas: C = shape::paint_array(bytes, alphabet, options)?;
            check_cols(canvas.size().cols, options)?;
            build(canvas, &Margins::default())
        }
        Shape::Cells { is_flat } => {
            let canvas: C = shape::paint_cells(bytes, is_flat, alphabet, options)?;
            check_cols(canvas.size().cols, options)?;
            build(canvas, &Margins::default())
                .map_err(|error| shape::locate_cell(error, bytes, is_flat, options))
        }
    }
}

fn read_lines<'a, C: Canvas<'a>, T>(
    lines: Vec<Line>,
    is_bare_text: bool,
    context: Context<'a, '_>,
    build: impl FnOnce(C, &Margins) -> Result<Reading<T>>,
) -> Result<Reading<T>> {
    let mut notes = Vec::new();
    let mut joined_lines = String::new();
    let Text {
        mut lines,
        mut context,
        spacing,
        header,
    } = match puzzle::recognise(&lines, is_bare_text, context)? {
        Some(puzzle) => puzzle,
        None => lines::unwrap(lines, context, &mut joined_lines, &mut notes)?,
    };

    let mut top = None;
    let spacing = match spacing {
        Some(known) => known,
        None => {
            cells::refuse_words(&lines, context)?;
            let first_column = labels::drop(&mut lines, context, &mut notes)?;
            context.is_list |= cells::drop_quotes(&mut lines, context, &mut notes)?;
            let spacing = cells::find_spacing(&lines, context)?;
            labels::refuse_row_labels(&lines, spacing, first_column, context)?;
            top = Some(labels::Top::of(&lines));
            spacing
        }
    };
    let paint_and_build = || {
        let (canvas, layout): (C, Layout) = cells::paint(lines, spacing, context, &mut notes)?;
        header.map_or(Ok(()), |header| header.check(canvas.size()))?;
        check_cols(canvas.size().cols, context.options)?;

        let mut reading = build(canvas, &layout.margins).map_err(|error| layout.locate(error))?;
        reading.notes.splice(0..0, notes);
        reading.positions = context.options.locate.then(|| layout.positions());
        Ok(reading)
    };
    match (paint_and_build(), top) {
        (Err(error), Some(top)) => Err(top.offer_skip(error, context)?),
        (outcome, _) => outcome,
    }
}

/// `cols` may count the skipped cells or not.
fn check_cols(found: usize, options: &ReadOptions) -> Result<()> {
    match options.cols {
        Some(cols) if cols != found && cols != found + options.skipped_cols() => {
            let message = format!(
                "The grid's rows have {found} cells, but their length is given as {cols}. Only a \
                 flat list or a single line needs that."
            );
            Err(Error::request("cols", message))
        }
        _ => Ok(()),
    }
}
