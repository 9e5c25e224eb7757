//! `seedwalk compare`.
