//! Seedwalk's built-in detectors.
