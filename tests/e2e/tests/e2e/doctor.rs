//! `seedwalk doctor` and completions.
