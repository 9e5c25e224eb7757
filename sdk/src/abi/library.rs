//! The list of plugins that a crate offers.

use std::fmt;

use anyhow::{Context as _, Result};
use serde::{Deserialize, Serialize};

use super::{
    Object, Reply, Request, adapters,
    guard::{Handler, guarded},
    method,
};
use crate::{
    BadInput, Context, Detector, Device, Input, Output, Plugin, Reward, Seed, Selector, StateAbstraction, options,
};

/// The eight kinds of plugin.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    Seed,
    Device,
    State,
    Reward,
    Selector,
    Input,
    Detector,
    Output,
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// What a plugin says of itself.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Description {
    pub kind: Kind,
    pub name: String,
    pub about: String,
    /// The JSON Schema of its options.
    pub options: serde_json::Value,
}

/// A request to create the plugin at `index` of a library's descriptions.
#[derive(Serialize, Deserialize)]
pub struct Creation<C> {
    pub index: usize,
    pub options: serde_json::Value,
    pub context: C,
}

type Factory = Box<dyn Fn(serde_json::Value, &Context) -> Result<Object> + Send>;

/// The plugins of one crate. [`export!`](crate::export) makes a dynamic library of it.
#[derive(Default)]
pub struct Library {
    descriptions: Vec<Description>,
    factories: Vec<Factory>,
}

macro_rules! adders {
    ($($(#[$doc:meta])* $name:ident: $trait:ident as $kind:ident,)*) => {$(
        $(#[$doc])*
        pub fn $name<P: $trait>(self) -> Self {
            self.with(Kind::$kind, adapters::$name::<P>)
        }
    )*};
}

impl Library {
    /// A library with no plugins yet.
    pub fn new() -> Self {
        Self::default()
    }

    adders! {
        /// Adds a seed plugin.
        seed: Seed as Seed,
        /// Adds a device.
        device: Device as Device,
        /// Adds a state abstraction.
        state: StateAbstraction as State,
        /// Adds a reward.
        reward: Reward as Reward,
        /// Adds a selector.
        selector: Selector as Selector,
        /// Adds an input plugin.
        input: Input as Input,
        /// Adds a detector.
        detector: Detector as Detector,
        /// Adds an output.
        output: Output as Output,
    }

    /// The library behind the binary interface. `build` runs on the first call, where a panic in it is caught.
    #[doc(hidden)]
    pub fn open(build: fn() -> Self) -> Object {
        guarded((build, None), |(build, library), request| library.get_or_insert_with(*build).answer(request))
    }

    fn with<P: Plugin>(mut self, kind: Kind, handler: Handler<P>) -> Self {
        let (name, about) = (P::NAME.to_owned(), P::ABOUT.to_owned());
        self.descriptions.push(Description { kind, name, about, options: options::schema::<P::Options>() });
        self.factories.push(Box::new(move |options, context| {
            let options = serde_json::from_value(options)
                .map_err(|error| BadInput(format!("the options of the {kind} `{}`: {error}", P::NAME)))?;
            Ok(guarded(P::new(options, context)?, handler))
        }));
        self
    }

    fn answer(&self, request: &Request<'_>) -> Result<Option<Reply>> {
        Ok(Some(match request.method.as_str() {
            method::DESCRIBE => Reply::of(&self.descriptions)?,
            method::CREATE => {
                let Creation::<Context> { index, options, context } = request.parse()?;
                let factory = self.factories.get(index).context("the library has no such plugin")?;
                Reply::of(())?.with_object(factory(options, &context)?)
            }
            _ => return Ok(None),
        }))
    }
}
