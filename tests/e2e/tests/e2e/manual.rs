//! The commands in the docs.
