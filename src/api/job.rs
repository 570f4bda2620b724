//! A handler's work, from the received bytes to the encoded response.

use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::response::Response;
use serde::Serialize;

use super::App;
use super::body::Body;
use super::pool::Lane;
use super::problem::{Code, Problem, Result};
use super::reply::Reply;
use super::upload::Upload;
use crate::solver::Cancel;

/// What a handler's work has to hand on its thread.
pub(super) struct Job<'a> {
    pub app: &'a App,
    pub cancel: &'a Cancel,
    pub lane: Lane,
}

impl Job<'_> {
    /// Moves the job to the heavy lane, where it starts again. Call it before changing anything.
    pub fn heavy_if(&self, is_heavy: bool) -> Result<()> {
        if is_heavy && self.lane != Lane::Heavy {
            Err(Code::NEEDS_HEAVY_LANE.because(""))
        } else {
            Ok(())
        }
    }
}

impl App {
    /// Decodes the body, runs `work` on it and encodes the reply, all off the async threads.
    pub(super) async fn solve<T: Serialize>(
        &self,
        lane: Lane,
        upload: Upload,
        work: impl Fn(Body, &Job) -> Result<Reply<T>> + Send + Sync + 'static,
    ) -> Result<Response> {
        let mut lane = if upload.is_small() { lane } else { Lane::Heavy };
        let task = Arc::new((self.clone(), upload, work));
        let mut spent = Duration::ZERO;
        loop {
            let task = task.clone();
            let attempt = self.pool.run(lane, move |cancel| {
                let (began, (app, upload, work)) = (Instant::now(), &*task);
                let job = Job { app, cancel, lane };
                let mut share = app.budget.empty_share();
                let reply = upload
                    .decode(&job, &mut share)
                    .and_then(|bytes| work(Body::new(&bytes), &job));
                let spent = spent + began.elapsed();
                (
                    spent,
                    reply.and_then(|reply| reply.encode(spent, &app.budget)),
                )
            });
            match attempt.await? {
                (
                    so_far,
                    Err(Problem {
                        code: Code::NEEDS_HEAVY_LANE,
                        ..
                    }),
                ) => (spent, lane) = (so_far, Lane::Heavy),
                (_, response) => return response,
            }
        }
    }
}
