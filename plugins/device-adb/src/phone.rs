//! Choosing a device, and keeping others from it.

use std::env;
use std::fs::{File, TryLockError};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use seedwalk_sdk::{BadInput, stable_hash};

use crate::adb::{Attached, Link, Script, Server};
use crate::host::{pause, variable};
use crate::options::AdbOptions;
use crate::parse::dumpsys;

/// Where Seedwalk keeps its files on a device. Apps cannot write there.
pub const FOLDER: &str = "/data/local/tmp/seedwalk";

const OLDEST_API: u32 = 21;
/// A server that has just started takes a moment to find the devices.
const DISCOVERY: Duration = Duration::from_secs(3);
const WAKE_UP: &str = "224";

/// A device that only this connection drives.
pub struct Phone {
    pub link: Link,
    pub api: u32,
    pub is_emulator: bool,
    /// The display's width and height in its natural position.
    pub size: (u32, u32),
    pub density: u32,
    _lock: File,
}

impl Phone {
    /// The first of the chosen devices that nobody drives.
    pub fn claim(options: &AdbOptions) -> Result<Self> {
        let server = Server::locate(&options.adb_address)?;
        let serials = choose(&server, &options.serial)?;
        for serial in &serials {
            let link = Link { server, serial: serial.clone(), limit: Duration::from_secs_f64(options.timeout_seconds) };
            if let Some(phone) = Self::try_claim(link).with_context(|| format!("cannot use {serial}"))? {
                return Ok(phone);
            }
        }
        bail!(
            "Seedwalk is already driving {}; each run and each of --jobs needs a device of its own, as with \
             --device adb:all",
            serials.join(" and ")
        )
    }

    fn try_claim(link: Link) -> Result<Option<Self>> {
        let properties = ["ro.build.version.sdk", "ro.kernel.qemu", "ro.boot.qemu", "ro.serialno"];
        let script = properties.iter().fold(Script::default(), |script, name| script.then(["getprop", name]));
        let [api, old_qemu, qemu, number, size, density] =
            link.run_each(&script.then(["wm", "size"]).then(["wm", "density"]))?;
        let api = api.trim().parse().ok().filter(|api| *api >= OLDEST_API).context("it needs Android 5 or later")?;
        let is_emulator = [old_qemu, qemu].iter().any(|value| value.trim() == "1");
        // A phone that is attached by cable and over the network has two serials and one number. Emulators share theirs.
        let identity = if is_emulator || number.trim().is_empty() { &link.serial } else { number.trim() };
        let path = env::temp_dir().join(format!("seedwalk-adb-{:016x}.lock", stable_hash(identity)));
        let lock = File::open(&path).or_else(|_| File::create_new(&path)).or_else(|_| File::open(&path))?;
        match lock.try_lock() {
            Err(TryLockError::WouldBlock) => return Ok(None),
            locked => locked?,
        }
        let booting = "it does not tell its display's size; wait until it has started";
        let (size, density) = dumpsys::size(&size).zip(dumpsys::density(&density)).context(booting)?;
        Ok(Some(Self { link, api, is_emulator, size, density, _lock: lock }))
    }

    /// Turns the display on, and dismisses a lock screen that asks for nothing.
    pub fn wake(&self) -> Result<()> {
        self.link.run(["input", "keyevent", WAKE_UP])?;
        let ask = Script::of(["dumpsys", "activity", "activities"]).then(["dumpsys", "window", "policy"]);
        for _ in 0..5 {
            if !dumpsys::is_locked(&self.link.run_all(&ask)?.concat()) {
                return Ok(());
            }
            self.link.run(["wm", "dismiss-keyguard"])?;
            pause(Duration::from_millis(300))?;
        }
        bail!("{} is locked; unlock it, and it stays awake for the run", self.link.serial)
    }
}

/// The serials of the ready devices that `wanted` stands for.
fn choose(server: &Server, wanted: &str) -> Result<Vec<String>> {
    let wanted = Some(wanted.to_owned()).filter(|wanted| !wanted.is_empty()).or_else(|| variable("ANDROID_SERIAL"));
    let patience = if server.devices_if_running()?.is_none() { DISCOVERY } else { Duration::ZERO };
    let mut attached = server.devices()?;
    let deadline = Instant::now() + patience;
    while select(&attached, wanted.as_deref()).is_err() && Instant::now() < deadline {
        pause(Duration::from_millis(200))?;
        attached = server.devices()?;
    }
    select(&attached, wanted.as_deref())
}

fn select(attached: &[Attached], wanted: Option<&str>) -> Result<Vec<String>> {
    let none = "no device is attached; start an emulator, or plug in a phone with USB debugging switched on";
    ensure!(!attached.is_empty(), none);
    let serials = attached.iter().map(|device| device.serial.as_str()).collect::<Vec<_>>().join(", ");
    let named = |serial: &str| {
        let device = attached.iter().find(|device| device.serial == serial);
        device.ok_or_else(|| BadInput(format!("no device {serial} is attached, but only {serials}")))
    };
    let chosen: Vec<&Attached> = match wanted {
        None if attached.len() > 1 => bail!(BadInput(format!(
            "several devices are attached ({serials}); name one with --device adb:SERIAL, or use adb:all with --jobs"
        ))),
        None | Some("all") => attached.iter().collect(),
        Some(list) => list.split(',').map(named).collect::<Result<_, _>>()?,
    };
    chosen.into_iter().map(|device| device.ensure_ready().map(|()| device.serial.clone())).collect()
}
