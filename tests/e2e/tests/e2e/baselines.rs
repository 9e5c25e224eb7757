//! Baselines of accepted findings, and `seedwalk diff`.
