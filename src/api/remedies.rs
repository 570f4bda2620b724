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
        Setting::Several(_) => setting.in_words(instruction),
    }
}

/// Each choice as the fields that make it. A value that only the user can know is `null`.
pub(super) fn choices(error: &Error) -> Vec<Value> {
    let settings = error.remedies().iter().map(|remedy| &remedy.setting);
    let to_fields = |choice: Setting| {
        let mut fields = json!({});
        add_fields(&choice, &mut fields);
        fields
    };
    settings.flat_map(Setting::choices).map(to_fields).collect()
}

fn add_fields(choice: &Setting, fields: &mut Value) {
    match choice {
        Setting::SkipRows(count) => fields["skip_rows"] = json!(count),
        Setting::SkipCols(count) => fields["skip_cols"] = json!(count),
        Setting::Cols(count) => fields["cols"] = json!(count),
        Setting::Legend { symbols, roles } => {
            let known = Some(symbols).filter(|symbols| !symbols.is_empty());
            fields["legend"][roles[0].to_string()] = json!(known);
        }
        Setting::SwapZeroAndOne => fields["legend"] = json!({"floor": ["1"], "wall": ["0"]}),
        Setting::NumbersAsCosts => fields["numbers"] = json!("costs"),
        Setting::End(end) => fields[end.to_string()] = Value::Null,
        Setting::Several(parts) => parts.iter().for_each(|part| add_fields(part, fields)),
    }
}
