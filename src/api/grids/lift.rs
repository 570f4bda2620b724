//! Lifts the grid out of a request before serde sees it. serde would take longer to skip it than we take to solve it.

use std::ops::Range;

use memchr::{memchr3_iter, memmem};
use serde::Deserialize;
use serde_json::value::RawValue;

use crate::api::body::Body;
use crate::api::problem::Result;
use crate::solver::Cancel;
use crate::solver::grid::MAX_SIDE;

const STAND_IN: &[u8] = b"[]";

/// Gives the same outcome as `work(body)`. The grid reader checks the syntax that serde is spared.
pub(super) fn with_grid_lifted<T>(
    body: Body,
    cancel: &Cancel,
    work: impl Fn(Body) -> Result<T>,
) -> Result<T> {
    let Some((rest, grid)) = lift(body.bytes) else {
        return work(body);
    };
    work(Body {
        bytes: &rest,
        lifted_grid: Some(grid),
    })
    .or_else(|problem| {
        cancel.check()?;
        // Broken JSON is reported before any other mistake, and with its place in the whole body.
        if serde_json::from_slice::<&RawValue>(body.bytes).is_ok() {
            Err(problem)
        } else {
            work(body)
        }
    })
}

/// The body with a stand-in for its grid, and the grid.
fn lift(json: &[u8]) -> Option<(Vec<u8>, &[u8])> {
    #[derive(Deserialize)]
    struct Request<'a> {
        #[serde(borrow)]
        grid: &'a RawValue,
    }

    // Copying the rest pays only if it is the smaller part.
    let place = guess_grid(json).filter(|place| place.len() > json.len() / 2)?;
    let rest = [&json[..place.start], STAND_IN, &json[place.end..]].concat();
    let found = serde_json::from_slice::<Request>(&rest).ok()?.grid.get();
    std::ptr::eq(found.as_ptr(), &rest[place.start]).then(|| (rest, &json[place]))
}

/// Where the string or list after the first `"grid":` lies. It may yet prove to be nested in some other field.
fn guess_grid(json: &[u8]) -> Option<Range<usize>> {
    const KEY: &[u8] = br#""grid""#;
    let fields = json.trim_ascii_start().strip_prefix(b"{")?;
    let after_key = &fields[memmem::find(fields, KEY)? + KEY.len()..];
    let value = after_key
        .trim_ascii_start()
        .strip_prefix(b":")?
        .trim_ascii_start();
    let [b'"' | b'[', ..] = value else {
        return None;
    };

    let is_escaped = |at: usize| {
        value[..at]
            .iter()
            .rev()
            .take_while(|&&byte| byte == b'\\')
            .count()
            % 2
            == 1
    };
    let (mut depth, mut in_string) = (0, false);
    // More marks than rows could have mean that they stand close together, and serde is as quick there.
    let last = memchr3_iter(b'"', b'[', b']', value)
        .take(2 * MAX_SIDE + 2)
        .find(|&at| {
            match value[at] {
                b'"' => in_string ^= !is_escaped(at),
                _ if in_string => {}
                b'[' => depth += 1,
                _ => depth -= 1,
            }
            depth == 0i64 && !in_string
        })?;
    let start = json.len() - value.len();
    Some(start..start + last + 1)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::solver::grid::read::{Dialect, Legend, Options, Role, read_tiles};
    use crate::solver::testing::seeded;

    #[derive(Default, Deserialize)]
    struct Request<'a> {
        #[serde(borrow)]
        grid: Option<&'a RawValue>,
        other: Option<serde_json::Value>,
    }

    /// With every symbol allowed, only the syntax can be wrong.
    fn read(body: Body) -> Result<String> {
        let request: Request = body.fields()?;
        let mut legend = Legend::default();
        legend.other = Some(Role::Floor);
        let options = Options {
            legend: &legend,
            cols: None,
            max_cells: 1000,
            cancel: &Cancel::default(),
        };
        Ok(format!(
            "{:?} {:?}",
            read_tiles::<1>(body.grid(request.grid)?, Dialect::Maze, &options)?,
            request.other
        ))
    }

    proptest! {
        #![proptest_config(seeded(4000))]

        #[test]
        fn a_body_with_any_typo_reads_as_it_does_through_serde(
            before in prop::sample::select(&["", r#""other": {"grid": [1]},"#, r#""other": "\"grid\":[","#][..]),
            grid in prop::sample::select(&[
                r#""...........\n...........\n...........\n...........""#,
                r#"["..........", "..........", "..........", ".........."]"#,
                r#"["]]]]]]]]]]", "\"\"[\\......", "[[[[[[[[[\\", ".........."]"#,
                "[[0,1,0,1,0,1,0],[0,1,0,1,0,1,0],[0,1,0,1,0,1,0]]",
            ][..]),
            place: prop::sample::Index,
            typo in prop::option::of(prop::sample::select(b"\"\\[],}1\x01\x0c\xff".to_vec())),
            replaced in 0..=1usize,
        ) {
            let mut json = format!(r#"{{{before} "grid" : {grid}}}"#).into_bytes();
            prop_assert!(!before.is_empty() || lift(&json).is_some_and(|(_, lifted)| lifted == grid.as_bytes()));
            let place = place.index(json.len());
            json.splice(place..place + replaced, typo);

            let described = |outcome: Result<String>| format!("{outcome:?}");
            let lifted = with_grid_lifted(Body::new(&json), &Cancel::default(), read);
            prop_assert_eq!(described(lifted), described(read(Body::new(&json))), "{}", json.escape_ascii());
        }
    }
}
