//! A painted grid, as the JSON that the service takes.

use serde_json::{Value, json};

use super::canvas::Canvas;
use super::legend::{Meaning, NameLegend, Price, World};

impl Canvas {
    pub fn to_body(&self, legend: &NameLegend) -> Value {
        let symbol = |&meaning: &Meaning| symbol_of(meaning, legend);
        let rows: Vec<String> = self
            .cells
            .chunks(self.size.cols)
            .map(|row| row.iter().map(symbol).collect())
            .collect();
        // Every marker is named, so that the reader refuses a maze that lacks one.
        let keys: &[_] = match legend.world {
            World::Maze => &[("start", Meaning::Start), ("goal", Meaning::Goal)],
            World::Dungeon => &[("monster", Meaning::Monster)],
        };
        let mut symbols = json!({});
        for (key, meaning) in keys.iter().filter(|&&(_, meaning)| legend.has(meaning)) {
            symbols[key] = json!(symbol(meaning));
        }
        if !legend.costs.is_empty() {
            let entry = |(place, price): (u16, &Price)| {
                let mut entry =
                    json!({"symbols": symbol(&Meaning::Cost(place)), "cost": price.cost});
                if let Some(kind) = &price.kind {
                    entry["kind"] = json!(kind);
                }
                if price.is_opaque {
                    entry["opaque"] = json!(true);
                }
                entry
            };
            symbols["costs"] = (0..).zip(&legend.costs).map(entry).collect();
        }
        let mut body = json!({"grid": rows, "legend": symbols});
        if let Some(moves) = self.moves {
            body["moves"] = json!(moves);
        }
        body
    }
}

fn symbol_of(meaning: Meaning, legend: &NameLegend) -> char {
    match meaning {
        Meaning::Ignored => symbol_of(legend.other, legend),
        Meaning::Floor => '.',
        Meaning::Cost(place) => cost_symbol(place),
        Meaning::Wall => '#',
        Meaning::Exit => '>',
        Meaning::Gold => '$',
        Meaning::Monster => 'm',
        Meaning::Goal => 'E',
        Meaning::Start if legend.world == World::Maze => 'S',
        Meaning::Start => '@',
    }
}

/// Letters that mean nothing else in either case, and then ideographs, of which there are enough.
fn cost_symbol(place: u16) -> char {
    let mut symbols = "abcdfghijklmnpqruvyz".chars();
    let ideograph = || char::from_u32(0x4e00 + u32::from(place));
    symbols
        .nth(place.into())
        .or_else(ideograph)
        .unwrap_or_default()
}
