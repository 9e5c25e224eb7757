//! The toy device and the faulty plugins, as a dynamic library.

seedwalk_sdk::export!(seedwalk_e2e::plugins());
