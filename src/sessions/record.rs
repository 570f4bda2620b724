//! The stored form of a session: one byte of format version, then that format's fields in postcard
//! encoding.
//!
//! Postcard knows fields only by their order. Never edit a format's types: add a format, and keep
//! reading the old one.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::error::SessionError;
use super::session::Session;
use crate::solver::lander::{Command, Craft, Ending, Exact, Flight, Point, Surface};

const FORMAT: u8 = 1;

#[derive(Serialize, Deserialize)]
struct RecordV1 {
    surface: Vec<[i32; 2]>,
    start: CraftV1,
    commands: Vec<(i8, u8)>,
    now: CraftV1,
    ending: Option<EndingV1>,
    plan: Vec<(i8, u8)>,
    latest_step: Option<[u8; 32]>,
    expires_at_ms: i64,
}

/// `x`, `y`, `h_speed` and `v_speed`, then `fuel`, `rotate` and `power`.
#[derive(Serialize, Deserialize)]
struct CraftV1([f64; 4], u16, i8, u8);

#[derive(Serialize, Deserialize)]
enum EndingV1 {
    Touched { at: [i32; 2], on_pad: bool },
    LeftZone,
}

pub(super) fn encode(session: &Session) -> Vec<u8> {
    let craft = |craft: Craft| {
        let Exact {
            x,
            y,
            h_speed,
            v_speed,
        } = craft.exact;
        CraftV1(
            [x, y, h_speed, v_speed],
            craft.fuel as u16,
            craft.rotate as i8,
            craft.power as u8,
        )
    };
    let pair = |command: &Command| (command.rotate, command.power);
    let record = RecordV1 {
        surface: session.flight.surface(),
        start: craft(session.start),
        commands: session.commands.iter().map(pair).collect(),
        now: craft(session.flight.craft),
        ending: session.flight.ending.map(|ending| match ending {
            Ending::Touched { at, on_pad } => EndingV1::Touched {
                at: [at.x, at.y],
                on_pad,
            },
            Ending::LeftZone => EndingV1::LeftZone,
        }),
        plan: session.plan.iter().map(pair).collect(),
        latest_step: session.latest_step,
        expires_at_ms: session.expires_at.as_millisecond(),
    };
    postcard::to_extend(&record, vec![FORMAT]).expect("plain numbers always encode")
}

pub(super) fn decode(bytes: &[u8]) -> Result<Session, SessionError> {
    match bytes {
        [FORMAT, fields @ ..] => postcard::from_bytes(fields)
            .ok()
            .and_then(from_v1)
            .ok_or(SessionError::Damaged),
        &[found, ..] if found > FORMAT => Err(SessionError::NewerFormat {
            found,
            known: FORMAT,
        }),
        _ => Err(SessionError::Damaged),
    }
}

fn from_v1(record: RecordV1) -> Option<Session> {
    let command = |(rotate, power): (i8, u8)| Command::new(rotate.into(), power.into());
    let craft = |CraftV1([x, y, h_speed, v_speed], fuel, rotate, power)| {
        let engine = command((rotate, power))?;
        let exact = Exact {
            x,
            y,
            h_speed,
            v_speed,
        };
        Some(Craft {
            exact,
            fuel: fuel.into(),
            rotate: engine.rotate(),
            power: engine.power(),
        })
    };
    let flight = Flight {
        surface: Surface::new(record.surface.into_iter().map(Point::from).collect()).ok()?,
        craft: craft(record.now)?,
        turn: record.commands.len().try_into().ok()?,
        ending: record.ending.map(|ending| match ending {
            EndingV1::Touched { at, on_pad } => Ending::Touched {
                at: at.into(),
                on_pad,
            },
            EndingV1::LeftZone => Ending::LeftZone,
        }),
    };
    Some(Session {
        start: craft(record.start)?,
        commands: record
            .commands
            .into_iter()
            .map(command)
            .collect::<Option<_>>()?,
        flight,
        plan: record
            .plan
            .into_iter()
            .map(command)
            .collect::<Option<_>>()?,
        latest_step: record.latest_step,
        expires_at: Timestamp::from_millisecond(record.expires_at_ms).ok()?,
    })
}
