//! The private file that opens the host's page.

use std::io;
use std::net::SocketAddr;
use std::path::{self, Path, PathBuf};

use parlor_protocol::Token;
use tempfile::{Builder, TempPath};

use crate::net::listener::Bind;
use crate::storage::private_file::write_private;

/// Only its owner can read it. It is deleted when this is dropped, and its key ends with the run.
pub struct HostPageFile(TempPath);

impl HostPageFile {
    /// It is the same for every class on one port, so that one bookmark serves them all.
    pub fn path_in(server_folder: &Path, port: u16) -> PathBuf {
        server_folder.join(format!("host-{port}.html"))
    }

    /// A room that stores nothing has no folder, and uses the system's temporary one.
    pub(crate) fn write(folder: Option<&Path>, bound: SocketAddr, key: Token) -> io::Result<Self> {
        let path = match folder {
            Some(folder) => {
                TempPath::try_from_path(path::absolute(Self::path_in(folder, bound.port()))?)?
            }
            None => {
                Builder::new().prefix("parlor-host-").suffix(".html").tempfile()?.into_temp_path()
            }
        };
        let (address, key) = (Bind::from(bound).on_this_computer(), key.to_hex());
        let page = format!(
            r#"<!doctype html>
<meta charset="utf-8">
<title>Parlor</title>
<form method="post" action="http://{address}/host">
<input type="hidden" name="key" value="{key}">
<button>Open the host's page</button>
</form>
<script>document.forms[0].submit()</script>
"#
        );
        write_private(&path, page.as_bytes()).map(|()| Self(path))
    }

    pub(crate) fn path(&self) -> &Path {
        &self.0
    }
}
