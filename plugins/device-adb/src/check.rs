//! For `seedwalk doctor`.

use anyhow::Result;

use crate::adb::{Attached, Server};

/// One line on adb and its devices, or on what is wrong and how to mend it. It starts no server and needs no device.
pub fn check() -> Result<String, String> {
    describe().map_err(|error| format!("{error:#}"))
}

fn describe() -> Result<String> {
    let server = Server::locate("")?;
    let Some(devices) = server.devices_if_running()? else {
        return Ok(format!("{}; its server starts when it is needed", Server::program()?.display()));
    };
    devices.iter().try_for_each(Attached::ensure_ready)?;
    let serials: Vec<&str> = devices.iter().map(|device| device.serial.as_str()).collect();
    let attached = if serials.is_empty() { "no device".to_owned() } else { serials.join(", ") };
    Ok(format!("the server at {} has {attached}", server.address))
}
