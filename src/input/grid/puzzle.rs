//! A dungeon as the original puzzle defines it: a rectangle of its symbols, with one rogue and one kind of floor.
//!
//! When gold is counted, every character of such a text is a cell, so no other stage gets to question it. There
//! are two exceptions. A bare file may start with a title. And where walls shut everything in, a margin around
//! them is dropped, and spaces between the cells are separators.

use fearless_simd::Level;
use memchr::{memchr, memchr_iter};

use super::labels;
use super::lines::Text;
use super::scan::ByteSet;
use super::text::{Context, Line, Spacing};
use crate::solver::grid::{Adjacency, BitGrid, Size};
use crate::solver::{Cell, Result, WorkLimit};

/// `None` unless the lines are such a dungeon, and the caller wants its gold.
pub(super) fn recognise<'t, 'a, 'o>(
    lines: &[Line<'t>],
    is_bare_text: bool,
    mut context: Context<'a, 'o>,
) -> Result<Option<Text<'t, 'a, 'o>>> {
    let options = context.options;
    let skipped =
        lines.partition_point(|line| (line.number as usize) < options.skip_rows.unwrap_or(0));
    let rows = &lines[skipped..];
    let leaves_cells_alone = !options.may_lack_line_ends && options.skipped_cols() == 0;
    if !options.expects_puzzle || !leaves_cells_alone || !is_valid(rows) {
        return Ok(None);
    }
    let size = Size {
        rows: rows.len(),
        cols: rows[0].len(),
    };
    if options.cols.is_some_and(|cols| cols != size.cols) {
        return Ok(None);
    }
    options.limit.check(size)?;
    if is_bare_text && options.skip_rows.is_none() {
        labels::refuse_title_of_puzzle(rows, context)?;
    }

    let work = &WorkLimit::unlimited(&options.cancel);
    let indent = match context.is_list {
        true => 0,
        false => rows.iter().map(|row| row.indent()).min().unwrap_or(0),
    };
    let has_joints = |row: &Line| row.bytes().skip(indent + 1).step_by(2).all(is_blank);
    let spacing = if rows.iter().all(has_joints) && is_enclosed(rows, indent, 2, work)? {
        Spacing::Joined
    } else {
        context.is_list = context.is_list || !has_margin(rows) || !is_enclosed(rows, 0, 1, work)?;
        Spacing::Adjacent
    };
    Ok(Some(Text {
        lines: rows.to_vec(),
        context,
        spacing: Some(spacing),
        header: None,
    }))
}

fn is_valid(rows: &[Line]) -> bool {
    let has = |wanted: u8| {
        rows.iter()
            .any(|row| memchr(wanted, row.as_bytes()).is_some())
    };
    let floor = if has(b'.') { b'.' } else { b' ' };
    let symbols =
        ByteSet::of(|byte| byte.is_ascii_alphabetic() || b"@$#*&".contains(&byte) || byte == floor);
    let level = Level::new();
    let is_row = |row: &Line| {
        row.len() == rows[0].len() && symbols.first_outside(level, row.as_bytes()).is_none()
    };
    let rogues = rows
        .iter()
        .flat_map(|row| memchr_iter(b'@', row.as_bytes()));
    rows.iter().all(is_row) && rogues.take(2).count() == 1
}

fn is_blank(byte: u8) -> bool {
    byte == b' '
}

/// Whether an outer row or column is blank.
fn has_margin(rows: &[Line]) -> bool {
    rows[0].is_blank()
        || rows[rows.len() - 1].is_blank()
        || rows.iter().all(|row| row.starts_with(' '))
        || rows.iter().all(|row| row.ends_with(' '))
}

/// Whether walls keep the rogue, the gold and the monsters from the grid's edge. Its cells are the characters
/// from `first` on, `step` apart.
fn is_enclosed(rows: &[Line], first: usize, step: usize, work: &WorkLimit) -> Result<bool> {
    let size = Size {
        rows: rows.len(),
        cols: (rows[0].len() - first).div_ceil(step),
    };
    let symbol = |cell: Cell| rows[cell.row].as_bytes()[first + cell.col * step];
    let not_wall = BitGrid::from_fn(size, |cell| symbol(cell) != b'#');
    let contents = BitGrid::from_fn(size, |cell| !b"# ".contains(&symbol(cell)));
    let reached = Adjacency::between(&not_wall, true, work)?.flood_from(&contents, work)?;
    Ok(!size.edge().any(|cell| reached.get(cell)))
}
