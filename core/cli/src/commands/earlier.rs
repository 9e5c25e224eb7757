//! The flags that tie a run to an earlier one.

#[derive(Debug, clap::Args)]
pub struct EarlierArgs {}
