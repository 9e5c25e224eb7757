//! A connection to the adb server, on which nothing waits past a deadline.

use std::fmt;
use std::io::{self, ErrorKind, Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::time::{Duration, Instant};

/// The way to the device broke, which reconnecting may mend.
#[derive(Debug)]
pub struct Lost {
    cause: String,
    /// Whether the device may have acted on the request.
    pub sent: bool,
}

impl Lost {
    pub fn before_sending(cause: impl fmt::Display) -> Self {
        Self { cause: cause.to_string(), sent: false }
    }

    pub fn after_sending(cause: impl fmt::Display) -> Self {
        Self { cause: cause.to_string(), sent: true }
    }
}

impl fmt::Display for Lost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.cause)
    }
}

impl std::error::Error for Lost {}

pub struct Socket {
    stream: TcpStream,
    deadline: Instant,
}

impl Socket {
    pub fn connect(address: SocketAddr, limit: Duration) -> io::Result<Self> {
        let deadline = Instant::now() + limit;
        let stream = TcpStream::connect_timeout(&address, limit)?;
        stream.set_nodelay(true)?;
        Ok(Self { stream, deadline })
    }

    /// Starts another call on this connection.
    pub fn allow(&mut self, limit: Duration) {
        self.deadline = Instant::now() + limit;
    }

    /// Asks for a service. The error of a refusal is the server's reason.
    pub fn request(&mut self, service: &str) -> io::Result<()> {
        self.write_all(format!("{:04x}{service}", service.len()).as_bytes())?;
        match &self.word()? {
            b"OKAY" => Ok(()),
            b"FAIL" => Err(io::Error::other(self.message()?)),
            _ => Err(not_adb()),
        }
    }

    /// Reads a text that follows its length.
    pub fn message(&mut self) -> io::Result<String> {
        let length = usize::from_str_radix(&String::from_utf8_lossy(&self.word()?), 16).map_err(|_| not_adb())?;
        let mut text = vec![0; length];
        self.read_exact(&mut text)?;
        Ok(String::from_utf8_lossy(&text).into_owned())
    }

    pub fn word(&mut self) -> io::Result<[u8; 4]> {
        let mut word = [0; 4];
        self.read_exact(&mut word).map(|()| word)
    }

    /// Adds what has arrived to `bytes`, without waiting. Returns whether the connection is still open.
    pub fn drain(&mut self, bytes: &mut Vec<u8>) -> bool {
        let read = self.stream.set_nonblocking(true).and_then(|()| self.stream.read_to_end(bytes));
        read.is_err_and(|error| error.kind() == ErrorKind::WouldBlock) && self.stream.set_nonblocking(false).is_ok()
    }

    fn time_left(&self) -> io::Result<Option<Duration>> {
        let left = self.deadline.saturating_duration_since(Instant::now());
        if left.is_zero() { Err(timed_out()) } else { Ok(Some(left)) }
    }
}

impl Read for Socket {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.stream.set_read_timeout(self.time_left()?)?;
        self.stream.read(buffer).map_err(name_timeout)
    }
}

impl Write for Socket {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.stream.set_write_timeout(self.time_left()?)?;
        self.stream.write(bytes).map_err(name_timeout)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn name_timeout(error: io::Error) -> io::Error {
    if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::TimedOut) { timed_out() } else { error }
}

fn timed_out() -> io::Error {
    io::Error::new(ErrorKind::TimedOut, "no answer in time")
}

fn not_adb() -> io::Error {
    io::Error::new(ErrorKind::InvalidData, "the answer is not adb's")
}
