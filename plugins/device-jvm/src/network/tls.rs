//! TLS is spoken here and not in the JVM, whose clock is virtual and whose random numbers follow from the run's seed.

use std::io;
use std::net::{Ipv4Addr, TcpStream};
use std::sync::{Arc, LazyLock};

use rustls::pki_types::ServerName;
use rustls::{ClientConfig, ClientConnection, RootCertStore};

/// Trusts what this machine does, or what `SSL_CERT_FILE` or `SSL_CERT_DIR` names.
static CONFIG: LazyLock<Arc<ClientConfig>> = LazyLock::new(|| {
    let found = rustls_native_certs::load_native_certs();
    found.errors.iter().for_each(|error| log::warn!("cannot read the trusted certificates: {error}"));
    let mut roots = RootCertStore::empty();
    roots.add_parsable_certificates(found.certs);
    #[allow(deprecated, reason = "ring has no post-quantum key exchange, but the alternative takes minutes to build")]
    let builder = ClientConfig::builder_with_provider(Arc::new(rustls::crypto::ring::default_provider()));
    let builder = builder.with_safe_default_protocol_versions().expect("the provider has the default versions");
    Arc::new(builder.with_root_certificates(roots).with_no_client_auth())
});

pub fn handshake(host: &str, tcp: &mut TcpStream) -> io::Result<ClientConnection> {
    let name = ServerName::try_from(host.to_owned()).map_err(io::Error::other)?;
    let mut connection = ClientConnection::new(CONFIG.clone(), name).map_err(io::Error::other)?;
    while connection.is_handshaking() {
        connection.complete_io(tcp)?;
    }
    Ok(connection)
}

/// A certificate for a mocked host, as HTTP clients look for the host's name in one. Its key and signature are blank.
pub fn stand_in(host: &str) -> Vec<u8> {
    let sequence = |parts: &[&[u8]]| der(0x30, &parts.concat());
    let ed25519 = sequence(&[&der(0x06, &[43, 101, 112])]);
    let name = sequence(&[&der(0x31, &sequence(&[&der(0x06, &[85, 4, 3]), &der(0x0c, b"Seedwalk mock")]))]);
    let validity = sequence(&[&der(0x17, b"700101000000Z"), &der(0x17, b"491231000000Z")]);
    let key = sequence(&[&ed25519, &der(0x03, &[0; 33])]);
    let subject = host.parse::<Ipv4Addr>().map_or_else(|_| der(0x82, host.as_bytes()), |ip| der(0x87, &ip.octets()));
    let alternative_name = sequence(&[&der(0x06, &[85, 29, 17]), &der(0x04, &sequence(&[&subject]))]);
    let (version, serial) = (der(0xa0, &der(0x02, &[2])), der(0x02, &[1]));
    let extensions = der(0xa3, &sequence(&[&alternative_name]));
    let signed = sequence(&[&version, &serial, &ed25519, &name, &validity, &name, &key, &extensions]);
    sequence(&[&signed, &ed25519, &der(0x03, &[0; 65])])
}

fn der(tag: u8, content: &[u8]) -> Vec<u8> {
    let length = match (content.len() as u16).to_be_bytes() {
        [0, short @ ..0x80] => vec![short],
        [0, long] => vec![0x81, long],
        [high, low] => vec![0x82, high, low],
    };
    [&[tag], &length[..], content].concat()
}
