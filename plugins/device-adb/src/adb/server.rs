//! The adb server: where it is, starting it, and the devices that it knows.

use std::env;
use std::io::{self, ErrorKind};
use std::net::{SocketAddr, ToSocketAddrs};
use std::path::PathBuf;
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use seedwalk_sdk::BadInput;

use super::Socket;
use crate::host::{self, variable};

const QUERY_LIMIT: Duration = Duration::from_secs(10);
const START_LIMIT: Duration = Duration::from_secs(30);

#[derive(Clone, Copy, Debug)]
pub struct Server {
    pub address: SocketAddr,
}

/// A line of `adb devices`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Attached {
    pub serial: String,
    pub state: String,
}

impl Attached {
    /// Fails, with the fix, unless the device takes commands.
    pub fn ensure_ready(&self) -> Result<()> {
        let Self { serial, state } = self;
        match state.as_str() {
            "device" => Ok(()),
            "unauthorized" | "authorizing" => {
                bail!("{serial} has not authorised this computer; unlock it and accept \"Allow USB debugging?\"")
            }
            "offline" | "connecting" => bail!("{serial} is offline; plug it in again, or run `adb reconnect offline`"),
            _ if state.starts_with("no permissions") => {
                bail!("this user may not open {serial}; add a udev rule for it and join the plugdev group")
            }
            _ => bail!("{serial} is in {state} mode; start Android on it"),
        }
    }
}

impl Server {
    /// The server at `given`, or if that is empty, the one that the `adb` program would use.
    pub fn locate(given: &str) -> Result<Self> {
        let place = match variable("ADB_SERVER_SOCKET") {
            _ if !given.is_empty() => given.to_owned(),
            Some(socket) => match socket.strip_prefix("tcp:") {
                Some(place) if place.contains(':') => place.to_owned(),
                Some(port) => format!("127.0.0.1:{port}"),
                None => bail!(BadInput(format!("ADB_SERVER_SOCKET is {socket}; write it as tcp:HOST:PORT"))),
            },
            None => format!(
                "{}:{}",
                variable("ANDROID_ADB_SERVER_ADDRESS").as_deref().unwrap_or("127.0.0.1"),
                variable("ANDROID_ADB_SERVER_PORT").as_deref().unwrap_or("5037")
            ),
        };
        // The server listens on IPv4, and `localhost` may name IPv6 first.
        let address = place.to_socket_addrs().ok().and_then(|addresses| addresses.min_by_key(SocketAddr::is_ipv6));
        let advice = "check device.adb-address, ADB_SERVER_SOCKET and the ANDROID_ADB_SERVER variables";
        Ok(Self { address: address.ok_or_else(|| BadInput(format!("no adb server can be at {place}; {advice}")))? })
    }

    /// The `adb` program, which is only needed to start a server.
    pub fn program() -> Result<PathBuf> {
        let sdks = ["ANDROID_HOME", "ANDROID_SDK_ROOT"].into_iter().filter_map(variable);
        let path = env::var_os("PATH").unwrap_or_default();
        let folders = env::split_paths(&path).chain(sdks.map(|sdk| PathBuf::from(sdk).join("platform-tools")));
        let mut programs = folders.map(|folder| folder.join(format!("adb{}", env::consts::EXE_SUFFIX)));
        let missing = "adb is missing; install Android's platform tools, and put adb on PATH or set ANDROID_HOME";
        Ok(programs.find(|program| program.is_file()).ok_or_else(|| BadInput(missing.into()))?)
    }

    /// The attached devices, or `None` if no server is running.
    pub fn devices_if_running(&self) -> Result<Option<Vec<Attached>>> {
        let listing = match self.query("host:devices") {
            Err(error) if error.kind() == ErrorKind::ConnectionRefused => return Ok(None),
            listing => listing.with_context(|| {
                format!("the adb server at {} does not work; end it with `adb kill-server`", self.address)
            })?,
        };
        let rows = listing.lines().filter_map(|line| line.split_once('\t'));
        Ok(Some(rows.map(|(serial, state)| Attached { serial: serial.into(), state: state.into() }).collect()))
    }

    /// The attached devices. Starts the server if none is running.
    pub fn devices(&self) -> Result<Vec<Attached>> {
        if let Some(devices) = self.devices_if_running()? {
            return Ok(devices);
        }
        let address = self.address;
        ensure!(address.ip().is_loopback(), "no adb server answers at {address}; start it on that machine");
        let mut start = Command::new(Self::program()?);
        start.args(["-P", &address.port().to_string(), "start-server"]);
        start.env_remove("ADB_SERVER_SOCKET").env_remove("ANDROID_ADB_SERVER_ADDRESS");
        host::run(&mut start, START_LIMIT).context("cannot start the adb server")?;
        self.devices_if_running()?.with_context(|| format!("the adb server did not start at {address}"))
    }

    /// Connects again to a device that was attached over the network. A new server does not know of it.
    pub fn reattach(&self, serial: &str) {
        if serial.rsplit_once(':').is_some_and(|(_, port)| port.parse::<u16>().is_ok()) {
            // The server retries a dead connection only every ten seconds. The next call shows whether this worked.
            let _ = self.query(&format!("host:disconnect:{serial}"));
            let _ = self.query(&format!("host:connect:{serial}"));
        }
    }

    fn query(&self, service: &str) -> io::Result<String> {
        let mut socket = Socket::connect(self.address, QUERY_LIMIT)?;
        socket.request(service)?;
        socket.message()
    }
}
