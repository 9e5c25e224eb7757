//! The binary interface between the engine and plugins. Plugin authors never need it.
//!
//! Everything behind it is an [`Object`] with one entry point that takes a method's name. Screens, offers and the
//! model cross by reference; the small rest crosses as JSON. So new methods and fields leave the layout alone, and an
//! older plugin answers [`Fault::Unsupported`] to a method that it does not know.

#![allow(missing_docs, non_local_definitions)]

mod adapters;
mod guard;
mod library;

pub use abi_stable;
use abi_stable::{
    StableAbi,
    library::RootModule,
    sabi_trait,
    sabi_trait::TD_Opaque,
    sabi_types::VersionStrings,
    std_types::{RBox, ROption, RResult, RSlice, RStr, RString, RVec},
};
pub use guard::{attach, interrupted};
pub use library::{Creation, Description, Kind, Library};
use serde::{Serialize, de::DeserializeOwned};

use crate::{Model, Offer, Screen};

/// Raised only for a change that older plugins cannot live with.
pub const INTERFACE: u32 = 1;

/// What a dynamic library exports.
#[repr(C)]
#[derive(StableAbi)]
#[sabi(kind(Prefix(prefix_ref = RootRef)))]
pub struct Root {
    pub interface: u32,
    #[sabi(last_prefix_field)]
    pub open: extern "C" fn(Host) -> Object,
}

impl RootModule for RootRef {
    abi_stable::declare_root_module_statics! {RootRef}
    const BASE_NAME: &'static str = "seedwalk_plugin";
    const NAME: &'static str = "seedwalk_plugin";
    const VERSION_STRINGS: VersionStrings = VersionStrings::new("1.0.0");
}

/// What the engine does for a library.
#[repr(C)]
#[derive(Clone, Copy, StableAbi)]
pub struct Host {
    /// Takes a `log::Level` as a number, a target and a message.
    pub log: extern "C" fn(usize, RStr<'_>, RStr<'_>),
    /// The highest level worth sending.
    pub level: usize,
    pub interrupted: extern "C" fn() -> bool,
}

#[sabi_trait]
pub trait Callable: Send {
    #[sabi(last_prefix_field)]
    fn call(&mut self, request: Request<'_>) -> RResult<Reply, Fault>;
}

/// A library, a plugin or a device's connection.
pub type Object = Callable_TO<'static, RBox<()>>;

fn object(callable: impl Callable + 'static) -> Object {
    Object::from_value(callable, TD_Opaque)
}

#[repr(C)]
#[derive(Clone, Copy, StableAbi)]
pub struct Request<'a> {
    pub method: RStr<'a>,
    pub json: RSlice<'a, u8>,
    pub screens: RSlice<'a, Screen>,
    pub offers: RSlice<'a, Offer>,
    pub model: ROption<&'a Model>,
}

impl<'a> Request<'a> {
    pub fn new(method: &'a str, json: &'a [u8]) -> Self {
        let (screens, offers) = (RSlice::default(), RSlice::default());
        Self { method: method.into(), json: json.into(), screens, offers, model: ROption::RNone }
    }

    pub fn with_screens(self, screens: &'a [Screen]) -> Self {
        Self { screens: screens.into(), ..self }
    }

    pub fn with_offers(self, offers: &'a [Offer]) -> Self {
        Self { offers: offers.into(), ..self }
    }

    pub fn with_model(self, model: &'a Model) -> Self {
        Self { model: ROption::RSome(model), ..self }
    }

    fn parse<T: DeserializeOwned>(&self) -> anyhow::Result<T> {
        Ok(serde_json::from_slice(&self.json)?)
    }
}

#[repr(C)]
#[derive(StableAbi)]
pub struct Reply {
    pub json: RVec<u8>,
    pub screen: ROption<Screen>,
    pub object: ROption<Object>,
}

impl Reply {
    fn of(value: impl Serialize) -> anyhow::Result<Self> {
        Ok(Self { json: serde_json::to_vec(&value)?.into(), screen: ROption::RNone, object: ROption::RNone })
    }

    fn with_screen(self, screen: Screen) -> Self {
        Self { screen: ROption::RSome(screen), ..self }
    }

    fn with_object(self, object: Object) -> Self {
        Self { object: ROption::RSome(object), ..self }
    }
}

#[repr(u8)]
#[derive(Debug, StableAbi)]
pub enum Fault {
    Unsupported,
    BadInput(RString),
    Failed(RString),
    Panicked(RString),
}

/// The names of the methods.
pub mod method {
    pub const DESCRIBE: &str = "describe";
    pub const CREATE: &str = "create";
    pub const NEEDS: &str = "needs";
    pub const OBSERVE: &str = "observe";
    pub const SAVE: &str = "save";
    pub const LOAD: &str = "load";
    pub const ANALYZE: &str = "analyze";
    pub const CONNECT: &str = "connect";
    pub const FETCH_APP: &str = "fetch-app";
    pub const INSTALLATION: &str = "installation";
    pub const PERFORM: &str = "perform";
    pub const SCREENSHOT: &str = "screenshot";
    pub const SNAPSHOT: &str = "snapshot";
    pub const CLASSIFY: &str = "classify";
    pub const SIMILARITY: &str = "similarity";
    pub const REPLAY_THRESHOLD: &str = "replay-threshold";
    pub const SCORE: &str = "score";
    pub const SELECT: &str = "select";
    pub const FILL: &str = "fill";
    pub const CHECK: &str = "check";
    pub const PROBE: &str = "probe";
    pub const WRITE: &str = "write";
}

/// The name under which a dynamic library exports its header.
pub const HEADER_SYMBOL: &str = "SEEDWALK_PLUGIN_HEADER";

/// Exports a root module. abi_stable's own macro for this would make it a direct dependency of every plugin.
#[doc(hidden)]
#[macro_export]
macro_rules! export_root {
    ($type:ty, $root:expr) => {
        const _: () = {
            use $crate::abi::abi_stable::{library, prefix_type::PrefixTypeTrait};

            extern "C" fn root() -> library::RootModuleResult {
                library::__call_root_module_loader(|| -> $type { PrefixTypeTrait::leak_into_prefix($root) })
            }

            #[unsafe(no_mangle)]
            static SEEDWALK_PLUGIN_HEADER: library::LibHeader =
                // SAFETY: `root` returns a module of the type that is named here.
                unsafe { library::LibHeader::from_constructor::<$type>(root, library::CheckTypeLayout::Yes) };
        };
    };
}

/// Makes a crate of type `cdylib` a plugin library. It takes an expression that gives the [`Library`].
#[macro_export]
macro_rules! export {
    ($library:expr) => {
        const _: () = {
            extern "C" fn open_library(host: $crate::abi::Host) -> $crate::abi::Object {
                $crate::abi::attach(host, true);
                $crate::Library::open(|| $library)
            }

            $crate::export_root!(
                $crate::abi::RootRef,
                $crate::abi::Root { interface: $crate::abi::INTERFACE, open: open_library }
            );
        };
    };
}
