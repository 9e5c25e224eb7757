//! Pushing and pulling files.

use std::io::{self, Read, Write};
use std::os::unix::net::UnixStream;

use crate::Shared;

pub fn serve(mut socket: UnixStream, phone: &Shared) -> io::Result<()> {
    let (mut path, mut content) = (String::new(), Vec::new());
    loop {
        let mut header = [[0; 4]; 2];
        socket.read_exact(header.as_flattened_mut())?;
        let mut bytes = vec![0; if header[0] == *b"DONE" { 0 } else { u32::from_le_bytes(header[1]) as usize }];
        socket.read_exact(&mut bytes)?;
        let mut send =
            |id: &[u8], bytes: &[u8]| socket.write_all(&[id, &(bytes.len() as u32).to_le_bytes(), bytes].concat());
        match &header[0] {
            b"SEND" => path = String::from_utf8_lossy(&bytes).rsplit_once(',').unwrap_or_default().0.to_owned(),
            b"DATA" => content.extend(bytes),
            b"DONE" => {
                phone.lock().files.insert(path.clone(), std::mem::take(&mut content));
                send(b"OKAY", &[])?;
            }
            b"RECV" => {
                let file = phone.lock().files.get(&*String::from_utf8_lossy(&bytes)).cloned();
                let Some(file) = file else { return send(b"FAIL", b"No such file or directory") };
                file.chunks(64 << 10).try_for_each(|chunk| send(b"DATA", chunk))?;
                send(b"DONE", &[])?;
            }
            _ => return Ok(()),
        }
    }
}
