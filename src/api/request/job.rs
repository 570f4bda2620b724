//! The stages of a request, each run once and in the lane that its work calls for.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use axum::extract::FromRequest;
use axum::http::Uri;
use axum::response::Response;
use bytes::Bytes;
use serde::Serialize;

use super::gzip::Inflation;
use super::upload::{BodyReceived, Upload, is_gzipped};
use crate::api::app::App;
use crate::api::problem::{Code, Problem, Result};
use crate::api::reply::{Format, Reply};
use crate::api::work::{CancelOnDrop, Lane, MIB, Share, Ticket, Work};
use crate::input::grid::ReadOptions;
use crate::input::request::{self, Defaults, Request};
use crate::solver::Cancel;

/// About as many cells as a search settles in the time that the quick lane allows.
const QUICK_EFFORT: usize = 80_000;

/// A request whose body has been received. Dropping it, as a timeout or a hang-up does, cancels
/// its work.
pub(in crate::api) struct Job {
    pub app: App,
    uri: Uri,
    query_defaults: Defaults,
    body: Bytes,
    /// Pays for the body, and then for what was read from it.
    share: Share,
    cancel: CancelOnDrop,
    received_at: Instant,
    latest_lane: Option<Lane>,
    /// The work of drawing or echoing, beside that of solving.
    reply_work: Work,
    /// Whether its grid costs nothing to load, so that the size of it says little about its work.
    pub is_on_stored_map: bool,
    /// The time of its stages so far, without their queueing.
    spent: Duration,
}

impl FromRequest<App> for Job {
    type Rejection = Problem;

    async fn from_request(request: axum::extract::Request, app: &App) -> Result<Self> {
        let (head, body) = request.into_parts();
        let is_gzipped = is_gzipped(&head.headers)?;
        let upload = Upload::receive(body, app).await?;
        if let Some(body_received) = head.extensions.get::<BodyReceived>() {
            body_received.set();
        }
        let mut job = Self {
            app: app.clone(),
            uri: head.uri,
            query_defaults: Format::accepted_by(&head.headers),
            body: upload.bytes.into(),
            share: upload.share,
            cancel: CancelOnDrop::default(),
            received_at: Instant::now(),
            latest_lane: None,
            is_on_stored_map: false,
            reply_work: Work::NONE,
            spent: Duration::ZERO,
        };
        if is_gzipped {
            job.inflate().await?;
        }
        Ok(job)
    }
}

impl Job {
    pub async fn parse<R: Request>(&mut self) -> Result<R> {
        let body = std::mem::take(&mut self.body);
        let uri = self.uri.clone();
        let defaults = self.query_defaults;
        let work = match Work::json(body.len()) {
            as_json if R::HAS_GRID && as_json > Work::QUICK => Work::tiles(body.len()),
            as_json => as_json,
        };
        self.prepare(work, move |_| {
            let query = uri.query().unwrap_or_default();
            Ok(request::parse_with_defaults(&body, query, defaults)?)
        })
        .await
    }

    /// The limits within which this request's grid is read.
    pub fn read_limits(&self) -> ReadOptions {
        ReadOptions {
            limit: self.app.cell_limit,
            cancel: self.cancel.clone(),
            ..ReadOptions::default()
        }
    }

    pub fn add_reply_work(&mut self, work: Work) {
        self.reply_work = self.reply_work + work;
    }

    /// A stage before solving. It stays on this thread if handing it over would take longer.
    pub async fn prepare<T: Send + 'static>(
        &mut self,
        work: Work,
        stage: impl FnOnce(&Cancel) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        if work > Work::TRIVIAL {
            return self.run(work.lane(), work, stage).await;
        }
        let began = Instant::now();
        let outcome = stage(&self.cancel);
        self.spent += began.elapsed();
        outcome
    }

    /// A stage that waits on the store.
    pub async fn in_store<T: Send + 'static>(
        &mut self,
        stage: impl FnOnce(&App, &Cancel) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let app = self.app.clone();
        let watched = move |cancel: &Cancel| {
            let outcome = stage(&app, cancel);
            if outcome
                .as_ref()
                .is_err_and(|problem| problem.code == Code::STORE_UNAVAILABLE)
            {
                app.store_health.note_failure();
            }
            outcome
        };
        self.run(Lane::Store, Work::NONE, watched).await
    }

    /// Solves, and encodes the reply on the same thread.
    pub async fn solve<T: Serialize>(
        &mut self,
        work: Work,
        stage: impl FnOnce(&Cancel) -> Result<Reply<T>> + Send + 'static,
    ) -> Result<Response> {
        let (response, ()) = self
            .solve_and_keep(work, |cancel| Ok((stage(cancel)?, ())))
            .await?;
        Ok(response)
    }

    /// As `solve`, for a search that may need far less than `most_work`.
    ///
    /// On a stored map it starts in the quick lane with limited effort. Only if it outgrows that
    /// is it called again, in the heavy one.
    pub async fn search<T: Serialize>(
        &mut self,
        most_work: Work,
        stage: impl FnMut(&Cancel) -> Result<Reply<T>> + Send + 'static,
    ) -> Result<Response> {
        if !self.is_on_stored_map || most_work <= Work::QUICK || self.reply_work > Work::NONE {
            return self.solve(most_work, stage).await;
        }
        let stage = Arc::new(Mutex::new(stage));
        let attempt = move |cancel: &Cancel| stage.lock().map_err(|_| Problem::bug())?(cancel);
        let first_attempt = attempt.clone();
        let limited = self.cancel.limited_to(QUICK_EFFORT);
        let meter = limited.clone();
        match self
            .solve(Work::BRIEF, move |_| first_attempt(&limited))
            .await
        {
            Err(_) if meter.is_spent() => self.solve(most_work, attempt).await,
            outcome => outcome,
        }
    }

    /// As `solve`, for a stage that also makes something to store.
    pub async fn solve_and_keep<T: Serialize, K: Send + 'static>(
        &mut self,
        work: Work,
        stage: impl FnOnce(&Cancel) -> Result<(Reply<T>, K)> + Send + 'static,
    ) -> Result<(Response, K)> {
        let budget = self.app.budget.clone();
        let earlier = self.spent;
        let work = if work == Work::SEARCH {
            work
        } else {
            work + self.reply_work
        };
        self.run(work.lane(), work, move |cancel| {
            let began = Instant::now();
            let (reply, kept) = stage(cancel)?;
            Ok((reply.encode(earlier + began.elapsed(), &budget)?, kept))
        })
        .await
    }

    /// Encodes a reply that is known to be small.
    pub fn reply<T: Serialize>(&self, reply: Reply<T>) -> Result<Response> {
        reply.encode(self.spent, &self.app.budget)
    }

    async fn run<T: Send + 'static>(
        &mut self,
        lane: Lane,
        work: Work,
        stage: impl FnOnce(&Cancel) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let ticket = Ticket {
            lane,
            rank: self.received_at + work.courtesy(),
            is_admitted: self.latest_lane == Some(lane),
        };
        self.latest_lane = Some(lane);
        let cancel = self.cancel.clone();
        let timed = move || {
            let began = Instant::now();
            let outcome = stage(&cancel);
            (outcome, began.elapsed())
        };
        let (outcome, spent) = self.app.pool.run(ticket, timed).await?;
        self.spent += spent;
        outcome
    }

    async fn inflate(&mut self) -> Result<()> {
        const QUICK_OUTPUT: usize = 4 * MIB;
        let compressed = std::mem::take(&mut self.body);
        let work = Work::json(compressed.len());
        let fresh = Inflation::new(compressed, Upload::empty(&self.app), self.cancel.clone());
        let mut inflation = self
            .run(work.lane(), work, |_| fresh.advance(QUICK_OUTPUT))
            .await?;
        if !inflation.is_done {
            inflation = self
                .prepare(Work::UNKNOWN, |_| inflation.advance(usize::MAX))
                .await?;
        }
        self.body = inflation.output.bytes.into();
        self.share = inflation.output.share;
        Ok(())
    }
}
