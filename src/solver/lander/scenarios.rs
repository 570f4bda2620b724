//! The game's eight official maps.

use serde::Serialize;

use super::physics::State;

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
