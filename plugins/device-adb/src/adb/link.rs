//! The way to one device, through the server.

use std::io::Read;
use std::time::Duration;

use anyhow::{Result, anyhow, ensure};

use super::script::END;
use super::{Lost, Script, Server, Socket};

/// Above a raw screenshot of an 8K display.
const OUTPUT_LIMIT: u64 = 256 << 20;

#[derive(Clone, Debug)]
pub struct Link {
    pub server: Server,
    pub serial: String,
    /// The time that one call may take.
    pub limit: Duration,
}

impl Link {
    /// The same link, for calls that may take another time.
    pub fn within(&self, limit: Duration) -> Self {
        Self { limit, ..self.clone() }
    }

    /// Opens a stream to one of the device's services.
    pub fn open(&self, service: &str) -> Result<Socket, Lost> {
        let mut socket = Socket::connect(self.server.address, self.limit).map_err(Lost::before_sending)?;
        socket.request(&format!("host:transport:{}", self.serial)).map_err(Lost::before_sending)?;
        socket.request(service).map_err(Lost::after_sending)?;
        Ok(socket)
    }

    /// Starts a script, which runs until it ends or the socket is dropped.
    pub fn start(&self, script: &Script) -> Result<Socket> {
        Ok(self.open(&script.service()?)?)
    }

    /// Runs a script in one round trip, and returns what each of its commands printed.
    pub fn run_raw(&self, script: &Script) -> Result<Vec<Vec<u8>>> {
        let mut bytes = Vec::with_capacity(1 << 16);
        self.start(script)?.take(OUTPUT_LIMIT).read_to_end(&mut bytes).map_err(Lost::after_sending)?;
        let (mut outputs, mut start) = (Vec::new(), 0);
        let end = format!("{}\n", *END);
        for at in memchr::memmem::find_iter(&bytes, &end) {
            outputs.push(bytes[start..at].to_vec());
            start = at + end.len();
        }
        ensure!(outputs.len() == script.commands(), Lost::after_sending("the connection was cut"));
        Ok(outputs)
    }

    /// Runs a script of `N` commands, and returns what each printed.
    pub fn run_each<const N: usize>(&self, script: &Script) -> Result<[String; N]> {
        self.run_all(script)?.try_into().map_err(|_| anyhow!("the script does not have {N} commands"))
    }

    pub fn run_all(&self, script: &Script) -> Result<Vec<String>> {
        Ok(self.run_raw(script)?.iter().map(|bytes| String::from_utf8_lossy(bytes).into_owned()).collect())
    }

    /// Runs one command, and returns what it printed.
    pub fn run<W: AsRef<str>>(&self, words: impl IntoIterator<Item = W>) -> Result<String> {
        Ok(self.run_all(&Script::of(words))?.concat())
    }
}
