//! The release archive and the recipes for schedulers.
