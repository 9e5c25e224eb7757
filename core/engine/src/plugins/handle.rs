//! One object behind the binary interface, with its errors put into words.

use std::time::Duration;

use seedwalk_sdk::abi::{Fault, Object, Reply, Request};
use serde::{Serialize, de::DeserializeOwned};

use super::watchdog::Watch;
use crate::{Error, Result};

/// How much longer a call may take that sets up or writes than one that is part of a step.
const SLOW: u32 = 10;

pub struct Handle {
    /// `None` only while being dropped.
    object: Option<Object>,
    watch: Watch,
    timeout: Duration,
}

impl Handle {
    pub fn new(object: Object, label: String, timeout: Duration) -> Self {
        Self { object: Some(object), watch: Watch::new(&label), timeout }
    }

    pub fn label(&self) -> &str {
        self.watch.label()
    }

    pub fn timeout(&self) -> Duration {
        self.timeout
    }

    pub fn call(&mut self, request: Request<'_>) -> Result<Reply> {
        call(self.object.as_mut(), request, &self.watch, self.timeout)
    }

    pub fn ask<T: DeserializeOwned>(&mut self, request: Request<'_>) -> Result<T> {
        let reply = self.call(request)?;
        self.parse(&reply)
    }

    pub fn ask_slowly<T: DeserializeOwned>(&mut self, request: Request<'_>) -> Result<T> {
        let reply = call(self.object.as_mut(), request, &self.watch, self.timeout * SLOW)?;
        self.parse(&reply)
    }

    /// Like `ask_slowly`, for a method that a plugin may be too old to know. That one answers with the default.
    pub fn ask_if_known<T: DeserializeOwned + Default>(&mut self, request: Request<'_>) -> Result<T> {
        match attempt(self.object.as_mut(), request, &self.watch, self.timeout * SLOW) {
            Err(Fault::Unsupported) => Ok(T::default()),
            reply => self.parse(&reply.map_err(|fault| explain(fault, request, &self.watch))?),
        }
    }

    /// Asks for a new object. Whatever goes wrong meanwhile is put down to `label`.
    pub fn spawn(&mut self, request: Request<'_>, label: String, timeout: Duration) -> Result<Self> {
        let watch = Watch::new(&label);
        let object = call(self.object.as_mut(), request, &watch, timeout * SLOW)?.object.into_option();
        Ok(Self {
            object: Some(object.ok_or_else(|| Error::Failed(format!("{label} created nothing")))?),
            watch,
            timeout,
        })
    }

    pub fn parse<T: DeserializeOwned>(&self, reply: &Reply) -> Result<T> {
        serde_json::from_slice(&reply.json)
            .map_err(|error| self.broke(&format!("gave an answer that makes no sense: {error}")))
    }

    /// The error for a plugin that does not keep its kind's contract.
    pub fn broke(&self, how: &str) -> Error {
        Error::Failed(format!("{} {how}", self.label()))
    }
}

impl Drop for Handle {
    fn drop(&mut self) {
        self.watch.during(self.timeout, || drop(self.object.take()));
    }
}

fn call(object: Option<&mut Object>, request: Request<'_>, watch: &Watch, timeout: Duration) -> Result<Reply> {
    attempt(object, request, watch, timeout).map_err(|fault| explain(fault, request, watch))
}

fn attempt(
    object: Option<&mut Object>,
    request: Request<'_>,
    watch: &Watch,
    timeout: Duration,
) -> Result<Reply, Fault> {
    let object = object.expect("a handle has its object until it is dropped");
    watch.during(timeout, || object.call(request)).into_result()
}

fn explain(fault: Fault, request: Request<'_>, watch: &Watch) -> Error {
    let label = watch.label();
    match fault {
        Fault::BadInput(message) => Error::BadInput(message.into()),
        Fault::Failed(message) => Error::Failed(format!("{label}: {message}")),
        Fault::Panicked(message) => Error::Failed(format!("{label} panicked: {message}")),
        Fault::Unsupported => Error::Failed(format!("{label} is too old to know `{}`; rebuild it", request.method)),
    }
}

pub fn json(value: &impl Serialize) -> Result<Vec<u8>> {
    serde_json::to_vec(value).map_err(|error| Error::BadInput(format!("cannot pass this to a plugin: {error}")))
}
