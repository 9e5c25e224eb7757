//! Measures what a step costs on the `adb` device: round trips, and the processor time of the plugin's own thread.
//!
//!     cargo run --release -p seedwalk-stand-in --example step-cost -- APK [STEPS]
//!
//! It walks at random through the app, which runs behind a real adb server and the stand-in, by both ways of driving.

use std::env;
use std::time::Duration;

use anyhow::{Context as _, Result};
use seedwalk_device_adb::{Adb, AdbOptions, DriverChoice};
use seedwalk_sdk::rand::seq::IndexedRandom;
use seedwalk_sdk::{Attach, Command, Context, Device, Direction, Event, Offer, Plugin, Screen, Target, offers};
use seedwalk_stand_in::{AdbServer, Android, StandIn, built_in};

fn main() -> Result<()> {
    let app = env::args_os().nth(1).context("usage: step-cost APK [STEPS]")?.into();
    let steps = env::args().nth(2).map_or(Ok(300), |steps| steps.parse())?;
    let stand_in = StandIn::start(Android::V15, built_in(412, 820));
    let server = AdbServer::with(&[&stand_in]);
    let context = Context { app, seed: 1, ..Context::default() };
    println!(
        "|Driver|Round trips a step without dumps: mean|most|Dumps a step|Own time a step|A screenshot|\n|-|-|-|-|-|-|"
    );
    for driver in [DriverChoice::Server, DriverChoice::Shell] {
        let (serial, adb_address) = (stand_in.serial.clone(), server.address());
        let options = AdbOptions { driver, serial, adb_address, quiet_millis: 0, ..AdbOptions::default() };
        measure(options, &context, &stand_in, steps)?;
    }
    Ok(())
}

fn measure(options: AdbOptions, context: &Context, stand_in: &StandIn, steps: u32) -> Result<()> {
    let driver = options.driver;
    let mut device = Adb::new(options, context)?.connect(&Attach::default())?;
    let (mut screen, mut rng) = (device.perform(&Command::Reinstall)?.screen, context.rng("walk"));
    let (mut trips, mut dumps, mut stepping, mut picturing) = (Vec::new(), 0, Duration::ZERO, Duration::ZERO);
    for _ in 0..steps {
        let command = offers(&screen, &[], &[]).choose(&mut rng).map_or(Command::Launch, |it| command(it, &screen));
        stand_in.phone().requests.clear();
        let began = own_time();
        screen = device.perform(&command)?.screen;
        stepping += own_time() - began;
        let requests = std::mem::take(&mut stand_in.phone().requests);
        let dumped = requests.iter().filter(|it| it.contains("dumpWindow") || it.contains("uiautomator dump")).count();
        dumps += dumped;
        trips.push(requests.len() - dumped);
        let began = own_time();
        device.screenshot()?;
        picturing += own_time() - began;
    }
    let mean = |total: usize| total as f64 / f64::from(steps);
    let (most, trips) = (trips.iter().max().unwrap_or(&0), mean(trips.iter().sum()));
    println!("|{driver:?}|{trips:.2}|{most}|{:.2}|{:.2?}|{:.2?}|", mean(dumps), stepping / steps, picturing / steps);
    Ok(())
}

fn command(offer: &Offer, screen: &Screen) -> Command {
    let Some(node) = offer.node() else { return Command::Back };
    let target = Target { node, point: screen.touch_point(node) };
    match offer.event() {
        Event::Click => Command::Click(target),
        Event::LongClick => Command::LongClick(target),
        Event::Type => Command::Type(target, "42".to_owned()),
        Event::ScrollUp => Command::Scroll(target, Direction::Up),
        _ => Command::Scroll(target, Direction::Down),
    }
}

fn own_time() -> Duration {
    let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
    // SAFETY: `time` is valid to write to.
    unsafe { libc::clock_gettime(libc::CLOCK_THREAD_CPUTIME_ID, &mut time) };
    Duration::new(time.tv_sec as u64, time.tv_nsec as u32)
}
