//! The limits on what is listed and unpacked.

use std::io;

/// Folders below this many are merged in an archive, and left out on a disk.
pub(super) const MOST_DEPTH: usize = 32;

/// How much more may be listed and written.
#[derive(Clone, Copy)]
pub(crate) struct Budget {
    pub(crate) files: usize,
    pub(crate) bytes: u64,
}

impl Budget {
    pub(super) const FOR_A_DOWNLOAD: Self = Self { files: 100_000, bytes: 4 << 30 };
    pub(crate) const FOR_A_SUBMISSION: Self = Self { files: 20_000, bytes: 512 << 20 };

    pub(crate) fn spend(&mut self, files: usize, bytes: u64) -> io::Result<()> {
        let left = self.files.checked_sub(files).zip(self.bytes.checked_sub(bytes));
        (self.files, self.bytes) =
            left.ok_or_else(|| io::Error::other("it holds too many files, or too large ones"))?;
        Ok(())
    }

    /// What an inner archive may take: at most half of what is left. So it cannot starve those beside
    /// it, and an archive that contains itself soon runs out.
    pub(super) fn share(self) -> Self {
        let most = Self::FOR_A_SUBMISSION;
        Self { files: most.files.min(self.files / 2), bytes: most.bytes.min(self.bytes / 2) }
    }
}
