//! A refused grid's remedies in HTTP's terms: as words, and as fields to add to the request.

use serde_json::{Value, json};

use crate::solver::{Error, Refusal, Setting, either, quoted};

pub(super) fn detail(error: &Error) -> String {
    let on_sending = match error.refusal() {
        Some(Refusal::Compressed) => " Or send it with `Content-Encoding: gzip`.",
        Some(Refusal::LostLineEnds) => {
            " `curl -d @file` removes line ends: use `--data-binary @file`."
        }
        _ => "",
    };
    format!("{}{}{on_sending}", error.place(), error.worded(instruction))
}

fn instruction(setting: &Setting) -> String {
    match setting {
        Setting::SkipRows(count) => format!("give `skip_rows` as {count}"),
        Setting::SkipCols(count) => format!("give `skip_cols` as {count}"),
        Setting::Cols(Some(count)) => format!("give `cols` as {count}"),
        Setting::Cols(None) => "give `cols`".to_owned(),
        Setting::Legend { symbols, roles } if roles.len() > 3 => {
            format!("name {} in `legend`", quoted(symbols))
        }
        Setting::Legend { symbols, roles } => {
            format!(
                "name {} in {}",
                quoted(symbols),
                either(roles, |role| format!("`legend.{role}`"))
            )
        }
        Setting::SwapZeroAndOne => "give `legend.floor` as [1] and `legend.wall` as [0]".to_owned(),
        Setting::NumbersAsCosts => "give `numbers` as `costs`".to_owned(),
        Setting::End(end) => format!("give `{end}`"),
    }
}

/// Each choice as the fields that make it. A value that only the user can know is `null`.
pub(super) fn choices(error: &Error) -> Vec<Value> {
    let fields = |setting: &Setting| match setting {
        Setting::SkipRows(count) => vec![json!({"skip_rows": count})],
        Setting::SkipCols(count) => vec![json!({"skip_cols": count})],
        Setting::Cols(count) => vec![json!({"cols": count})],
        Setting::Legend { symbols, roles } => {
            let symbols = Some(symbols).filter(|symbols| !symbols.is_empty());
            roles
                .iter()
                .map(|role| json!({"legend": {role.to_string(): symbols}}))
                .collect()
        }
        Setting::SwapZeroAndOne => vec![json!({"legend": {"floor": ["1"], "wall": ["0"]}})],
        Setting::NumbersAsCosts => vec![json!({"numbers": "costs"})],
        Setting::End(end) => vec![json!({end.to_string(): null})],
    };
    error
        .remedies()
        .iter()
        .flat_map(|remedy| fields(&remedy.setting))
        .collect()
}
