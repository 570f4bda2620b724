//! A repaired level, and the options for reading it.

use serde::Serialize;
use serde_json::value::{RawValue, to_raw_value};
use serde_json::{Value, json};
use utoipa::ToSchema;

use crate::input::grid::{Legend, ReadOptions, Settings};
use crate::input::request::DungeonInput;
use crate::solver::dungeon::{Dungeon, LevelCheck, LevelReport, RogueMoves};
use crate::solver::{Error, Result};

#[derive(Default, Serialize, ToSchema)]
pub(crate) struct RepairedLevel {
    /// With `repair`: the grid in the form in which it was sent, with only the repaired cells changed, each to one of
    /// the level's own floor symbols. Bare text comes back as a string, and a NumPy array as a matrix.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Value>)]
    repaired: Option<Box<RawValue>>,
    /// If the repair digs a wall on the level's outline, or `repaired` needs further options: the fields to send
    /// beside it. They include those of this request, such as its `legend`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Object>)]
    read_with: Option<Value>,
}

impl RepairedLevel {
    /// It is empty unless `report` has a repair. `limits` are those under which `sent` was read as `level`.
    pub fn new(
        sent: &DungeonInput,
        level: &Dungeon,
        check: LevelCheck,
        report: &LevelReport,
        limits: ReadOptions,
    ) -> Result<Self> {
        let Some(fixes) = &report.repair else {
            return Ok(Self::default());
        };
        let repaired = sent.repaired(level, check, fixes, limits)?;
        let grid = match repaired.is_json {
            true => RawValue::from_string(repaired.grid),
            false => to_raw_value(&repaired.grid),
        };
        Ok(Self {
            repaired: Some(grid.map_err(|error| Error::malformed(error.to_string()))?),
            read_with: repaired
                .read_with
                .map(|settings| fields_of(&settings, sent, level)),
        })
    }
}

fn fields_of(
    Settings { legend, options }: &Settings,
    sent: &DungeonInput,
    level: &Dungeon,
) -> Value {
    let mut fields = json!({
        "legend": (*legend != Legend::default()).then(|| legend_as_json(legend)),
        "cols": options.cols,
        "skip_rows": options.skip_rows,
        "skip_cols": options.skip_cols,
        "start": sent.start().map(|[row, col]| json!({"row": row, "col": col})),
        "moves": (level.moves == RogueMoves::Cardinal).then_some("cardinal"),
    });
    if let Some(fields) = fields.as_object_mut() {
        fields.retain(|_, value| !value.is_null());
    }
    fields
}

fn legend_as_json(legend: &Legend) -> Value {
    let mut json = json!({});
    for &role in &legend.roles {
        let symbols = legend.symbols().filter(|&(_, named)| named == role);
        json[role.to_string()] = symbols.map(|(symbol, _)| symbol.text()).collect();
    }
    if let Some(role) = legend.other {
        json["other"] = role.to_string().into();
    }
    json
}
