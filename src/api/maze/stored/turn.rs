//! Taking turns with the writers on other replicas, so that none starves.
//!
//! A change is first tried without a turn. If another gets ahead of it, it claims the map's turn, which the one that
//! has waited longest gets. Until it is stored or refused, the store then takes no other change. A turn is a lease
//! that its writer keeps renewing, so a dead writer's ends by itself.

use std::sync::Arc;
use std::time::Duration;

use tokio::time::sleep;

use crate::api::app::App;
use crate::api::problem::Result;
use crate::api::work::{Lane, Ticket};
use crate::store::TurnTicket;

const LEASE_MS: i64 = 2000;
const RENEWAL_INTERVAL: Duration = Duration::from_millis(500);
/// A writer that waits asks again after these pauses, each half as long again as the last.
const FIRST_PAUSE: Duration = Duration::from_millis(1);
const LONGEST_PAUSE: Duration = Duration::from_millis(50);

/// Dropping it ends the turn.
pub(in crate::api::maze) struct Turn {
    claim: Claim,
    may_be_held: bool,
}

#[derive(Clone)]
struct Claim {
    app: App,
    name: Arc<str>,
    ticket: TurnTicket,
}

impl Claim {
    async fn send(&self, lease_ms: i64) -> Result<bool> {
        let Self { app, name, ticket } = self.clone();
        let claim = move || app.store.claim_turn(&name, &ticket, lease_ms);
        let is_granted = self.app.pool.run(Ticket::new(Lane::Store), claim).await?;
        Ok(is_granted?)
    }
}

impl Turn {
    /// For a writer that has first met the map at `version`. It claims nothing yet.
    pub fn new(app: &App, name: &Arc<str>, version: u64) -> Self {
        let claim = Claim {
            app: app.clone(),
            name: name.clone(),
            ticket: TurnTicket::since(version),
        };
        Self {
            claim,
            may_be_held: false,
        }
    }

    pub fn ticket(&self) -> TurnTicket {
        self.claim.ticket.clone()
    }

    /// Returns once it is this writer's turn.
    pub async fn wait(&mut self) -> Result<()> {
        self.may_be_held = true;
        let mut pause = FIRST_PAUSE;
        while !self.claim.send(LEASE_MS).await? {
            sleep(pause).await;
            pause = LONGEST_PAUSE.min(pause * 3 / 2);
        }
        Ok(())
    }

    /// Runs `work`, and meanwhile renews any lease.
    pub async fn keep_during<T>(&self, work: impl Future<Output = T>) -> T {
        let renewing = async {
            loop {
                sleep(RENEWAL_INTERVAL).await;
                // If this fails, the writer at worst has to wait again.
                _ = self.claim.send(LEASE_MS).await;
            }
        };
        tokio::select! {
            outcome = work => outcome,
            never = renewing, if self.may_be_held => never,
        }
    }
}

impl Drop for Turn {
    fn drop(&mut self) {
        if self.may_be_held {
            let claim = self.claim.clone();
            tokio::spawn(async move { _ = claim.send(0).await });
        }
    }
}
