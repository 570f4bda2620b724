use proptest::prelude::*;

use super::CrashReason::*;
use super::*;
use crate::solver::Effort;
use crate::solver::testing::seeded;
use crate::solver::{Cancel, ErrorKind};

const FLAT: &str = "2\n0 100\n6999 100\n";
/// A cave that opens to the right, with a level ceiling at 1000 and a level roof at 1200.
const CAVE: &str = "6\n0 1200\n3000 1200\n3000 1000\n1000 1000\n1000 100\n6999 100\n";

fn after_one_turn(surface: &str, state: &str, rotate: i32, power: i32) -> Flight {
    let mut flight = Flight::parse(&format!("{surface}{state}")).unwrap();
    flight.step(Command::new(rotate, power).unwrap());
    flight
}

fn planned(mut flight: Flight, seed: u64) -> (Flight, Vec<Frame>) {
    let commands = flight
        .plan(Effort::Quick, seed, &Cancel::default())
        .unwrap();
    let frames = flight.fly(&commands);
    assert_eq!(frames.len(), commands.len());
    (flight, frames)
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn rounding_equals_the_standard_librarys(halves in -20_000..20_000, anywhere in -1e4..1e4f64) {
        let half = f64::from(halves) / 2.0;
        for value in [half, half.next_down(), half.next_up(), anywhere, 0.5f64.next_down()] {
            prop_assert_eq!(physics::round(value), value.round() as i32);
        }
    }
}

#[test]
fn the_sine_of_30_degrees_is_just_under_a_half() {
    let flight = after_one_turn(FLAT, "3000 2000 0 0 100 30 0", 30, 1);
    assert_eq!(
        (flight.craft.exact.h_speed, flight.state().h_speed),
        (-0.49999999999999994, 0)
    );
}

#[test]
fn the_last_litre_gives_a_whole_push_and_then_there_is_none() {
    let mut flight = after_one_turn(FLAT, "3000 2000 0 0 1 0 4", 0, 4);
    assert_eq!(
        (
            flight.state().fuel,
            flight.state().power,
            flight.craft.exact.v_speed
        ),
        (0, 4, 4.0 - 3.711)
    );
    flight.step(Command::clamped(0, 4));
    assert_eq!(flight.state().power, 0);
}

#[test]
fn ending_a_turn_on_the_ground_is_not_contact_but_starting_there_is() {
    let mut flight = after_one_turn(FLAT, "3000 112 0 -10 100 0 0", 0, 0);
    assert_eq!((flight.state().y, flight.status()), (100, Status::Flying));
    flight.step(Command::default());
    assert_eq!((flight.state().y, flight.status()), (100, Status::Landed));
}

#[test]
fn a_crash_lists_every_reason() {
    for (surface, state, rotate, power, reasons) in [
        (FLAT, "3000 110 20 -37 100 0 0", 0, 1, vec![]),
        (
            FLAT,
            "3000 110 21 -36 100 0 0",
            0,
            0,
            vec![TooFastHorizontally],
        ),
        (
            FLAT,
            "3000 110 0 -37 100 0 0",
            0,
            0,
            vec![TooFastVertically],
        ),
        (
            FLAT,
            "3000 110 -30 -50 100 0 0",
            1,
            0,
            vec![Tilted, TooFastVertically, TooFastHorizontally],
        ),
        (CAVE, "2000 995 0 10 100 0 4", 0, 4, vec![NotFlat]),
        (CAVE, "2000 1205 0 -10 100 0 0", 0, 0, vec![]),
        // The move passes exactly through the corner of the cave's wall and floor.
        (CAVE, "1005 105 -10 -10 100 0 4", 0, 4, vec![]),
    ] {
        let flight = after_one_turn(surface, state, rotate, power);
        assert_eq!(
            (flight.is_over(), flight.reasons()),
            (true, reasons),
            "{state}"
        );
    }
}

#[test]
fn leaving_the_zone_on_any_side_is_lost() {
    for state in [
        "0 2000 -1 0 0 0 0",
        "6999 2000 1 0 0 0 0",
        "10 2999 0 3 0 0 0",
        "10 1 0 0 0 0 0",
    ] {
        assert_eq!(
            after_one_turn("2\n100 100\n900 100\n", state, 0, 0).status(),
            Status::Lost,
            "{state}"
        );
    }
}

#[test]
fn a_start_must_be_in_the_sky_or_on_the_ground() {
    for (place, allowed) in [
        ("2000 500", true),
        ("2000 1100", false),
        ("500 500", false),
        ("3000 1100", true),
        ("3000 500", true),
        ("1000 50", false),
        ("6999 50", false),
        ("0 50", false),
        ("6999 100", true),
        ("7000 500", false),
    ] {
        assert_eq!(
            Flight::parse(&format!("{CAVE}{place} 0 0 100 0 0")).is_ok(),
            allowed,
            "{place}"
        );
    }
}

#[test]
fn the_opening_input_reads_back_as_written() {
    for scenario in &SCENARIOS {
        let flight = Flight::scenario(scenario.name).unwrap();
        let saved_on_windows = format!("\u{feff}{}\r\n", flight.to_string().replace('\n', " \r\n"));
        assert_eq!(Flight::parse(&saved_on_windows), Ok(flight));
    }
}

#[test]
fn the_planner_lands_every_scenario_within_its_fuel() {
    let mut episode_2 = 0;
    for scenario in &SCENARIOS {
        let (flight, frames) = planned(Flight::scenario(scenario.name).unwrap(), 0);
        assert_eq!(flight.status(), Status::Landed, "{}", scenario.name);
        assert_eq!(
            frames.iter().map(|frame| frame.state.power).sum::<i32>(),
            scenario.state.fuel - flight.state().fuel
        );
        episode_2 += if scenario.name.starts_with("episode-2") {
            flight.state().fuel
        } else {
            0
        };
    }
    assert!(episode_2 >= 2400, "{episode_2}");
}

#[test]
fn a_plan_depends_only_on_its_seed() {
    let frames = |seed| planned(Flight::scenario("episode-2-1").unwrap(), seed).1;
    assert_eq!(frames(7), frames(7));
    assert_ne!(frames(7), frames(8));
}

#[test]
fn a_hopeless_start_ends_truthfully_and_never_overdraws_the_tank() {
    for (state, fuel) in [
        ("3000 2900 0 0 0 0 0", 0),
        ("3000 2900 0 0 61 0 0", 61),
        ("3000 400 0 -200 900 0 0", 900),
    ] {
        let (flight, frames) = planned(Flight::parse(&format!("{FLAT}{state}")).unwrap(), 0);
        assert_eq!(flight.status(), Status::Crashed, "{state}");
        assert_eq!(
            frames.iter().map(|frame| frame.state.power).sum::<i32>(),
            fuel - flight.state().fuel
        );
    }
}

#[test]
fn planning_stops_when_cancelled() {
    let cancel = Cancel::default();
    cancel.cancel();
    let error = Flight::scenario("episode-1")
        .unwrap()
        .plan(Effort::Thorough, 0, &cancel)
        .unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Cancelled);
}
