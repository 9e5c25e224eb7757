//! Seedwalk's built-in selectors.
