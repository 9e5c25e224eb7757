//! Explores an Android app, maps its screens and finds its crashes.
