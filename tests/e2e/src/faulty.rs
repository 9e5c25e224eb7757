//! A detector that misbehaves in every way that the engine should survive.

use std::{thread, time::Duration};

use seedwalk_sdk::{Alert, Context, Detector, Plugin, Result, Transition, anyhow::bail, log};

seedwalk_sdk::options! {
    pub struct FaultyOptions {
        /// One of error, panic, hang, segfault, overflow and warn.
        fault: String = String::new(),
        /// The step at which it strikes.
        step: u64 = 5,
    }
}

pub struct Faulty(FaultyOptions);

impl Plugin for Faulty {
    const NAME: &str = "faulty";
    const ABOUT: &str = "Fails on purpose";
    type Options = FaultyOptions;

    fn new(options: FaultyOptions, _: &Context) -> Result<Self> {
        Ok(Self(options))
    }
}

impl Detector for Faulty {
    fn check(&mut self, transition: &Transition<'_>) -> Result<Vec<Alert>> {
        match self.0.fault.as_str() {
            _ if transition.step.number != self.0.step => {}
            "error" => bail!("the disk is on fire"),
            "panic" => panic!("this cannot happen"),
            "hang" => thread::sleep(Duration::MAX),
            // SAFETY: none; the first page is never mapped, and the fault is the purpose.
            "segfault" => unsafe { std::ptr::without_provenance_mut::<u8>(8).write_volatile(1) },
            "overflow" => drop(descend(0)),
            _ => log::warn!("a line from the library\u{1b}[2J"),
        }
        Ok(Vec::new())
    }
}

fn descend(depth: u64) -> Vec<u64> {
    let mut below = if std::hint::black_box(depth) == u64::MAX { Vec::new() } else { descend(depth + 1) };
    below.push(depth);
    below
}
