//! `seedwalk merge`.
