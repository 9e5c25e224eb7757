//! An app that begins with a login.
