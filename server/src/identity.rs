use std::sync::Arc;

use parlor_protocol::{ALPN, Fingerprint};
use rcgen::{CertificateParams, KeyPair, PublicKeyData};
use rustls::ServerConfig;
use rustls::pki_types::PrivatePkcs8KeyDer;
use rustls::server::NoServerSessionStorage;
use tokio_rustls::TlsAcceptor;

use crate::StartError;
use crate::storage::Store;

/// Who a server is: the key that it made on its first start.
///
/// The key is stored with the players, so a backup of one is a backup of both.
pub(crate) struct Identity {
    pub(crate) fingerprint: Fingerprint,
    pub(crate) tls: TlsAcceptor,
}

type KeyError = Box<dyn std::error::Error + Send + Sync>;

impl Identity {
    pub(crate) async fn load(store: &Store) -> Result<Self, StartError> {
        let fresh = KeyPair::generate().map_err(|cause| StartError::Key(cause.into()))?;
        Self::from_key(store.private_key(fresh.serialize_der()).await?).map_err(StartError::Key)
    }

    fn from_key(der: Vec<u8>) -> Result<Self, KeyError> {
        let der = PrivatePkcs8KeyDer::from(der);
        let key = KeyPair::try_from(&der)?;
        // Clients look only at the key, so the certificate is a wrapper, made anew at each start.
        let certificate = CertificateParams::new(["parlor".to_owned()])?.self_signed(&key)?;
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
        Ok(Self { fingerprint, tls: Arc::new(config).into() })
    }
}
