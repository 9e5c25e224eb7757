//! Seedwalk's built-in rewards.
