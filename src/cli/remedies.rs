//! An error's remedies in the command line's terms, as flags.

use crate::solver::{Error, Setting, either, quoted};

/// It leaves out the row and column, since the file's line and column stand before it. An editor's map
/// has names where other files have symbols.
pub(super) fn message(error: &Error, has_names: bool) -> String {
    let message = error.worded(|setting| instruction(setting, has_names));
    // This is serde's word for a key of JSON.
    message.replace(" field `", " key `")
}

fn instruction(setting: &Setting, has_names: bool) -> String {
    match setting {
        Setting::Legend { roles, .. } if has_names => format!(
            "name it as {} in --legend",
            either(roles, |role| format!("\"{role}\""))
        ),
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
        Setting::Several(_) => setting.in_words(|part| instruction(part, has_names)),
    }
}

/// For a mistake in the flags themselves.
pub(super) fn blaming_a_flag(error: &Error) -> String {
    let option = error
        .field
        .as_deref()
        .unwrap_or_default()
        .split(['.', '['])
        .next()
        .unwrap_or_default();
    let message = message(error, false);
    format!(
        "{}: {}",
        flag_for(option),
        message.trim_start_matches(&format!("In `{option}`: "))
    )
}

pub(super) fn flag_for(option: &str) -> String {
    format!("--{}", option.replace('_', "-"))
}
