//! End-to-end tests of the seedwalk command.
