//! The outputs, checked with the programs that read them: Chromium, Maestro, javac, Surefire, Graphviz and SARIF's schema.
//!
//! They need Node.js, npm, Chromium, Graphviz, a JDK and Maven, and fetch their packages on the first run.

mod folder;
mod graphs;
mod html;
mod json;
mod maestro;
mod regression;
mod results;
mod runs;
mod secrets;
mod tools;
mod uiautomator;
