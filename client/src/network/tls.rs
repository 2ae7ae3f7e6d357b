//! TLS where a server is known by its key, and no authority vouches for it.

use std::io;
use std::sync::Arc;

use parlor_protocol::{ALPN, ClassId, Fingerprint};
use rustls::client::Resumption;
use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::crypto::{
    WebPkiSupportedAlgorithms, ring, verify_tls12_signature, verify_tls13_signature,
};
use rustls::pki_types::{CertificateDer, ServerName, UnixTime};
use rustls::{ClientConfig, DigitallySignedStruct, Error, SignatureScheme};
use tokio::net::TcpStream;
use tokio_rustls::TlsConnector;
use tokio_rustls::client::TlsStream;
use webpki::EndEntityCert;

/// Whose key the other side has proved that it holds, and which class it says that it is serving.
#[derive(Clone, Copy, Debug)]
pub(super) struct Identity {
    pub(super) fingerprint: Fingerprint,
    pub(super) class: Option<ClassId>,
}

/// Shakes hands, and says with whom.
///
/// Nothing has been sent yet. It is for the caller to decide whether that is the right server.
pub(super) async fn secure(socket: TcpStream) -> io::Result<(TlsStream<TcpStream>, Identity)> {
    let name = ServerName::try_from("parlor").map_err(io::Error::other)?;
    let stream =
        TlsConnector::from(config().map_err(io::Error::other)?).connect(name, socket).await?;
    let session = stream.get_ref().1;
    let (Some([certificate, ..]), Some(ALPN)) =
        (session.peer_certificates(), session.alpn_protocol())
    else {
        return Err(io::Error::other("the server does not speak Parlor's protocol"));
    };
    let certificate = EndEntityCert::try_from(certificate).map_err(io::Error::other)?;
    let fingerprint = Fingerprint::of(&certificate.subject_public_key_info());
    let class = certificate.valid_dns_names().find_map(ClassId::from_dns_name);
    Ok((stream, Identity { fingerprint, class }))
}

fn config() -> Result<Arc<ClientConfig>, Error> {
    #[allow(deprecated, reason = "the post-quantum provider needs an assembler on Windows")]
    let mut provider = ring::default_provider();
    // The provider's first choice, P-384, costs each side far more time.
    provider.kx_groups = vec![ring::kx_group::X25519];
    let verifier = HolderOfTheKey(provider.signature_verification_algorithms);
    let mut config = ClientConfig::builder_with_provider(provider.into())
        .with_protocol_versions(&[&rustls::version::TLS13])?
        .dangerous()
        .with_custom_certificate_verifier(Arc::new(verifier))
        .with_no_client_auth();
    config.alpn_protocols = vec![ALPN.to_vec()];
    config.resumption = Resumption::disabled();
    Ok(Arc::new(config))
}

/// Takes any certificate, but checks the handshake's signature. Anyone can copy a certificate.
#[derive(Debug)]
struct HolderOfTheKey(WebPkiSupportedAlgorithms);

impl ServerCertVerifier for HolderOfTheKey {
    fn verify_server_cert(
        &self,
        _: &CertificateDer,
        _: &[CertificateDer],
        _: &ServerName,
        _: &[u8],
        _: UnixTime,
    ) -> Result<ServerCertVerified, Error> {
        Ok(ServerCertVerified::assertion())
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        verify_tls12_signature(message, certificate, signature, &self.0)
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        verify_tls13_signature(message, certificate, signature, &self.0)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.0.supported_schemes()
    }
}
