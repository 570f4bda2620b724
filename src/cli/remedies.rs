//! An error's remedies in the command line's terms, as flags.

use crate::solver::{Error, Setting, either, quoted};

/// It leaves out the row and column, since the file's line and column stand before it.
pub(super) fn message(error: &Error) -> String {
    error.worded(|setting| match setting {
        Setting::SkipRows(count) => format!("pass --skip-rows {count}"),
        Setting::SkipCols(count) => format!("pass --skip-cols {count}"),
        Setting::Cols(Some(count)) => format!("pass --cols {count}"),
        Setting::Cols(None) => "pass --cols".to_owned(),
        Setting::Legend { symbols, roles } => {
            format!(
                "name {} as {} in --legend",
                quoted(symbols),
                either(roles, |role| format!("\"{role}\""))
            )
        }
        Setting::SwapZeroAndOne => r#"pass --legend '{"floor": [1], "wall": [0]}'"#.to_owned(),
        Setting::NumbersAsCosts => "pass --numbers costs".to_owned(),
        Setting::End(end) => format!("pass --{end} ROW,COL"),
    })
}
