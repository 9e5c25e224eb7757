//! Runs an APK on Android's framework inside a sandboxed JVM.

pub mod runtime;
pub mod sandbox;
