//! What every request must get past, so that no other site can use a visitor's browser to get in.

use std::net::IpAddr;
use std::sync::Arc;

use axum::Extension;
use axum::extract::{Request, State};
use axum::http::header::{self, HeaderMap, HeaderName, HeaderValue};
use axum::http::uri::Authority;
use axum::http::{Method, StatusCode};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use super::security_policy::content_security_policy;
use crate::config::web::WebConfig;

/// The address at the other end of the connection that a request came on. It may be a proxy's.
#[derive(Clone, Copy)]
pub(crate) struct RemoteAddress(pub(crate) IpAddr);

/// Who made a request that has got past the guard.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Requester {
    pub(crate) address: IpAddr,
    /// The link that this visitor can pass on to others.
    pub(crate) link: String,
    /// The request has not crossed a network, as far as can be told. That proves no one the host.
    pub(crate) is_on_this_computer: bool,
    /// Where the visitor may have loaded the page from.
    origins: Vec<String>,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
enum Forbidden {
    #[error(
        "This room does not answer to that name. Use its IP address, \
         or ask the host to start it with --web-url and this name."
    )]
    Host,
    #[error("This room takes no requests from other sites. Open its own page.")]
    Origin,
    #[error("The proxy's X-Forwarded-For does not end in an IP address. Tell the host.")]
    Forwarding,
}

const ON_EVERY_ANSWER: [(HeaderName, &str); 3] = [
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    // A private table's code is in its link.
    (header::REFERRER_POLICY, "no-referrer"),
    // After an upgrade, an old page must not meet the new server.
    (header::CACHE_CONTROL, "no-cache"),
];

pub(crate) async fn guard(
    State(config): State<Arc<WebConfig>>,
    Extension(RemoteAddress(remote)): Extension<RemoteAddress>,
    mut request: Request,
    next: Next,
) -> Response {
    // The host's key is posted from a file, which has no origin. Such a post changes nothing.
    if request.method() == Method::POST && request.uri().path() == "/host" {
        request.headers_mut().remove(header::ORIGIN);
    }
    let checked = check(&config, remote, request.headers());
    let policy = content_security_policy(checked.as_ref().map_or(&[], |it| &it.origins));
    let mut response = match checked {
        Ok(requester) => {
            request.extensions_mut().insert(requester);
            next.run(request).await
        }
        Err(forbidden) => (StatusCode::FORBIDDEN, forbidden.to_string()).into_response(),
    };
    response.headers_mut().insert(header::CONTENT_SECURITY_POLICY, policy);
    for (name, value) in ON_EVERY_ANSWER {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    response
}

fn check(config: &WebConfig, remote: IpAddr, headers: &HeaderMap) -> Result<Requester, Forbidden> {
    let host = headers.get(header::HOST).and_then(|host| host.to_str().ok());
    let host = host.filter(|host| !host.contains('@')).ok_or(Forbidden::Host)?;
    let host: Authority = host.to_ascii_lowercase().parse().map_err(|_| Forbidden::Host)?;
    if !is_local(host.host()) && config.url.as_ref().is_none_or(|url| url.host() != host.host()) {
        return Err(Forbidden::Host);
    }
    let (direct, public) = (format!("http://{host}"), config.url.as_ref().map(|it| it.to_string()));
    let origins: Vec<String> = [&direct].into_iter().chain(&public).cloned().collect();
    let is_ours = |origin: &HeaderValue| origins.iter().any(|it| origin == it);
    // A script sends no origin, and has no visitor to deceive.
    if !headers.get_all(header::ORIGIN).iter().all(is_ours) {
        return Err(Forbidden::Origin);
    }
    let is_on_this_computer = is_direct(config, remote, host.host(), headers)
        && headers.get_all(header::ORIGIN).iter().all(|origin| *origin == direct);
    let lan = config.lan_address.filter(|_| is_this_computer(host.host()));
    let link = public.or(lan.map(|address| format!("http://{address}"))).unwrap_or(direct);
    let address = client_address(config, remote, headers)?;
    Ok(Requester { address, link, is_on_this_computer, origins })
}

/// Whether a request is both from this computer and for it, and shows no sign of a proxy.
fn is_direct(config: &WebConfig, remote: IpAddr, host: &str, headers: &HeaderMap) -> bool {
    const LEFT_BY_PROXIES: [&str; 5] =
        ["forwarded", "via", "x-forwarded-for", "x-forwarded-host", "x-real-ip"];
    // A server that is bound to one address cannot be reached over loopback.
    let is_ours =
        |it: IpAddr| it.is_loopback() || config.lan_address.is_some_and(|lan| lan.ip() == it);
    is_ours(remote)
        && (host == "localhost" || address_in(host).is_some_and(is_ours))
        && !LEFT_BY_PROXIES.iter().any(|&name| headers.contains_key(name))
}

/// Whether no site on the internet can own this name, and so point it at the room.
fn is_local(host: &str) -> bool {
    address_in(host).is_some()
        || !host.contains('.')
        || [".local", ".localhost", ".home.arpa"].iter().any(|ending| host.ends_with(ending))
}

fn is_this_computer(host: &str) -> bool {
    host == "localhost"
        || address_in(host).is_some_and(|it| it.is_loopback() || it.is_unspecified())
}

fn address_in(host: &str) -> Option<IpAddr> {
    host.trim_matches(['[', ']']).parse().ok()
}

/// Only the last address in the header is the proxy's word. The client wrote the rest.
fn client_address(
    config: &WebConfig,
    remote: IpAddr,
    headers: &HeaderMap,
) -> Result<IpAddr, Forbidden> {
    let is_trusted = config.trusted_proxies.iter().any(|proxy| proxy.to_canonical() == remote);
    let forwarded = headers.get_all("x-forwarded-for").iter().next_back().filter(|_| is_trusted);
    let Some(forwarded) = forwarded else { return Ok(remote) };
    let last = forwarded.to_str().ok().and_then(|list| list.rsplit(',').next());
    let address = last.and_then(|last| address_in(last.trim())).ok_or(Forbidden::Forwarding)?;
    Ok(address.to_canonical())
}

#[cfg(test)]
mod tests;
