//! The maps that have names: the game's eight official ones, and those that are generated.

use serde::Serialize;

use super::generator::{Landscape, generate};
use super::physics::State;
use crate::solver::{Error, Result, excerpt};

/// A built-in map and its start.
#[derive(Serialize)]
#[cfg_attr(feature = "server", derive(utoipa::ToSchema))]
pub(crate) struct Scenario {
    /// What a set-up calls it.
    pub name: &'static str,
    pub title: &'static str,
    /// The ground, as points `[x, y]`.
    #[cfg_attr(feature = "server", schema(value_type = Vec<Vec<i32>>))]
    pub surface: &'static [[i32; 2]],
    pub state: State,
}

/// An official or a generated map.
pub(crate) struct NamedMap {
    pub title: &'static str,
    pub surface: Vec<[i32; 2]>,
    pub start: State,
}

pub(crate) fn find_scenario(name: &str) -> Result<NamedMap> {
    if let Some(official) = SCENARIOS.iter().find(|scenario| scenario.name == name) {
        return Ok(NamedMap {
            title: official.title,
            surface: official.surface.to_vec(),
            start: official.state,
        });
    }
    find_generated(name).ok_or_else(|| {
        let names = SCENARIOS.map(|scenario| scenario.name).join(", ");
        let message = format!(
            "There is no scenario {}. The scenarios are {names}, and hills-N and cave-N for N from \
             0 to {}.",
            excerpt(name),
            u32::MAX
        );
        Error::scenario(message).in_field("scenario")
    })
}

fn find_generated(name: &str) -> Option<NamedMap> {
    let (kind, digits) = name.split_once('-')?;
    let (landscape, title) = match kind {
        "hills" => (Landscape::Hills, "Generated hills"),
        "cave" => (Landscape::Cave, "Generated cave"),
        _ => return None,
    };
    // Each map has one name, so `hills-07` is not one.
    let number = digits
        .parse()
        .ok()
        .filter(|number: &u32| number.to_string() == digits)?;
    let map = generate(landscape, number);
    Some(NamedMap {
        title,
        surface: map.surface,
        start: map.start,
    })
}

#[rustfmt::skip]
pub(crate) const SCENARIOS: [Scenario; 8] = [
    Scenario {
        name: "episode-1",
        title: "Straight landing",
        surface: &[[0, 100], [1000, 500], [1500, 100], [3000, 100], [5000, 1500], [6999, 1000]],
        state: State { x: 2500, y: 2500, h_speed: 0, v_speed: 0, fuel: 500, rotate: 0, power: 0 },
    },
    Scenario {
        name: "episode-2-1",
        title: "Easy on the right",
        surface: &[[0, 100], [1000, 500], [1500, 1500], [3000, 1000], [4000, 150], [5500, 150], [6999, 800]],
        state: State { x: 2500, y: 2700, h_speed: 0, v_speed: 0, fuel: 550, rotate: 0, power: 0 },
    },
    Scenario {
        name: "episode-2-2",
        title: "Initial speed, correct side",
        surface: &[
            [0, 100], [1000, 500], [1500, 100], [3000, 100], [3500, 500], [3700, 200], [5000, 1500],
            [5800, 300], [6000, 1000], [6999, 2000],
        ],
        state: State { x: 6500, y: 2800, h_speed: -100, v_speed: 0, fuel: 600, rotate: 90, power: 0 },
    },
    Scenario {
        name: "episode-2-3",
        title: "Initial speed, wrong side",
        surface: &[[0, 100], [1000, 500], [1500, 1500], [3000, 1000], [4000, 150], [5500, 150], [6999, 800]],
        state: State { x: 6500, y: 2800, h_speed: -90, v_speed: 0, fuel: 750, rotate: 90, power: 0 },
    },
    Scenario {
        name: "episode-2-4",
        title: "Deep canyon",
        surface: &[
            [0, 1000], [300, 1500], [350, 1400], [500, 2000], [800, 1800], [1000, 2500], [1200, 2100],
            [1500, 2400], [2000, 1000], [2200, 500], [2500, 100], [2900, 800], [3000, 500], [3200, 1000],
            [3500, 2000], [3800, 800], [4000, 200], [5000, 200], [5500, 1500], [6999, 2800],
        ],
        state: State { x: 500, y: 2700, h_speed: 100, v_speed: 0, fuel: 800, rotate: -90, power: 0 },
    },
    Scenario {
        name: "episode-2-5",
        title: "High ground",
        surface: &[
            [0, 1000], [300, 1500], [350, 1400], [500, 2100], [1500, 2100], [2000, 200], [2500, 500],
            [2900, 300], [3000, 200], [3200, 1000], [3500, 500], [3800, 800], [4000, 200], [4200, 800],
            [4800, 600], [5000, 1200], [5500, 900], [6000, 500], [6500, 300], [6999, 500],
        ],
        state: State { x: 6500, y: 2700, h_speed: -50, v_speed: 0, fuel: 1000, rotate: 90, power: 0 },
    },
    Scenario {
        name: "episode-3-1",
        title: "Cave, correct side",
        surface: &[
            [0, 450], [300, 750], [1000, 450], [1500, 650], [1800, 850], [2000, 1950], [2200, 1850],
            [2400, 2000], [3100, 1800], [3150, 1550], [2500, 1600], [2200, 1550], [2100, 750], [2200, 150],
            [3200, 150], [3500, 450], [4000, 950], [4500, 1450], [5000, 1550], [5500, 1500], [6000, 950],
            [6999, 1750],
        ],
        state: State { x: 6500, y: 2600, h_speed: -20, v_speed: 0, fuel: 1000, rotate: 45, power: 0 },
    },
    Scenario {
        name: "episode-3-2",
        title: "Cave, wrong side",
        surface: &[
            [0, 1800], [300, 1200], [1000, 1550], [2000, 1200], [2500, 1650], [3700, 220], [4700, 220],
            [4750, 1000], [4700, 1650], [4000, 1700], [3700, 1600], [3750, 1900], [4000, 2100], [4900, 2050],
            [5100, 1000], [5500, 500], [6200, 800], [6999, 600],
        ],
        state: State { x: 6500, y: 2000, h_speed: 0, v_speed: 0, fuel: 1200, rotate: 0, power: 0 },
    },
];
