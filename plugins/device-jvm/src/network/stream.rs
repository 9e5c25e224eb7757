//! One relayed connection.

use std::io::{self, ErrorKind, Read, Write};
use std::net::{TcpStream, ToSocketAddrs};
use std::time::Duration;

use rustls::ClientConnection;

use super::MAX_MESSAGE;
use super::grants::Destination;
use super::http::{Conversation, Expecting, Found};
use super::tls;

/// The device's clock stands still while the relay waits. Once this has passed, the clock moves on without the answer.
const PATIENCE: Duration = Duration::from_secs(10);

/// How long an answer is waited for in a protocol that does not say whether one will come.
const SHORT_PATIENCE: Duration = Duration::from_millis(300);

const MAX_ADDRESSES: usize = 4;

pub struct Stream {
    /// The host as the app named it.
    name: String,
    is_mock: bool,
    tcp: TcpStream,
    tls: Option<ClientConnection>,
    conversation: Conversation,
    /// Whether the other side has let a wait run out, and has said nothing since.
    stalled: bool,
}

impl Stream {
    pub fn connect(name: &str, to: &Destination, found: Found) -> io::Result<Self> {
        let mut tcp = Err(io::Error::from(ErrorKind::AddrNotAvailable));
        for address in (to.host.as_str(), to.port).to_socket_addrs()?.take(MAX_ADDRESSES) {
            tcp = tcp.or_else(|_| TcpStream::connect_timeout(&address, PATIENCE));
        }
        let tcp = tcp?;
        tcp.set_nodelay(true)?;
        tcp.set_write_timeout(Some(PATIENCE))?;
        let conversation = Conversation::new(found);
        Ok(Self { name: name.to_owned(), is_mock: to.is_mock, tcp, tls: None, conversation, stalled: false })
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// Goes on under TLS. Returns the host's certificates, in DER.
    pub fn secure(&mut self) -> io::Result<Vec<u8>> {
        if self.is_mock {
            return Ok(tls::stand_in(&self.name));
        }
        self.wait_for(PATIENCE)?;
        let tls = self.tls.insert(tls::handshake(&self.name, &mut self.tcp)?);
        Ok(tls.peer_certificates().into_iter().flatten().flat_map(|certificate| certificate.to_vec()).collect())
    }

    pub fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.conversation.sent(bytes);
        self.stalled = false;
        self.wait_for(PATIENCE)?;
        match &mut self.tls {
            Some(tls) => {
                let mut stream = rustls::Stream::new(tls, &mut self.tcp);
                stream.write_all(bytes).and_then(|()| stream.flush())
            }
            None => self.tcp.write_all(bytes),
        }
    }

    /// The next bytes, which are none at the end; or `None` if nothing has come. `patience` is the app's own.
    pub fn read(&mut self, patience: Option<Duration>) -> io::Result<Option<Vec<u8>>> {
        let wait = match self.conversation.expecting() {
            Expecting::Answer if !self.stalled => PATIENCE,
            Expecting::Perhaps if !self.stalled => SHORT_PATIENCE,
            _ => Duration::ZERO,
        };
        self.wait_for(patience.map_or(wait, |own| own.min(wait)))?;
        let mut bytes = vec![0; MAX_MESSAGE];
        let count = match &mut self.tls {
            Some(tls) => rustls::Stream::new(tls, &mut self.tcp).read(&mut bytes),
            None => self.tcp.read(&mut bytes),
        };
        match count {
            Ok(count) => bytes.truncate(count),
            // Many servers close without TLS's farewell, and Android takes that as the end too.
            Err(error) if error.kind() == ErrorKind::UnexpectedEof => bytes.clear(),
            Err(error) if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::TimedOut) => {
                self.stalled = true;
                self.conversation.paused();
                return Ok(None);
            }
            Err(error) => return Err(error),
        }
        self.stalled = false;
        self.conversation.received(&bytes);
        Ok(Some(bytes))
    }

    fn wait_for(&self, time: Duration) -> io::Result<()> {
        self.tcp.set_nonblocking(time.is_zero())?;
        self.tcp.set_read_timeout(Some(time).filter(|time| !time.is_zero()))
    }
}
