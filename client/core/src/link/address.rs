use std::fmt;
use std::net::{IpAddr, Ipv6Addr, SocketAddr};
use std::str::FromStr;

use parlor_protocol::{DEFAULT_PORT, Fingerprint, tidy};
use serde::{Deserialize, Serialize};

/// One server on the network. Its key tells it from any other that may answer at its address.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Remote {
    pub address: Address,
    pub fingerprint: Fingerprint,
}

/// Where a server is, as a person gives it: a name or numbers, perhaps a port, or a pasted link.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Address {
    host: String,
    port: u16,
}

impl Address {
    /// A name or an IP address, with no brackets.
    pub fn host(&self) -> &str {
        &self.host
    }

    /// The port that was given, or else the default.
    pub fn port(&self) -> u16 {
        self.port
    }

    pub fn is_this_computer(&self) -> bool {
        let local = |ip: IpAddr| ip.to_canonical().is_loopback() || ip.is_unspecified();
        self.host == "localhost" || self.host.parse().is_ok_and(local)
    }
}

impl FromStr for Address {
    type Err = &'static str;

    fn from_str(typed: &str) -> Result<Self, Self::Err> {
        const ADVICE: &str = "That is not an address. Type it as the host's screen shows it, such as 192.168.1.20:21021.";
        let typed = tidy(typed);
        let link = typed.trim_matches(['<', '>', '"', '\'']);
        let link = link.split_once("://").map_or(link, |(_scheme, rest)| rest);
        let (host, port) =
            split_port(link.split(['/', '?', '#']).next().unwrap_or(link)).ok_or(ADVICE)?;
        let is_name =
            !host.is_empty() && host.chars().all(|c| c.is_alphanumeric() || "-._".contains(c));
        match port.map_or(Ok(DEFAULT_PORT), str::parse) {
            Ok(port @ 1..) if is_name || is_ipv6(host) => Ok(Self { host: host.to_owned(), port }),
            _ => Err(ADVICE),
        }
    }
}

fn split_port(both: &str) -> Option<(&str, Option<&str>)> {
    if let Some(bracketed) = both.strip_prefix('[') {
        return match bracketed.split_once(']')? {
            (host, "") => Some((host, None)),
            (host, rest) => Some((host, Some(rest.strip_prefix(':')?))),
        };
    }
    Some(match both.split_once(':') {
        Some((host, port)) if !is_ipv6(both) => (host, Some(port)),
        _ => (both, None),
    })
}

/// A link-local address has its interface after a `%`.
fn is_ipv6(host: &str) -> bool {
    let (address, zone) = host.split_once('%').unwrap_or((host, ""));
    address.parse::<Ipv6Addr>().is_ok()
        && zone.chars().all(|c| c.is_ascii_alphanumeric() || "-._".contains(c))
}

impl From<SocketAddr> for Address {
    fn from(address: SocketAddr) -> Self {
        let host = match address {
            SocketAddr::V6(v6) if v6.scope_id() != 0 => format!("{}%{}", v6.ip(), v6.scope_id()),
            _ => address.ip().to_string(),
        };
        Self { host, port: address.port() }
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { host, port } = self;
        f.pad(&if host.contains(':') {
            format!("[{host}]:{port}")
        } else {
            format!("{host}:{port}")
        })
    }
}

impl TryFrom<String> for Address {
    type Error = &'static str;

    fn try_from(stored: String) -> Result<Self, Self::Error> {
        stored.parse()
    }
}

impl From<Address> for String {
    fn from(address: Address) -> Self {
        address.to_string()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check(expected: Option<&str>, spellings: &[&str]) {
        for typed in spellings {
            assert_eq!(
                typed.parse().ok().map(|it: Address| it.to_string()).as_deref(),
                expected,
                "{typed}"
            );
        }
    }

    #[test]
    fn names_numbers_and_links_all_work() {
        check(Some("ann.local:21021"), &["Ann.local", " ann.local:21021\r", "http://ann.local"]);
        check(Some("192.0.2.7:80"), &["192.0.2.7:80", "<http://192.0.2.7:80/t/KQ7M?x#y>"]);
        check(Some("[::1]:21021"), &["::1", "[::1]", "[::1]:21021", "https://[::1]:21021/"]);
        check(Some("[fe80::1%eth0]:9"), &["[fe80::1%eth0]:9"]);
    }

    #[test]
    fn anything_else_is_refused() {
        check(
            None,
            &["", ":80", "ann:", "ann:0", "ann:65536", "ann:x", "a b", "[::1", "[::1]9", "a\x1b"],
        );
    }
}
