//! `--resume` and `--from`.
