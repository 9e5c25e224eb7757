//! HTTP to a port of the device, over one stream of adb's that is kept open.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::time::{Duration, Instant};

use crate::adb::{Link, Lost, Socket};

/// The server closes a connection after five idle seconds.
const IDLE_LIMIT: Duration = Duration::from_secs(3);
const BODY_LIMIT: u64 = 64 << 20;

pub struct Http {
    link: Link,
    port: u16,
    /// With the time of its last use.
    kept: Option<(Socket, Instant)>,
}

impl Http {
    pub fn new(link: &Link, port: u16) -> Self {
        Self { link: link.clone(), port, kept: None }
    }

    /// `target` is a method and a path. Returns the body of the answer.
    pub fn request(&mut self, target: &str, body: &str) -> Result<Vec<u8>, Lost> {
        let fresh = self.kept.take().filter(|(_, used)| used.elapsed() < IDLE_LIMIT);
        let open = fresh.and_then(|(mut socket, _)| socket.drain(&mut Vec::new()).then_some(socket));
        let connect = || self.link.open(&format!("tcp:{}", self.port)).map_err(Lost::before_sending);
        let mut socket = open.map_or_else(connect, Ok)?;
        socket.allow(self.link.limit);
        let answer = exchange(&mut socket, target, body).map_err(Lost::after_sending)?;
        self.kept = Some((socket, Instant::now()));
        Ok(answer)
    }
}

fn exchange(socket: &mut Socket, target: &str, body: &str) -> io::Result<Vec<u8>> {
    // Without the character set, the server reads the body as ASCII.
    let headers = "Host: localhost\r\nContent-Type: application/json; charset=UTF-8";
    let request = format!("{target} HTTP/1.1\r\n{headers}\r\nContent-Length: {}\r\n\r\n{body}", body.len());
    socket.write_all(request.as_bytes())?;
    let mut reader = BufReader::new(socket.take(BODY_LIMIT));
    let mut length: Option<u64> = None;
    for line in reader.by_ref().lines() {
        let line = line?.to_ascii_lowercase();
        if line.is_empty() {
            break;
        }
        length = line.strip_prefix("content-length:").and_then(|number| number.trim().parse().ok()).or(length);
    }
    let length = length.filter(|length| *length <= BODY_LIMIT).ok_or(io::Error::other("the connection was cut"))?;
    let mut answer = vec![0; length as usize];
    reader.read_exact(&mut answer).map(|()| answer)
}
