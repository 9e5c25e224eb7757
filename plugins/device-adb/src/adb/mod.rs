//! A client for the adb server. Every call has a deadline.

mod link;
mod script;
mod server;
mod socket;
mod sync;

pub use link::Link;
pub use script::Script;
pub use server::{Attached, Server};
pub use socket::{Lost, Socket};
