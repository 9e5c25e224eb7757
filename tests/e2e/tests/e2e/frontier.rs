//! The `frontier` profile.
