//! A plain Theta* (Nash, Daniel, Koenig and Felner, 2007), for a unit that fills a cell.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use wayfare::Cell;

type Place = [i64; 2];

/// The length of each route on a Moving AI map.
pub fn lengths(map: &str, queries: &[(Cell, Cell)]) -> Vec<f64> {
    let rows: Vec<&[u8]> = map.lines().skip(4).map(str::as_bytes).collect();
    let place = |cell: Cell| [cell.row as i64, cell.col as i64];
    queries
        .iter()
        .map(|&(start, goal)| length(&rows, place(start), place(goal)))
        .collect()
}

fn length(rows: &[&[u8]], start: Place, goal: Place) -> f64 {
    let (cols, cells) = (rows[0].len(), rows.len() * rows[0].len());
    let index = |[row, col]: Place| row as usize * cols + col as usize;
    let distance = |one: Place, other: Place| {
        (((one[0] - other[0]).pow(2) + (one[1] - other[1]).pow(2)) as f64).sqrt()
    };
    let (mut costs, mut parents, mut is_closed) = (
        vec![f64::INFINITY; cells],
        vec![[0; 2]; cells],
        vec![false; cells],
    );
    (costs[index(start)], parents[index(start)]) = (0.0, start);
    let mut queue = BinaryHeap::from([(Reverse(0), start)]);
    while let Some((_, here)) = queue.pop() {
        if here == goal {
            break;
        }
        if std::mem::replace(&mut is_closed[index(here)], true) {
            continue;
        }
        for next in (0..9).map(|way| [here[0] + way / 3 - 1, here[1] + way % 3 - 1]) {
            if !is_open(rows, next) || is_closed[index(next)] || !is_clear(rows, here, next) {
                continue;
            }
            let parent = Some(parents[index(here)])
                .filter(|&parent| is_clear(rows, parent, next))
                .unwrap_or(here);
            let cost = costs[index(parent)] + distance(parent, next);
            if cost < costs[index(next)] {
                (costs[index(next)], parents[index(next)]) = (cost, parent);
                queue.push((Reverse((cost + distance(next, goal)).to_bits()), next));
            }
        }
    }
    costs[index(goal)]
}

fn is_open(rows: &[&[u8]], [row, col]: Place) -> bool {
    rows.get(row as usize).and_then(|row| row.get(col as usize)) == Some(&b'.')
}

/// Goes along the longer axis, and looks at the cells that the unit overlaps on either side of each step.
fn is_clear(rows: &[&[u8]], from: Place, to: Place) -> bool {
    let way = [to[0] - from[0], to[1] - from[1]];
    let long = usize::from(way[1].abs() > way[0].abs());
    let (steps, rise) = (way[long].abs(), way[1 - long].abs());
    let is_open_at = |along: i64, across: i64| {
        let mut place = from;
        place[long] += along * way[long].signum();
        place[1 - long] += across * way[1 - long].signum();
        is_open(rows, place)
    };
    let (mut across, mut past) = (0, 0);
    (0..steps).all(|along| {
        let first = across;
        past += rise;
        if past >= steps {
            (across, past) = (across + 1, past - steps);
        }
        (first..=across + i64::from(past > 0))
            .all(|across| is_open_at(along, across) && is_open_at(along + 1, across))
    })
}
