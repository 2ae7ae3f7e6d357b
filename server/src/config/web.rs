use std::fmt;
use std::net::{IpAddr, SocketAddr};
use std::str::FromStr;

use axum::http::Uri;
use parlor_protocol::Token;
use serde::{Deserialize, Serialize};

/// How a server meets browsers.
#[derive(Clone, Debug, Default)]
pub struct WebConfig {
    /// Where people find the page, if that is a name or a proxy and not this computer's address.
    pub url: Option<WebUrl>,
    /// The address to show to others when the page is opened on the server's own computer.
    pub lan_address: Option<SocketAddr>,
    /// Proxies that are believed when their `X-Forwarded-For` says who is calling.
    pub trusted_proxies: Vec<IpAddr>,
    /// What a classmate types to come by ssh, if they can.
    pub ssh_command: Option<String>,
    /// What opens `/host` on the server's own computer. With none, nothing does.
    pub host_page_key: Option<Token>,
}

/// A scheme, a host and perhaps a port, such as `https://parlor.example.org`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct WebUrl {
    /// As a browser spells it in `Origin`.
    origin: String,
    host: String,
}

impl WebUrl {
    pub(crate) fn host(&self) -> &str {
        &self.host
    }
}

impl FromStr for WebUrl {
    type Err = &'static str;

    fn from_str(typed: &str) -> Result<Self, Self::Err> {
        const ADVICE: &str =
            "give http:// or https:// and a host, with no path, such as https://parlor.example.org";
        let url: Uri = typed.trim().to_ascii_lowercase().parse().map_err(|_| ADVICE)?;
        let (scheme, usual_port) = match url.scheme_str() {
            Some("http") => ("http", ":80"),
            Some("https") => ("https", ":443"),
            _ => return Err(ADVICE),
        };
        let is_bare = url.path() == "/" && url.query().is_none() && !typed.contains(['@', '#']);
        let authority =
            url.authority().filter(|it| is_bare && !it.host().is_empty()).ok_or(ADVICE)?;
        let (host, whole) = (authority.host(), authority.as_str());
        if whole != host && authority.port().is_none() {
            return Err(ADVICE);
        }
        let origin = format!("{scheme}://{}", whole.strip_suffix(usual_port).unwrap_or(whole));
        Ok(Self { origin, host: host.to_owned() })
    }
}

impl fmt::Display for WebUrl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.origin)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(typed: &str) -> Option<String> {
        typed.parse::<WebUrl>().ok().map(|url| url.to_string())
    }

    #[test]
    fn a_url_is_spelled_as_a_browser_would() {
        assert_eq!(read("HTTPS://Parlor.Example.org:443/").unwrap(), "https://parlor.example.org");
        assert_eq!(read("http://[2001:db8::1]:8080").unwrap(), "http://[2001:db8::1]:8080");
    }

    #[test]
    fn anything_but_a_scheme_and_a_host_is_refused() {
        let tails = ["", "a.org/games", "a.org?x", "ann@a.org", "a.org:99999", ":80", "a b"];
        let others = ["a.org", "ftp://a.org", ""].map(String::from);
        for typed in tails.map(|tail| format!("http://{tail}")).iter().chain(&others) {
            assert_eq!(read(typed), None, "{typed}");
        }
    }
}
