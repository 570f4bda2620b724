//! How one flight went.

use std::iter::once;

use serde::Serialize;

use crate::solver::lander::{
    Craft, CrashReason, Exact, Flight, Frame, MAX_LANDING_H_SPEED, MAX_LANDING_V_SPEED, State,
    Status, ZONE_WIDTH,
};

#[derive(Serialize)]
pub(super) struct Verdict {
    pub scenario: String,
    pub status: &'static str,
    pub reasons: Vec<CrashReason>,
    pub turns: u32,
    pub fuel: i32,
    pub frames: Vec<Frame>,
    pub error: Option<String>,
    /// The last lines that a bot wrote there before it failed.
    pub stderr: Vec<String>,
    /// What `POST /lander/sessions` or `--input` needs to fly it again.
    pub setup: FullSetup,
    /// How it ended.
    pub state: State,
    /// The longest that a turn after the first took.
    pub slowest_ms: f64,
    pub warnings: Vec<String>,
    /// Whether it ended because a turn after the first took too long.
    #[serde(skip)]
    pub was_slow: bool,
    /// How many metres from the nearest pad it ended. `None` if the map has no pad.
    #[serde(skip)]
    pad_distance: Option<f64>,
}

#[derive(Serialize)]
pub(super) struct FullSetup {
    surface: Vec<[i32; 2]>,
    pub state: State,
    /// Only for a start between whole numbers.
    #[serde(skip_serializing_if = "Option::is_none")]
    exact: Option<Exact>,
}

impl Verdict {
    /// For a flight that is about to begin.
    pub fn pending(scenario: String, flight: &Flight) -> Self {
        let state = flight.state();
        let exact = Some(flight.craft.exact).filter(|&exact| exact != Craft::at(state).exact);
        Self {
            scenario,
            status: flight.status().into(),
            reasons: Vec::new(),
            turns: 0,
            fuel: state.fuel,
            frames: Vec::new(),
            error: None,
            stderr: Vec::new(),
            setup: FullSetup {
                surface: flight.surface(),
                state,
                exact,
            },
            state,
            slowest_ms: 0.0,
            warnings: Vec::new(),
            was_slow: false,
            pad_distance: None,
        }
    }

    /// `failure` is what went wrong with the bot, if anything did.
    pub fn close(&mut self, flight: &Flight, failure: Option<String>) {
        self.status = if failure.is_some() {
            "bot_error"
        } else {
            flight.status().into()
        };
        self.error = failure.map(|cause| format!("turn {}: {cause}", flight.turn + 1));
        self.reasons = flight.reasons();
        self.turns = flight.turn;
        self.state = flight.state();
        self.fuel = self.state.fuel;
        self.pad_distance = flight.surface.distance_to_pad(self.state.x, self.state.y);
    }

    pub fn has_landed(&self) -> bool {
        self.status == <&str>::from(Status::Landed)
    }

    /// Where it failed, and by how much. Empty for a landing.
    pub fn explanation(&self) -> String {
        let State {
            x,
            y,
            h_speed,
            v_speed,
            rotate,
            ..
        } = self.state;
        let explain = |reason: &CrashReason| match reason {
            CrashReason::NotFlat => match self.pad_distance {
                Some(metres) => format!("not_flat ({metres:.0} m from the nearest pad)"),
                None => "not_flat (the map has no pad)".to_owned(),
            },
            CrashReason::Tilted => format!("rotate {rotate} (must be 0)"),
            CrashReason::TooFastVertically => {
                format!("v_speed {v_speed} (limit {MAX_LANDING_V_SPEED})")
            }
            CrashReason::TooFastHorizontally => {
                format!("h_speed {h_speed} (limit {MAX_LANDING_H_SPEED})")
            }
        };
        let edge = match (x, y) {
            (..0, _) => "left",
            (ZONE_WIDTH.., _) => "right",
            (_, ..0) => "bottom",
            _ => "top",
        };
        let what = match &self.error {
            Some(error) => return error.clone(),
            None if self.has_landed() => return String::new(),
            None if self.reasons.is_empty() => format!("left by the {edge} edge"),
            None => self
                .reasons
                .iter()
                .map(explain)
                .collect::<Vec<_>>()
                .join(", "),
        };
        let mut fuel_by_turn =
            once(self.setup.state.fuel).chain(self.frames.iter().map(|frame| frame.state.fuel));
        let ran_dry = fuel_by_turn
            .position(|fuel| fuel == 0)
            .map(|turn| format!("out of fuel at turn {turn}; "));
        format!("{}{what} at ({x}, {y})", ran_dry.unwrap_or_default())
    }
}
