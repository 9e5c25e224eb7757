//! Which hosts an app may reach, and where its connections to them go.

use std::collections::BTreeMap;
use std::net::IpAddr;

use anyhow::{Result, ensure};
use seedwalk_sdk::BadInput;

const WEB_PORTS: [u16; 2] = [80, 443];

/// A name or an address in lower case, and perhaps a port.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Address {
    pub host: String,
    pub port: Option<u16>,
}

impl Address {
    fn parse(text: &str) -> Option<Self> {
        let (host, port) = match text.trim().split_once(':') {
            Some((host, port)) => (host, Some(port.parse().ok()?)),
            None => (text.trim(), None),
        };
        let is_label = |label: &str| {
            !label.is_empty() && label.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte))
        };
        host.split('.').all(is_label).then(|| Self { host: host.to_ascii_lowercase(), port })
    }

    fn granted(text: &str, option: &str) -> Result<Self> {
        Ok(Self::parse(text).ok_or_else(|| {
            BadInput(format!(
                "device.{option}: {text:?} is no host; write each one out, like api.example.com or api.example.com:8443"
            ))
        })?)
    }
}

/// Where a connection goes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Destination {
    pub host: String,
    pub port: u16,
    /// A mock speaks plain HTTP, also where the app asks for TLS.
    pub is_mock: bool,
}

/// What the profile allows.
#[derive(Clone, Debug, Default)]
pub struct Grants {
    hosts: Vec<Address>,
    /// Those with a port come first.
    mocks: Vec<(Address, Destination)>,
}

impl Grants {
    pub fn new(hosts: &[String], mocks: &BTreeMap<String, String>) -> Result<Self> {
        let hosts = hosts.iter().map(|host| Address::granted(host, "hosts")).collect::<Result<_>>()?;
        let mocks = mocks.iter().map(|(host, mock)| Ok((Address::granted(host, "mocks")?, mock_at(mock)?)));
        let mut mocks = mocks.collect::<Result<Vec<_>>>()?;
        mocks.sort_by_key(|(address, _)| address.port.is_none());
        Ok(Self { hosts, mocks })
    }

    pub fn is_empty(&self) -> bool {
        self.hosts.is_empty() && self.mocks.is_empty()
    }

    fn addresses(&self) -> impl Iterator<Item = &Address> {
        self.hosts.iter().chain(self.mocks.iter().map(|(address, _)| address))
    }

    pub fn knows(&self, host: &str) -> bool {
        self.addresses().any(|address| address.host.eq_ignore_ascii_case(host))
    }

    pub fn destination(&self, host: &str, port: u16) -> Option<Destination> {
        let named = |address: &Address| address.host.eq_ignore_ascii_case(host);
        let mock = self.mocks.iter().find(|(address, _)| named(address) && address.port.is_none_or(|own| own == port));
        let open = |address: &&Address| address.port.map_or(WEB_PORTS.contains(&port), |own| own == port);
        let real = || self.hosts.iter().filter(open).find(|address| named(address));
        let real = || real().map(|address| Destination { host: address.host.clone(), port, is_mock: false });
        mock.map(|(_, mock)| mock.clone()).or_else(real)
    }

    /// The JVM's name table. Its address is from a range that is never routed: the relay goes by the name alone.
    pub fn hosts_file(&self) -> String {
        let names = self.addresses().map(|address| &address.host);
        let names = names.filter(|host| *host != "localhost" && host.parse::<IpAddr>().is_err());
        names.fold("127.0.0.1 localhost\n".to_owned(), |file, host| file + &format!("198.18.0.1 {host}\n"))
    }
}

/// How a refused connection is reported: as it would have to be granted.
pub fn as_grant(host: &str, port: u16) -> String {
    if WEB_PORTS.contains(&port) { host.to_owned() } else { format!("{host}:{port}") }
}

fn mock_at(text: &str) -> Result<Destination> {
    ensure!(
        !text.starts_with("https:"),
        BadInput(format!("device.mocks: a mock speaks plain HTTP, also for an https host; write {text:?} with http:"))
    );
    match Address::parse(text.trim_start_matches("http://").trim_end_matches('/')) {
        Some(Address { host, port: Some(port) }) => Ok(Destination { host, port, is_mock: true }),
        _ => Err(BadInput(format!("device.mocks: {text:?} is no host and port; write it like 127.0.0.1:8080")).into()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn grants(hosts: &[&str], mocks: &[(&str, &str)]) -> Result<Grants> {
        let hosts: Vec<String> = hosts.iter().map(|&host| host.into()).collect();
        Grants::new(&hosts, &mocks.iter().map(|&(host, mock)| (host.into(), mock.into())).collect())
    }

    #[test]
    fn a_grant_covers_one_name_and_its_ports() {
        let mocks = [("m.test", "http://127.0.0.1:1/"), ("m.test:81", "localhost:2")];
        let grants = grants(&["API.test", "db.test:5432"], &mocks).unwrap();
        let port = |host, port| grants.destination(host, port).map(|to| (to.port, to.is_mock));
        assert_eq!([port("api.test", 443), port("Api.Test", 80)], [Some((443, false)), Some((80, false))]);
        assert_eq!([port("m.test", 443), port("m.test", 81)], [Some((1, true)), Some((2, true))]);
        assert_eq!(port("db.test", 5432), Some((5432, false)));
        for (host, refused) in [("api.test", 22), ("db.test", 443), ("x.api.test", 443), ("api.test.x", 443)] {
            assert_eq!(port(host, refused), None, "{host}:{refused}");
        }
    }

    #[test]
    fn what_is_no_host_is_refused() {
        for host in ["https://api.test", "*.test", "api.test/v1", "", "a.test:99999", "a b"] {
            assert!(grants(&[host], &[]).unwrap_err().to_string().contains("is no host"), "{host}");
        }
        assert!(grants(&[], &[("a.test", "127.0.0.1")]).is_err());
        assert!(grants(&[], &[("a.test", "https://127.0.0.1:1")]).unwrap_err().to_string().contains("plain HTTP"));
    }
}
