//! Flies a simple bot over generated hills. Where it crashes, the planner shows a landing.
//!
//! Run it with `cargo run --no-default-features --example lander_bot`.

use wayfare::{Cancel, Command, Effort, Error, Flight, Landscape, State, Status};

fn main() -> Result<(), Error> {
    for number in 0..3 {
        let start = Flight::generated(Landscape::Hills, number)?;

        let mut flight = start.clone();
        while flight.status() == Status::Flying {
            flight.step(bot(flight.state()));
        }
        println!("hills-{number}: the bot {}", outcome(&flight));

        if flight.status() != Status::Landed {
            let mut flight = start;
            for command in flight.plan(Effort::Quick, 0, &Cancel::default())? {
                flight.step(command);
            }
            println!("hills-{number}: the planner {}", outcome(&flight));
        }
    }
    Ok(())
}

/// Stays upright, and brakes when it falls fast. It does not look for the pad.
fn bot(state: State) -> Command {
    let power = if state.v_speed < -30 { 4 } else { 3 };
    Command::new(0, power).expect("the power is from 0 to 4")
}

fn outcome(flight: &Flight) -> String {
    let (turn, fuel) = (flight.turn(), flight.state().fuel);
    match flight.status() {
        Status::Landed => format!("landed on turn {turn}, with {fuel} litres left"),
        Status::Crashed => format!("crashed on turn {turn}: {:?}", flight.reasons()),
        _ => format!("left the zone on turn {turn}"),
    }
}
