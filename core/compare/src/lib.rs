//! Comparing profiles over apps and seeds.
