//! `sslmode` and `sslrootcert`, with the meanings that PostgreSQL's own clients give them.

use std::sync::Arc;

use rustls::{ClientConfig, crypto};
use tokio_postgres_rustls::MakeRustlsConnect;

use super::certificates::{Mode, Roots, Verifier};
use super::error::{DatabaseError, Result};

/// The URL as the client library can read it, which knows only whether to encrypt, and whom to trust.
pub fn split_off(url: &str) -> Result<(String, MakeRustlsConnect)> {
    let after_password = url.find('@').unwrap_or(0);
    let (place, query) = url.split_at(url[after_password..].find('?').map_or(url.len(), |at| after_password + at));
    let (mut options, mut mode, mut roots) = (Vec::new(), Mode::Require, None);
    for option in query.trim_start_matches('?').split('&').filter(|option| !option.is_empty()) {
        match option.split_once('=') {
            Some(("sslmode", "verify-ca")) => mode = Mode::VerifyCa,
            Some(("sslmode", "verify-full")) => mode = Mode::VerifyFull,
            Some(("sslrootcert", file)) => roots = Some(percent_encoding::percent_decode_str(file).decode_utf8_lossy()),
            _ => options.push(option),
        }
    }
    let verifies = mode != Mode::Require || roots.is_some() && !options.contains(&"sslmode=disable");
    options.extend(verifies.then_some("sslmode=require"));
    #[allow(
        deprecated,
        reason = "ring has no post-quantum key exchange, but builds with nothing more than a C compiler"
    )]
    let provider = Arc::new(crypto::ring::default_provider());
    let algorithms = provider.signature_verification_algorithms;
    let builder = ClientConfig::builder_with_provider(provider).with_safe_default_protocol_versions();
    let builder = builder.map_err(|cause| DatabaseError::Failed(cause.to_string()))?;
    let trusting = |roots| {
        let verifier = Arc::new(Verifier { mode, roots, algorithms });
        MakeRustlsConnect::new(builder.dangerous().with_custom_certificate_verifier(verifier).with_no_client_auth())
    };
    let tls = match roots.as_deref().filter(|_| verifies) {
        None if !verifies => trusting(None),
        None | Some("system") => {
            let none = |_| DatabaseError::Url("this machine trusts no certificates, so add sslrootcert=FILE".into());
            MakeRustlsConnect::with_native_certs().map_err(none)?.0
        }
        Some(file) => {
            let unfit = |cause| DatabaseError::Url(format!("cannot read the certificates in {file}: {cause}"));
            trusting(Some(Roots::read(file).map_err(unfit)?))
        }
    };
    Ok((if options.is_empty() { place.to_owned() } else { format!("{place}?{}", options.join("&")) }, tls))
}
