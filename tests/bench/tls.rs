//! A key for a peer that speaks TLS, of the kind that Parlor makes for itself.

use std::fs;
use std::path::Path;
use std::sync::{Arc, LazyLock};

use rcgen::{CertifiedKey, KeyPair};
use rustls::{ClientConfig, RootCertStore};
use tokio_rustls::TlsConnector;

use crate::Failure;

pub(crate) const NAME: &str = "localhost";

static KEY: LazyLock<CertifiedKey<KeyPair>> = LazyLock::new(|| {
    rcgen::generate_simple_self_signed([NAME.to_owned()]).expect("the name is a valid one")
});

pub(crate) fn write_key(folder: &Path) -> Result<(), Failure> {
    fs::write(folder.join("key.der"), KEY.signing_key.serialize_der())?;
    Ok(fs::write(folder.join("certificate.der"), KEY.cert.der())?)
}

/// It trusts that key alone.
pub(crate) fn connector() -> Result<TlsConnector, Failure> {
    let mut roots = RootCertStore::empty();
    roots.add(KEY.cert.der().clone())?;
    #[allow(deprecated, reason = "it is the provider that Parlor itself uses")]
    let provider = rustls::crypto::ring::default_provider();
    let config = ClientConfig::builder_with_provider(provider.into())
        .with_protocol_versions(&[&rustls::version::TLS13])?;
    Ok(Arc::new(config.with_root_certificates(roots).with_no_client_auth()).into())
}
