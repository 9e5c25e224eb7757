//! This crate's plugins as a dynamic library.

seedwalk_sdk::export!(seedwalk_device_adb::plugins());
