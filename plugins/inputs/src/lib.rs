//! Seedwalk's built-in inputs.
