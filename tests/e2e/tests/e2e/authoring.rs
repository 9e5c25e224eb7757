//! Making and checking plugins.
