//! `sslmode` and `sslrootcert`, with the meanings that PostgreSQL's own clients give them.

use std::sync::Arc;

use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::crypto::{self, WebPkiSupportedAlgorithms};
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, ServerName, UnixTime};
use rustls::{ClientConfig, DigitallySignedStruct, RootCertStore, SignatureScheme};
use tokio_postgres_rustls::MakeRustlsConnect;

use super::{DatabaseError, Result};

/// The URL as the client library can read it, which knows only whether to encrypt, and whom to trust.
pub fn split_off(url: &str) -> Result<(String, MakeRustlsConnect)> {
    let after_password = url.find('@').unwrap_or(0);
    let (place, query) = url.split_at(url[after_password..].find('?').map_or(url.len(), |at| after_password + at));
    let (mut options, mut verifies, mut roots) = (Vec::new(), false, None);
    for option in query.trim_start_matches('?').split('&').filter(|option| !option.is_empty()) {
        match option.split_once('=') {
            Some(("sslmode", "verify-ca" | "verify-full")) => verifies = true,
            Some(("sslrootcert", file)) => roots = Some(percent_encoding::percent_decode_str(file).decode_utf8_lossy()),
            _ => options.push(option),
        }
    }
    verifies |= roots.is_some() && !options.contains(&"sslmode=disable");
    options.extend(verifies.then_some("sslmode=require"));
    #[allow(
        deprecated,
        reason = "ring has no post-quantum key exchange, but builds with nothing more than a C compiler"
    )]
    let provider = Arc::new(crypto::ring::default_provider());
    let anyone = Anyone(provider.signature_verification_algorithms);
    let builder = ClientConfig::builder_with_provider(provider).with_safe_default_protocol_versions();
    let builder = builder.map_err(|cause| DatabaseError::Failed(cause.to_string()))?;
    let tls = match roots.as_deref().filter(|_| verifies) {
        None if !verifies => {
            let config = builder.dangerous().with_custom_certificate_verifier(Arc::new(anyone));
            MakeRustlsConnect::new(config.with_no_client_auth())
        }
        None | Some("system") => {
            let none = |_| DatabaseError::Url("this machine trusts no certificates, so add sslrootcert=FILE".into());
            MakeRustlsConnect::with_native_certs().map_err(none)?.0
        }
        Some(file) => {
            let unfit = |cause| DatabaseError::Url(format!("cannot read the certificates in {file}: {cause}"));
            let mut trusted = RootCertStore::empty();
            trusted.add_parsable_certificates(CertificateDer::pem_file_iter(file).map_err(unfit)?.flatten());
            MakeRustlsConnect::new(builder.with_root_certificates(trusted).with_no_client_auth())
        }
    };
    Ok((if options.is_empty() { place.to_owned() } else { format!("{place}?{}", options.join("&")) }, tls))
}

/// `prefer` and `require` encrypt, and take any certificate whose key the server holds.
#[derive(Debug)]
struct Anyone(WebPkiSupportedAlgorithms);

type Checked<T> = std::result::Result<T, rustls::Error>;

impl ServerCertVerifier for Anyone {
    fn verify_server_cert(
        &self,
        _: &CertificateDer<'_>,
        _: &[CertificateDer<'_>],
        _: &ServerName<'_>,
        _: &[u8],
        _: UnixTime,
    ) -> Checked<ServerCertVerified> {
        Ok(ServerCertVerified::assertion())
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Checked<HandshakeSignatureValid> {
        crypto::verify_tls12_signature(message, certificate, signature, &self.0)
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Checked<HandshakeSignatureValid> {
        crypto::verify_tls13_signature(message, certificate, signature, &self.0)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.0.supported_schemes()
    }
}
