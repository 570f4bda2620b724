//! HTTP: a folder for each URL prefix, and one for each job that they share.
//!
//! `server` accepts connections, and routes each request to a handler in `maze`, `roguelike` or
//! `lander`. A handler gets a `Job` from `request`, and describes what it computes as a task, which
//! `work` schedules. The outcome is a `Reply` or a `Problem`. `app` is the state that all requests
//! share, and `spec` describes them.

mod app;
mod lander;
mod maze;
mod problem;
mod remedies;
mod reply;
mod request;
mod roguelike;
mod server;
mod settings;
mod spec;
mod store_health;
mod work;

pub(crate) use server::{serve, spec};
pub(crate) use settings::{Address, LogFormat, Settings};
pub(crate) use spec::{QueryOption, query_options};
