//! Keeps other sites in the user's browser, and other users of the machine, from reading or driving the page.

use constant_time_eq::constant_time_eq;
use seedwalk_engine::{Error, Result};

use super::http::Request;

pub struct Gate {
    /// The start of every path: a secret between slashes.
    pub prefix: String,
}

impl Gate {
    pub fn new() -> Result<Self> {
        let mut secret = [0; 16];
        getrandom::fill(&mut secret)
            .map_err(|error| Error::Failed(format!("cannot make the page's address: {error}")))?;
        Ok(Self { prefix: format!("/{:032x}/", u128::from_le_bytes(secret)) })
    }

    /// The path after the secret, or why the request is refused.
    pub fn admit<'a>(&self, request: &'a Request) -> Result<&'a str, &'static str> {
        // A site that points its own name at 127.0.0.1 is its own origin, but the browser still sends that name.
        let host = request.host.as_deref().filter(|host| is_loopback(host));
        let host = host.ok_or("this page answers only as 127.0.0.1 or localhost")?;
        let own = match &request.origin {
            Some(origin) => origin.strip_prefix("http://") == Some(host),
            None => request.method == "GET",
        };
        if !own {
            return Err("this page takes requests only from itself");
        }
        match request.path.split_at_checked(self.prefix.len()) {
            Some((prefix, rest)) if constant_time_eq(prefix.as_bytes(), self.prefix.as_bytes()) => Ok(rest),
            _ => Err("open the whole address that seedwalk printed"),
        }
    }
}

/// Any port will do, since a tunnel may change it.
fn is_loopback(host: &str) -> bool {
    let name = host.rsplit_once(':').filter(|(_, port)| port.parse::<u16>().is_ok()).map_or(host, |(name, _)| name);
    ["127.0.0.1", "localhost", "[::1]"].contains(&name)
}
