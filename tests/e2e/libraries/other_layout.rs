//! A library that claims today's interface, but whose entry point has another signature.

use abi_stable::{StableAbi, library::RootModule, sabi_types::VersionStrings};

#[repr(C)]
#[derive(StableAbi)]
#[sabi(kind(Prefix(prefix_ref = RootRef)))]
pub struct Root {
    pub interface: u32,
    #[sabi(last_prefix_field)]
    pub open: extern "C" fn(u8) -> u64,
}

impl RootModule for RootRef {
    abi_stable::declare_root_module_statics! {RootRef}
    const BASE_NAME: &'static str = "seedwalk_plugin";
    const NAME: &'static str = "seedwalk_plugin";
    const VERSION_STRINGS: VersionStrings = VersionStrings::new("1.0.0");
}

extern "C" fn open(_: u8) -> u64 {
    std::process::abort()
}

seedwalk_sdk::export_root!(RootRef, Root { interface: seedwalk_sdk::abi::INTERFACE, open });
