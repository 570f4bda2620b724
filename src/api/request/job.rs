//! One request, and the means to run its stages.
//!
//! A handler calls `parse`, loads its world, and then calls `solve`. Each of those is a `Task`, which
//! `Job` runs wherever `admission` says.

use std::marker::PhantomData;
use std::ops::ControlFlow::{Break, Continue};
use std::time::{Duration, Instant};

use axum::extract::FromRequest;
use axum::response::Response;
use bytes::Bytes;
use serde::Serialize;
use smallvec::SmallVec;

use super::gzip::Decompression;
use super::upload::{BodyReceived, Upload, is_form, is_gzipped};
use crate::api::app::App;
use crate::api::problem::{Code, Problem, Result};
use crate::api::reply::{Format, Reply};
use crate::api::work::admission::{Level, lane_for, queue_delay};
use crate::api::work::{CancelOnDrop, Estimate, Lane, Permit, Task, Ticket, estimate};
use crate::input::request::{self, Defaults, Request};
use crate::solver::{Cancel, Work, WorkLimit};

/// A request whose body has been received. Dropping it, as a timeout or a hang-up does, cancels
/// its work.
pub(in crate::api) struct Job {
    pub app: App,
    /// A copy, since holding on to any of the head would make hyper allocate a new read buffer.
    query: String,
    query_defaults: Defaults,
    /// Whether the body came as a form, as `curl -d` sends a file after removing its line ends.
    pub(super) is_form: bool,
    body: Bytes,
    /// They pay for the body, and for what was read from it.
    permits: SmallVec<[Permit; 3]>,
    cancel: CancelOnDrop,
    received_at: Instant,
    latest_lane: Option<Lane>,
    /// The time of its stages so far, without their queueing.
    spent: Duration,
}

impl FromRequest<App> for Job {
    type Rejection = Problem;

    async fn from_request(request: axum::extract::Request, app: &App) -> Result<Self> {
        let (head, body) = request.into_parts();
        let is_gzipped = is_gzipped(&head.headers)?;
        let app = app.for_new_request();
        let mut upload = Upload::receive(body, &app).await?;
        if let Some(body_received) = head.extensions.get::<BodyReceived>() {
            body_received.set();
        }
        let mut job = Self {
            app,
            query: head.uri.query().unwrap_or_default().to_owned(),
            query_defaults: Format::accepted_by(&head.headers),
            is_form: !upload.bytes.starts_with(b"{") && is_form(&head.headers),
            body: Bytes::new(),
            permits: SmallVec::new(),
            cancel: CancelOnDrop::default(),
            received_at: Instant::now(),
            latest_lane: None,
            spent: Duration::ZERO,
        };
        if is_gzipped {
            upload = job
                .run(Decompression::new(upload, job.cancel.clone()))
                .await?;
        }
        job.body = upload.bytes.into();
        job.hold(upload.permit);
        Ok(job)
    }
}

impl Job {
    pub async fn parse<R: Request>(&mut self) -> Result<R> {
        let task = Parse {
            body: std::mem::take(&mut self.body),
            query: std::mem::take(&mut self.query),
            defaults: self.query_defaults,
            request: PhantomData,
        };
        self.run(task).await
    }

    /// It is empty once it has been parsed.
    pub(super) fn body(&self) -> Bytes {
        self.body.clone()
    }

    /// Runs a stage that comes before solving.
    pub async fn run<T: Send + 'static>(&mut self, task: impl Task<Output = T>) -> Result<T> {
        let level = Level::first_for(task.estimate());
        self.run_from(level, task, |output, _| Ok(output)).await
    }

    /// As `run`, for a stage whose estimate is sure, and so needs no work limit.
    pub async fn run_once<T: Send + 'static>(
        &mut self,
        estimate: Estimate,
        stage: impl FnOnce(&App, &Cancel) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let app = self.app.clone();
        self.run_at(Level::first_for(estimate), estimate, move |cancel| {
            stage(&app, cancel)
        })
        .await?
    }

    /// Runs a stage that waits on the store.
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
        let estimate = Estimate::About(Work::NONE);
        self.run_at(Level::Lane(Lane::Store), estimate, watched)
            .await?
    }

    /// Solves, and encodes the reply on the same thread.
    pub async fn solve<A: Serialize>(
        &mut self,
        task: impl Task<Output = Reply<A>>,
    ) -> Result<Response> {
        let level = Level::Lane(lane_for(task.estimate()));
        let budget = self.app.budget.clone();
        self.run_from(level, task, move |reply, spent| {
            reply.encode(spent, &budget)
        })
        .await
    }

    /// As `solve`, for a task that also makes something to store.
    pub async fn solve_and_keep<A: Serialize, K: Send + 'static>(
        &mut self,
        task: impl Task<Output = (Reply<A>, K)>,
    ) -> Result<(Response, K)> {
        let level = Level::Lane(lane_for(task.estimate()));
        let budget = self.app.budget.clone();
        self.run_from(level, task, move |(reply, kept), spent| {
            Ok((reply.encode(spent, &budget)?, kept))
        })
        .await
    }

    /// Encodes a reply that is known to be small.
    pub fn reply<T: Serialize>(&self, reply: Reply<T>) -> Result<Response> {
        reply.encode(self.spent, &self.app.budget)
    }

    /// Encodes one that may not be.
    pub async fn large_reply<T: Serialize + Send + 'static>(
        &mut self,
        estimate: Estimate,
        reply: Reply<T>,
    ) -> Result<Response> {
        let spent = self.spent;
        self.run_once(estimate, move |app, _| reply.encode(spent, &app.budget))
            .await
    }

    /// Keeps memory counted until the request ends.
    pub fn hold(&mut self, permit: Permit) {
        self.permits.push(permit);
    }

    /// Tries `task` at each level from `level` on, until it does not run out of work. `finish` gets
    /// its output on the same thread, with the time that the request has taken so far.
    async fn run_from<T: Task, F: Send + 'static>(
        &mut self,
        mut level: Level,
        mut task: T,
        mut finish: impl Fn(T::Output, Duration) -> Result<F> + Send + 'static,
    ) -> Result<F> {
        let mut estimate = task.estimate();
        loop {
            let earlier = self.spent;
            let attempt = move |cancel: &Cancel| {
                let began = Instant::now();
                match task.run(&WorkLimit::new(level.work_limit(), cancel)) {
                    Err(problem) if problem.is_out_of_work() => Continue((task, finish)),
                    Err(problem) => Break(Err(problem)),
                    Ok(output) => Break(finish(output, earlier + began.elapsed())),
                }
            };
            match self.run_at(level, estimate, attempt).await? {
                Break(outcome) => return outcome,
                Continue(unfinished) => (task, finish) = unfinished,
            }
            level = level.next();
            estimate = Estimate::Long;
        }
    }

    /// It fails only if the lane's queue refuses the stage, or the stage panics.
    async fn run_at<T: Send + 'static>(
        &mut self,
        level: Level,
        estimate: Estimate,
        stage: impl FnOnce(&Cancel) -> T + Send + 'static,
    ) -> Result<T> {
        let cancel = self.cancel.clone();
        let timed = move || {
            let began = Instant::now();
            let outcome = stage(&cancel);
            (outcome, began.elapsed())
        };
        let (outcome, spent) = match level {
            Level::Inline => timed(),
            Level::Lane(lane) => {
                let ticket = Ticket {
                    lane,
                    rank: self.received_at + queue_delay(estimate),
                    is_admitted: self.latest_lane.replace(lane) == Some(lane),
                };
                self.app.pool.run(ticket, timed).await?
            }
        };
        self.spent += spent;
        Ok(outcome)
    }
}

struct Parse<R> {
    body: Bytes,
    query: String,
    defaults: Defaults,
    request: PhantomData<R>,
}

impl<R: Request> Task for Parse<R> {
    type Output = R;

    fn estimate(&self) -> Estimate {
        Estimate::About(if R::BODY.has_grid() {
            estimate::scanning(self.body.len())
        } else {
            estimate::json(self.body.len())
        })
    }

    fn run(&mut self, work: &WorkLimit) -> Result<R> {
        Ok(request::parse_within(
            &self.body,
            form_urlencoded::parse(self.query.as_bytes()).collect(),
            self.defaults,
            estimate::room_for_json(work.left()),
        )?)
    }
}
