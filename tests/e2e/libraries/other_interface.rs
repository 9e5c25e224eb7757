//! A library with today's layout that claims a later interface.

use seedwalk_sdk::abi::{Host, INTERFACE, Object, Root, RootRef};

extern "C" fn open(_: Host) -> Object {
    std::process::abort()
}

seedwalk_sdk::export_root!(RootRef, Root { interface: INTERFACE + 1, open });
