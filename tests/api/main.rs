//! The real program on a free port, driven by a real HTTP client.
//!
//! Ignored tests need another program, such as Valkey or Redis, or the data sets in `../shared`. `.ci/run`
//! runs them too.

mod client;
mod commands;
mod naive;
mod process;
mod proxy;
mod random_maze;
mod stores;
mod valkey;

mod access;
mod check_command;
mod cli;
mod compression;
mod cost_tables;
mod disk_space;
mod drawings;
mod editors;
mod editors_published;
mod errors;
mod formats;
mod generated;
mod grid_damage;
mod grid_doubts;
mod grid_inputs;
mod grid_labels;
mod grids;
mod lander;
mod lanes;
mod ldtk_projects;
mod levels;
mod limits;
mod map_lifetimes;
mod maps;
mod named_logs;
mod named_maps;
mod named_races;
mod operations;
mod orders;
mod overload;
mod project_gate;
mod published_data;
mod puzzles;
mod random_orders;
mod random_terrain;
mod referee;
mod referee_files;
mod referee_tools;
mod replicas;
mod right_or_refused;
mod route_command;
mod sessions;
mod shutdown;
mod slow_store;
mod spec;
mod syncs;
mod terminal;
mod terrain;
mod tiled_maps;
mod trouble;
mod units;
mod valkey_acl;
mod valkey_trouble;
