//! Runs the `seedwalk` binary as its users do.

mod bad_input;
mod demo;
mod exploring;
mod findings;
mod folders;
mod installing;
mod libraries;
mod outside_plugin;
mod profiles;
mod regression;
mod replaying;
mod stopping;
mod support;
mod worked_trace;
