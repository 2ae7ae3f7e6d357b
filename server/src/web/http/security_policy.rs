//! The Content-Security-Policy, which lets the page load and reach nothing but its own room.

use axum::http::HeaderValue;

/// The policy for a page that is served at any of `origins`.
pub(crate) fn content_security_policy(origins: &[String]) -> HeaderValue {
    // In Safari 15, `'self'` does not cover a WebSocket.
    let sockets: String = origins.iter().map(|it| format!(" {}", socket_source(it))).collect();
    let policy = format!(
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
         connect-src 'self'{sockets}; base-uri 'none'; form-action 'none'; \
         frame-ancestors 'none'; require-trusted-types-for 'script'; trusted-types 'none'"
    );
    policy.try_into().expect("a source is made of letters, digits and punctuation")
}

/// The WebSocket's scheme and host. A policy cannot spell some hosts, such as an IPv6 address, and
/// for those the scheme alone is the narrowest source that works.
fn socket_source(origin: &str) -> String {
    let (scheme, host) = match origin.strip_prefix("https://") {
        Some(host) => ("wss:", host),
        None => ("ws:", origin.trim_start_matches("http://")),
    };
    let can_be_spelled = host.chars().all(|it| it.is_ascii_alphanumeric() || "-.:".contains(it));
    if can_be_spelled { format!("{scheme}//{host}") } else { scheme.to_owned() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_socket_is_named_by_its_host_wherever_a_policy_can_spell_that() {
        assert_eq!(socket_source("http://192.0.2.2:21021"), "ws://192.0.2.2:21021");
        assert_eq!(socket_source("https://parlor.example.org"), "wss://parlor.example.org");
        for origin in ["http://[2001:db8::2]:21021", "http://lab_3", "http://lab;sandbox"] {
            assert_eq!(socket_source(origin), "ws:", "{origin}");
        }
    }
}
