//! The ways from a request to its flight: from a set-up, or from a stored session.

use uuid::Uuid;

use crate::api::problem::Result;
use crate::api::request::Job;
use crate::api::work::{Estimate, estimate};
use crate::input::request::{Fields, SetupRequest};
use crate::sessions::{Session, parse_id};
use crate::solver::lander::Flight;
use crate::solver::{Error, Work};

pub(super) async fn new_flight(setup: SetupRequest, job: &mut Job) -> Result<Flight> {
    let work = estimate::flight(setup.most_points(), 0);
    job.run_once(Estimate::About(work), |_, _| Ok(setup.into_flight()?))
        .await
}

/// The option that stands in for a set-up.
pub(super) fn session_id(fields: &mut impl Fields, has_setup: bool) -> Option<String> {
    let id = fields.in_body("session_id", "Starts from where this session is now, and leaves it there. Get one from `POST /lander/sessions`.");
    if id.is_some() && has_setup {
        fields.refuse(Error::request(
            "session_id",
            "Give either a `session_id` or a set-up, not both.",
        ));
    }
    id
}

/// That of a session which is still flying.
pub(super) async fn current_flight(id: &str, job: &mut Job) -> Result<Flight> {
    let session = load_session(parse_id(id)?, job).await?;
    session.check_flying()?;
    Ok(session.flight)
}

pub(super) async fn load_session(id: Uuid, job: &mut Job) -> Result<Session> {
    job.in_store(move |app, _| Ok(app.sessions.read(id)?)).await
}

/// A copy of a session as it stood at `turn`.
pub(super) async fn copy_at(session: Session, turn: u32, job: &mut Job) -> Result<Session> {
    job.run_once(Estimate::About(replay_work(&session)), move |_, _| {
        Ok(session.copy_at(turn)?)
    })
    .await
}

/// Flying a session again from its start.
pub(super) fn replay_work(session: &Session) -> Work {
    let flight = &session.flight;
    estimate::flight(flight.surface.points().len(), flight.turn as usize)
}
