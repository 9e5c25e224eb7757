//! Copying files to and from the device.

use std::io::{self, Read, Write};
use std::time::{SystemTime, UNIX_EPOCH};

use anyhow::{Result, bail, ensure};

use super::{Link, Lost, Socket};

const CHUNK: usize = 64 << 10;
/// A regular file that all may read, in decimal.
const MODE: u32 = 0o100_644;

impl Link {
    /// Writes the file at `path`, and the folders above it. The deadline is for each chunk.
    pub fn push(&self, mut content: impl Read, path: &str) -> Result<()> {
        let mut socket = self.open("sync:")?;
        send(&mut socket, b"SEND", format!("{path},{MODE}").as_bytes())?;
        let mut chunk = vec![0; CHUNK];
        while let length @ 1.. = content.read(&mut chunk)? {
            socket.allow(self.limit);
            send(&mut socket, b"DATA", &chunk[..length])?;
        }
        let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_secs() as u32;
        socket.write_all(&[*b"DONE", now.to_le_bytes()].concat()).map_err(Lost::after_sending)?;
        match receive(&mut socket)? {
            (id, _) if id == *b"OKAY" => Ok(()),
            (_, reason) => bail!("cannot write {path} on {}: {}", self.serial, String::from_utf8_lossy(&reason)),
        }
    }

    /// Reads the file at `path`. The deadline is for each chunk.
    pub fn pull(&self, path: &str, mut content: impl Write) -> Result<()> {
        let mut socket = self.open("sync:")?;
        send(&mut socket, b"RECV", path.as_bytes())?;
        loop {
            socket.allow(self.limit);
            let (id, bytes) = receive(&mut socket)?;
            match &id {
                b"DATA" => content.write_all(&bytes)?,
                b"DONE" => return Ok(()),
                _ => bail!("cannot read {path} on {}: {}", self.serial, String::from_utf8_lossy(&bytes)),
            }
        }
    }
}

fn send(socket: &mut Socket, id: &[u8; 4], bytes: &[u8]) -> Result<(), Lost> {
    socket.write_all(&[&id[..], &(bytes.len() as u32).to_le_bytes(), bytes].concat()).map_err(Lost::after_sending)
}

fn receive(socket: &mut Socket) -> Result<([u8; 4], Vec<u8>)> {
    let header = |socket: &mut Socket| io::Result::Ok((socket.word()?, u32::from_le_bytes(socket.word()?) as usize));
    let (id, length) = header(socket).map_err(Lost::after_sending)?;
    // After `DONE` stands a time, and not a length.
    let length = if id == *b"DONE" { 0 } else { length };
    ensure!(length <= CHUNK, "the device sent a chunk of {length} bytes, which adb does not allow");
    let mut bytes = vec![0; length];
    socket.read_exact(&mut bytes).map_err(Lost::after_sending)?;
    Ok((id, bytes))
}
