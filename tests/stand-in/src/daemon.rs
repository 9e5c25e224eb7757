//! The protocol between an adb server and a device: streams, multiplexed over one connection.

use std::collections::HashMap;
use std::io::{self, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::os::unix::net::UnixStream;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex};
use std::thread;

use crate::{Shared, rpc, shell, sync};

/// The first version without checksums.
const VERSION: u32 = 0x0100_0001;
const MAX_PAYLOAD: usize = 256 << 10;
const AUTH_TOKEN: u32 = 1;
const AUTH_SIGNATURE: u32 = 2;

/// The connection to a server.
pub struct Cable {
    stream: Mutex<TcpStream>,
    /// Whether the device has stopped answering on it.
    pub silent: AtomicBool,
}

impl Cable {
    pub fn cut(&self) {
        let _ = self.stream.lock().unwrap().shutdown(Shutdown::Both);
    }

    fn send(&self, command: &[u8; 4], first: u32, second: u32, payload: &[u8]) -> io::Result<()> {
        if self.silent.load(Ordering::SeqCst) && command != b"CNXN" {
            return Ok(());
        }
        let code = u32::from_le_bytes(*command);
        let header = [code, first, second, payload.len() as u32, 0, !code].map(u32::to_le_bytes);
        self.stream.lock().unwrap().write_all(&[header.as_flattened(), payload].concat())
    }
}

/// Our end of a service's socket, and the way to tell its pump that the server has taken a packet.
struct Stream(UnixStream, Sender<()>);

impl Drop for Stream {
    fn drop(&mut self) {
        let _ = self.0.shutdown(Shutdown::Both);
    }
}

pub fn serve(mut server: TcpStream, phone: &Shared) -> io::Result<()> {
    server.set_nodelay(true)?;
    let cable = Arc::new(Cable { stream: Mutex::new(server.try_clone()?), silent: phone.lock().is_hung.into() });
    phone.lock().cables.push(cable.clone());
    // Each stream goes by the server's number for it on both sides.
    let mut streams: HashMap<u32, Stream> = HashMap::new();
    loop {
        let mut header = [[0; 4]; 6];
        server.read_exact(header.as_flattened_mut())?;
        let [_, id, _, length, ..] = header.map(u32::from_le_bytes);
        let mut payload = vec![0; length as usize];
        server.read_exact(&mut payload)?;
        match &header[0] {
            b"CNXN" if phone.lock().is_authorised => {
                cable.send(b"CNXN", VERSION, MAX_PAYLOAD as u32, b"device::ro.product.model=StandIn;features=cmd")?;
            }
            b"CNXN" => cable.send(b"AUTH", AUTH_TOKEN, 0, &[7; 20])?,
            b"AUTH" if id == AUTH_SIGNATURE => cable.send(b"AUTH", AUTH_TOKEN, 0, &[7; 20])?,
            _ if cable.silent.load(Ordering::SeqCst) => {}
            b"OPEN" => match open(String::from_utf8_lossy(&payload).trim_end_matches('\0'), phone)? {
                None => cable.send(b"CLSE", 0, id, &[])?,
                Some(socket) => {
                    let (taken, wait) = mpsc::channel();
                    streams.insert(id, Stream(socket.try_clone()?, taken));
                    cable.send(b"OKAY", id, id, &[])?;
                    let cable = cable.clone();
                    thread::spawn(move || pump(socket, &cable, id, &wait));
                }
            },
            b"WRTE" => {
                let _ = streams.get_mut(&id).map(|stream| stream.0.write_all(&payload));
                cable.send(b"OKAY", id, id, &[])?;
            }
            b"OKAY" => drop(streams.get(&id).map(|stream| stream.1.send(()))),
            b"CLSE" => drop(streams.remove(&id)),
            _ => {}
        }
    }
}

/// Starts the service on a thread of its own, and returns the socket to it.
fn open(service: &str, phone: &Shared) -> io::Result<Option<UnixStream>> {
    let (ours, theirs) = UnixStream::pair()?;
    let (phone, service) = (phone.clone(), service.to_owned());
    phone.lock().requests.push(service.clone());
    let is_listening = phone.lock().servers > 0;
    match service.split_once(':') {
        Some(("exec", _)) => thread::spawn(move || shell::run(&service["exec:".len()..], theirs, &phone)),
        Some(("sync", "")) => thread::spawn(move || sync::serve(theirs, &phone)),
        Some(("tcp", "9008")) if is_listening => thread::spawn(move || rpc::serve(&theirs, &phone)),
        _ => return Ok(None),
    };
    Ok(Some(ours))
}

fn pump(mut service: UnixStream, cable: &Cable, id: u32, taken: &Receiver<()>) -> io::Result<()> {
    let mut buffer = vec![0; MAX_PAYLOAD];
    while let Ok(length @ 1..) = service.read(&mut buffer) {
        cable.send(b"WRTE", id, id, &buffer[..length])?;
        if taken.recv().is_err() {
            return Ok(());
        }
    }
    cable.send(b"CLSE", id, id, &[])
}
