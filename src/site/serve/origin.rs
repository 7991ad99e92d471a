//! Refuses what another site's page, a rebound host name or an unannounced proxy sends, and limits what our pages may do.

use std::net::IpAddr;
use std::str::FromStr;

use axum::http::header::{self, HeaderName};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderValue, Method, Request, Uri};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use super::refusal::Refusal;
use crate::problem::Problem;

pub const ENCODED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-');

/// A response that sets one of these itself keeps its own.
const PROTECTIONS: [(&str, &str); 7] = [
    (
        "content-security-policy",
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; font-src 'self'; \
         connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    ),
    ("x-content-type-options", "nosniff"),
    ("x-frame-options", "DENY"),
    ("referrer-policy", "same-origin"),
    ("cross-origin-opener-policy", "same-origin"),
    ("cross-origin-resource-policy", "same-origin"),
    ("cache-control", "no-store"),
];

/// The address at which people reach the site through a proxy.
#[derive(Clone, Debug)]
pub struct PublicUrl {
    pub is_secure: bool,
    host: String,
    /// As a browser writes it.
    origin: String,
    pub path: String,
}

#[derive(Debug)]
pub struct Origins {
    pub is_loopback: bool,
    pub url: Option<PublicUrl>,
}

impl FromStr for PublicUrl {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let read = || {
            let url: Uri = text.trim().parse().ok()?;
            let (scheme, host) = (url.scheme_str()?, url.host()?.to_ascii_lowercase());
            let usual = [("http", 80), ("https", 443)].into_iter().find(|(known, _)| *known == scheme)?.1;
            let port = url.port_u16().filter(|port| *port != usual).map(|port| format!(":{port}")).unwrap_or_default();
            let path = format!("{}/", url.path().trim_end_matches('/'));
            Some(Self { is_secure: scheme == "https", origin: format!("{scheme}://{host}{port}"), host, path })
        };
        read().ok_or("write the address as people will type it, such as https://judge.example.org")
    }
}

impl Origins {
    pub fn check<B>(&self, request: &Request<B>) -> Result<(), Refusal> {
        let text = |name: &str| request.headers().get(name).map(|value| value.to_str().unwrap_or_default());
        let named = request.uri().authority().cloned().or_else(|| text("host")?.parse().ok());
        let Some(authority) = named.filter(|authority| self.is_ours(authority)) else {
            return Err(Refusal::forbidden(
                "this server does not answer to that host name; behind a proxy, give `judge serve` its public --url",
            ));
        };
        let is_own = |origin: &str| {
            origin.split_once("://").is_some_and(|(_, rest)| rest.eq_ignore_ascii_case(authority.as_str()))
                || self.url.as_ref().is_some_and(|url| url.origin == origin)
        };
        // A link from a course's page may lead to ours, which then asks for the data by itself.
        let follows_link = request.method() == Method::GET
            && text("sec-fetch-mode") == Some("navigate")
            && !request.uri().path().starts_with("/api");
        let is_local = text("sec-fetch-site").is_none_or(|site| ["same-origin", "none"].contains(&site));
        if text("origin").is_none_or(is_own) && (is_local || follows_link) {
            return Ok(());
        }
        Err(Refusal::forbidden(
            "requests from another site are refused; behind a proxy, give `judge serve` its public --url",
        ))
    }

    /// With a login on an open address and no `--url`, any name will do: a browser sends no cookie to another.
    fn is_ours(&self, authority: &Authority) -> bool {
        let host = authority.host();
        let is_loopback = host.eq_ignore_ascii_case("localhost")
            || host.trim_matches(['[', ']']).parse().is_ok_and(|address: IpAddr| address.to_canonical().is_loopback());
        let is_address = host.trim_matches(['[', ']']).parse::<IpAddr>().is_ok();
        let is_allowed = match &self.url {
            Some(url) => url.host.eq_ignore_ascii_case(host) || is_address && !self.is_loopback,
            None => !self.is_loopback,
        };
        (is_loopback || is_allowed) && !authority.as_str().contains('@')
    }

    /// Whether only someone at this machine can be meant to reach the server.
    pub fn is_private(&self) -> bool {
        self.is_loopback && self.url.is_none()
    }
}

pub fn is_proxied(headers: &HeaderMap) -> bool {
    let tells = |name: &HeaderName| {
        [header::FORWARDED, header::VIA].contains(name)
            || name == "x-real-ip"
            || name.as_str().starts_with("x-forwarded-")
    };
    headers.keys().any(tells)
}

pub fn protect(headers: &mut HeaderMap) {
    for (name, value) in PROTECTIONS {
        headers.entry(name).or_insert(HeaderValue::from_static(value));
    }
}

/// The address of its files from the page, which may stand under any prefix.
pub fn files_of(problem: &Problem) -> String {
    format!("api/problems/{}/files/", utf8_percent_encode(&problem.id, ENCODED))
}
