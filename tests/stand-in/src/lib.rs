//! A stand-in for the adb daemon of a phone, and a real adb server to reach it through.
//!
//! Commands go through this computer's `sh`, in which Android's programs are functions that call back. Apps run on the
//! built-in device, or are a toy. Answers have the formats of Android 8, 11 or 15.

mod daemon;
mod phone;
mod rpc;
mod server;
mod shell;
mod sync;
mod toy;

use std::net::{TcpListener, TcpStream};
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard};
use std::thread;

pub use phone::{Front, Phone, Runner};
use seedwalk_device_jvm::{Jvm, JvmOptions};
use seedwalk_sdk::{Attach, Context, Device, Plugin};
pub use server::AdbServer;
pub use toy::toy;

/// The Android whose formats a stand-in answers in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Android {
    V8 = 26,
    V11 = 30,
    V15 = 35,
}

/// Runs apps on the built-in device, with a display of this size in dp.
pub fn built_in(width: u32, height: u32) -> Runner {
    let start = move |app: &Path| {
        let context = Context { app: app.to_owned(), seed: 1, ..Context::default() };
        Jvm::new(JvmOptions { width, height, ..JvmOptions::default() }, &context)?.connect(&Attach::default())
    };
    Runner { size: (width, height), start: Box::new(start) }
}

/// A phone that listens on a free loopback port until this is dropped.
pub struct StandIn {
    phone: Shared,
    /// Its address, which is also what adb calls it.
    pub serial: String,
}

#[derive(Clone)]
struct Shared(Arc<Mutex<Phone>>);

impl Shared {
    fn lock(&self) -> MutexGuard<'_, Phone> {
        self.0.lock().unwrap_or_else(|poisoned| poisoned.into_inner())
    }
}

impl StandIn {
    pub fn start(android: Android, runner: Runner) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").expect("a loopback port is free");
        let serial = listener.local_addr().expect("it is bound").to_string();
        let phone = Shared(Arc::new(Mutex::new(Phone::new(android, &serial, runner))));
        let served = phone.clone();
        thread::spawn(move || {
            for stream in listener.incoming().flatten().take_while(|_| !served.lock().is_off) {
                let phone = served.clone();
                thread::spawn(move || daemon::serve(stream, &phone));
            }
        });
        Self { phone, serial }
    }

    /// The phone, to set up or to look at. It answers nothing meanwhile.
    pub fn phone(&self) -> MutexGuard<'_, Phone> {
        self.phone.lock()
    }
}

impl Drop for StandIn {
    fn drop(&mut self) {
        self.phone().switch_off();
        // Wakes the listener, which then ends.
        let _ = TcpStream::connect(&self.serial);
    }
}
