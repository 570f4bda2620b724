//! HTTP: a folder for each URL prefix, and one for each job that they share.

mod app;
mod lander;
mod maze;
mod problem;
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
