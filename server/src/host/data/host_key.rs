use std::path::{Path, PathBuf};
use std::{fs, io};

use parlor_protocol::{Fingerprint, Token};
use serde::{Deserialize, Serialize};

use crate::storage::private_file::write_private;

pub(in crate::host) const KEY_FILE: &str = "host.key";

/// What makes someone the host. It names its server, so that it is never sent to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct HostKey {
    pub server: Fingerprint,
    pub secret: Token,
}

/// The file's contents, under the name of their format.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Stored {
    V1(HostKey),
}

impl HostKey {
    pub fn path_in(server_folder: &Path) -> PathBuf {
        server_folder.join(KEY_FILE)
    }

    pub fn read(path: &Path) -> io::Result<Self> {
        let Stored::V1(key) =
            serde_json::from_str(fs::read_to_string(path)?.trim_start_matches('\u{feff}'))?;
        Ok(key)
    }

    pub(crate) fn write(self, path: &Path) -> io::Result<()> {
        let explain = |cause| {
            io::Error::other(format!(
                "Cannot write {} ({cause}). Check its folder.",
                path.display()
            ))
        };
        write_private(path, &serde_json::to_vec(&Stored::V1(self))?).map_err(explain)
    }
}
