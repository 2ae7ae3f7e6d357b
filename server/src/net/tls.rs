//! The server's side of TLS.

use std::sync::Arc;

use parlor_protocol::{ALPN, ClassId, Fingerprint};
use rcgen::{CertificateParams, KeyPair, PKCS_ECDSA_P256_SHA256, PublicKeyData};
use rustls::ServerConfig;
use rustls::pki_types::PrivatePkcs8KeyDer;
use rustls::server::NoServerSessionStorage;
use tokio_rustls::TlsAcceptor;

/// Who a server is: the key that it made on its first start.
pub(crate) struct Identity {
    pub(crate) fingerprint: Fingerprint,
    pub(crate) acceptor: TlsAcceptor,
}

type KeyError = Box<dyn std::error::Error + Send + Sync>;

/// A new private key, in PKCS #8. Signing with the default, P-384, would slow every handshake.
pub(crate) fn generate_key() -> Result<Vec<u8>, KeyError> {
    Ok(KeyPair::generate_for(&PKCS_ECDSA_P256_SHA256)?.serialize_der())
}

impl Identity {
    pub(crate) fn from_key(pkcs8: &[u8], class: Option<ClassId>) -> Result<Self, KeyError> {
        let der = PrivatePkcs8KeyDer::from(pkcs8.to_vec());
        let key = KeyPair::try_from(&der)?;
        // Clients trust only the key, so the certificate is a wrapper, made anew at each start.
        // It names any class, which a client must know before it chooses a token to send.
        let names = ["parlor".to_owned()].into_iter().chain(class.map(ClassId::to_dns_name));
        let certificate = CertificateParams::new(Vec::from_iter(names))?.self_signed(&key)?;
        #[allow(deprecated, reason = "the post-quantum provider needs an assembler on Windows")]
        let provider = rustls::crypto::ring::default_provider();
        let mut config = ServerConfig::builder_with_provider(provider.into())
            .with_protocol_versions(&[&rustls::version::TLS13])?
            .with_no_client_auth()
            .with_single_cert(vec![certificate.into()], der.into())?;
        config.alpn_protocols = vec![ALPN.to_vec()];
        // A resumed session shows no key, and the key is what a client checks.
        config.session_storage = Arc::new(NoServerSessionStorage {});
        config.send_tls13_tickets = 0;
        let fingerprint = Fingerprint::of(&key.subject_public_key_info());
        Ok(Self { fingerprint, acceptor: Arc::new(config).into() })
    }
}
