//! `--jobs` and `--shard`.
