//! Fixture apps on the real device. Expected results come from Android's documentation and source.

mod activities;
mod doors;
mod language;
mod packaging;
mod patches;
mod recovery;
mod sandbox;
mod screens;
mod support;
mod system;
mod time;
