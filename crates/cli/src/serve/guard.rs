//! Which requests get in.

use hyper::header::{
    CACHE_CONTROL, CONTENT_SECURITY_POLICY, HOST, HeaderMap, HeaderName, HeaderValue, ORIGIN,
    X_CONTENT_TYPE_OPTIONS,
};
use hyper::http::uri::Authority;

/// The page loads nothing from elsewhere, runs no inline script, and cannot be framed.
const POLICY: &str = "default-src 'self'; base-uri 'none'; form-action 'none'; \
                      frame-ancestors 'none'; require-trusted-types-for 'script'";

/// Every answer has these.
pub(super) const HEADERS: [(HeaderName, &str); 3] = [
    (CONTENT_SECURITY_POLICY, POLICY),
    (X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (CACHE_CONTROL, "no-store"),
];

/// Another site can make a browser send requests here: under its own name, if it points that at
/// the loopback address, or else under ours with its own `Origin`. Any port will do, so that the
/// page works through a tunnel.
pub(super) fn check_sender(headers: &HeaderMap) -> Result<(), &'static str> {
    let mut hosts = headers.get_all(HOST).iter();
    let host = hosts.next().filter(|_| hosts.next().is_none()).and_then(|it| it.to_str().ok());
    let host = host.filter(|host| is_loopback(host));
    let own = format!("http://{}", host.ok_or("the Host must be 127.0.0.1 or localhost")?);
    let is_own = |origin: &HeaderValue| origin.as_bytes().eq_ignore_ascii_case(own.as_bytes());
    let is_from_page = headers.get_all(ORIGIN).iter().all(is_own);
    is_from_page.then_some(()).ok_or("the Origin must be this server's own page")
}

fn is_loopback(host: &str) -> bool {
    let is_named = |host: Authority| {
        ["127.0.0.1", "localhost"].iter().any(|name| host.host().eq_ignore_ascii_case(name))
    };
    !host.contains('@') && host.parse().is_ok_and(is_named)
}
