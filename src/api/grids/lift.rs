//! Lifts the grid out of a request before serde sees it. serde would take longer to skip it than we
//! take to solve it.

use serde::Deserialize;
use serde_json::value::RawValue;

use crate::api::body::Body;
use crate::api::problem::Result;
use crate::input::json::scan::guess_grid;
use crate::solver::Cancel;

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

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::input::grid::{Legend, ReadOptions, Role, read_maze};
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
        Ok(format!(
            "{:?} {:?}",
            read_maze(body.grid(request.grid)?, &legend, &ReadOptions::default())?,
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
