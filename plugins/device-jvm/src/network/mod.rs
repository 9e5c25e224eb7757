//! The app's only way to the network. The kernel refuses the JVM every connection, so it asks over a pair of pipes, and
//! this side decides, connects and speaks TLS. The other side is the Java package `dev.seedwalk.jdk.net`.
//!
//! A request is three big-endian 32-bit numbers (operation, stream, argument), a length and that many bytes. A reply is
//! a status, a length and that many bytes. The app may have taken over the JVM, so any request can come at any time.

mod grants;
mod http;
mod stream;
mod tls;
mod tokens;

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, BufReader, Read, Write};
use std::ops::Range;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;
use std::{fs, thread};

use anyhow::{Context, Result};
pub(crate) use grants::Grants;
use seedwalk_sdk::Effects;
use stream::Stream;

use crate::sandbox::Scratch;

const LOOK_UP: i32 = 0;
const CONNECT: i32 = 1;
const SECURE: i32 = 2;
const WRITE: i32 = 3;
const READ: i32 = 4;
const CLOSE: i32 = 5;
const CLOSE_ALL: i32 = 6;

const DONE: i32 = 0;
const ENDED: i32 = -1;
const NOTHING_YET: i32 = -2;
const REFUSED: i32 = -3;
const FAILED: i32 = -4;

const MAX_MESSAGE: usize = 1 << 16;
const MAX_STREAMS: usize = 256;
const MAX_REFUSED_HOSTS: usize = 200;
const MAX_HOST_LENGTH: usize = 260;

/// A stream's number is what the app sees as its local port.
const STREAM_NUMBERS: Range<i32> = 32_768..61_000;

enum News {
    Refused(String),
    Token(String),
}

/// The relay of one JVM. It ends when the JVM does.
pub(crate) struct Relay(Receiver<News>);

impl Relay {
    /// Serves the process that will be started in `folder`.
    pub fn start(grants: &Grants, folder: &mut Scratch) -> Result<Self> {
        let ((requests, their_requests), (their_replies, replies)) = (io::pipe()?, io::pipe()?);
        let [read, write] = folder.hand_down(their_replies, their_requests)?;
        folder.write("hosts", grants.hosts_file())?;
        folder.write("relay", format!("{read} {write} {}", !grants.is_empty()))?;
        let (news, receiver) = mpsc::channel();
        let mut server = Server::new(grants.clone(), news);
        let serve = move || server.serve(BufReader::new(requests), replies);
        thread::Builder::new().spawn(serve).context("cannot start the network's relay")?;
        Ok(Self(receiver))
    }

    /// Leaves the process that will be started in `folder` to the real network.
    pub fn none(folder: &Scratch) -> Self {
        let _ = fs::remove_file(folder.path().join("relay"));
        Self(mpsc::channel().1)
    }

    /// Adds what has been refused and received since the last call.
    pub fn report(&self, effects: &mut Effects) {
        for news in self.0.try_iter() {
            match news {
                News::Refused(host) => effects.refused_hosts.push(host),
                News::Token(token) => effects.secrets.push(token),
            }
        }
    }
}

struct Server {
    grants: Grants,
    news: Sender<News>,
    streams: BTreeMap<i32, Stream>,
    numbers: std::iter::Cycle<Range<i32>>,
    refused: BTreeSet<String>,
    /// The failures that the user has been warned of.
    failures: BTreeSet<String>,
}

impl Server {
    fn new(grants: Grants, news: Sender<News>) -> Self {
        let (streams, refused, failures) = Default::default();
        Self { grants, news, streams, numbers: STREAM_NUMBERS.cycle(), refused, failures }
    }

    fn serve(&mut self, mut requests: impl Read, mut replies: impl Write) -> io::Result<()> {
        loop {
            let mut head = [[0; 4]; 4];
            requests.read_exact(head.as_flattened_mut())?;
            let [operation, stream, argument, length] = head.map(i32::from_be_bytes);
            let length = usize::try_from(length).ok().filter(|&length| length <= MAX_MESSAGE);
            let mut bytes = vec![0; length.ok_or(io::ErrorKind::InvalidData)?];
            requests.read_exact(&mut bytes)?;
            let answer = self.answer(operation, stream, argument, &bytes);
            let (status, bytes) = answer.unwrap_or_else(|error| (FAILED, error.to_string().into_bytes()));
            replies.write_all(&[&status.to_be_bytes()[..], &(bytes.len() as i32).to_be_bytes(), &bytes].concat())?;
        }
    }

    fn answer(&mut self, operation: i32, number: i32, argument: i32, bytes: &[u8]) -> io::Result<(i32, Vec<u8>)> {
        let host = || String::from_utf8_lossy(bytes).to_ascii_lowercase();
        let status = match operation {
            LOOK_UP if self.grants.knows(&host()) => DONE,
            LOOK_UP => self.refuse(host()),
            CONNECT => self.connect(&host(), u16::try_from(argument).map_err(io::Error::other)?)?,
            SECURE => {
                let stream = self.stream(number)?;
                let (host, chain) = (stream.name().to_owned(), stream.secure());
                return Ok((DONE, chain.inspect_err(|error| self.warn(format!("no TLS with {host}: {error}")))?));
            }
            WRITE => self.stream(number)?.write(bytes).map(|()| DONE)?,
            READ => {
                let patience = u64::try_from(argument).ok().filter(|&millis| millis > 0).map(Duration::from_millis);
                return Ok(match self.stream(number)?.read(patience)? {
                    None => (NOTHING_YET, Vec::new()),
                    Some(bytes) => (if bytes.is_empty() { ENDED } else { DONE }, bytes),
                });
            }
            CLOSE | CLOSE_ALL => {
                self.streams.retain(|&other, _| operation == CLOSE && other != number);
                DONE
            }
            _ => return Err(io::ErrorKind::Unsupported.into()),
        };
        Ok((status, Vec::new()))
    }

    fn stream(&mut self, number: i32) -> io::Result<&mut Stream> {
        self.streams.get_mut(&number).ok_or_else(|| io::Error::other("Socket closed"))
    }

    fn connect(&mut self, host: &str, port: u16) -> io::Result<i32> {
        let Some(to) = self.grants.destination(host, port) else {
            return Ok(self.refuse(grants::as_grant(host, port)));
        };
        if self.streams.len() >= MAX_STREAMS {
            return Err(io::Error::other("Too many open files"));
        }
        let news = self.news.clone();
        let found = Box::new(move |token| drop(news.send(News::Token(token))));
        let stream = Stream::connect(host, &to, found).inspect_err(|error| {
            let whose = if to.is_mock { format!("the mock of {host} at ") } else { String::new() };
            self.warn(format!("cannot connect to {whose}{}:{}: {error}", to.host, to.port));
        })?;
        let number = self.numbers.find(|number| !self.streams.contains_key(number)).expect("the numbers never end");
        self.streams.insert(number, stream);
        Ok(number)
    }

    fn refuse(&mut self, host: String) -> i32 {
        let fits = host.len() <= MAX_HOST_LENGTH && self.refused.len() < MAX_REFUSED_HOSTS;
        if fits && self.refused.insert(host.clone()) {
            let _ = self.news.send(News::Refused(host));
        }
        REFUSED
    }

    /// The app rarely says why a request failed, so the user hears it from here.
    fn warn(&mut self, failure: String) {
        if self.failures.insert(failure.clone()) {
            log::warn!("{failure}");
        }
    }
}

#[cfg(test)]
mod tests {
    use std::net::TcpListener;

    use super::*;

    #[test]
    fn only_what_is_granted_is_connected_whatever_the_jvm_asks() {
        let [granted, other] = [(); 2].map(|()| TcpListener::bind("127.0.0.1:0").unwrap());
        let [open, closed] = [&granted, &other].map(|listener| listener.local_addr().unwrap().port());
        let (news, receiver) = mpsc::channel();
        let mut server = Server::new(Grants::new(&[format!("127.0.0.1:{open}")], &BTreeMap::new()).unwrap(), news);
        let mut connect = |host: &str, port: i32| server.answer(CONNECT, 0, port, host.as_bytes()).map(|reply| reply.0);

        assert!(STREAM_NUMBERS.contains(&connect("127.0.0.1", open.into()).unwrap()));
        assert_eq!(connect("127.0.0.1", closed.into()).unwrap(), REFUSED);
        assert_eq!(connect("localhost", open.into()).unwrap(), REFUSED);
        assert!(connect("127.0.0.1", i32::from(open) + 65_536).is_err());
        assert!(server.answer(WRITE, 7, 0, b"x").is_err());
        let oversized = [WRITE, 0, 0, i32::MAX].map(i32::to_be_bytes);
        assert_eq!(server.serve(oversized.as_flattened(), io::sink()).unwrap_err().kind(), io::ErrorKind::InvalidData);

        other.set_nonblocking(true).unwrap();
        assert!(granted.accept().is_ok() && other.accept().is_err());
        let mut effects = Effects::default();
        Relay(receiver).report(&mut effects);
        assert_eq!(effects.refused_hosts, [format!("127.0.0.1:{closed}"), format!("localhost:{open}")]);
    }
}
