//! Seedwalk's built-in outputs.
