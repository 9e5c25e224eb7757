//! Seedwalk's built-in states.
