use super::call::Call;

/// Runs the server's calls on a database. Get one from [`on_disk`] or [`in_memory`].
///
/// Its methods are hidden, and may change: only Parlor's own tests implement it.
///
/// [`on_disk`]: super::on_disk
/// [`in_memory`]: super::in_memory
pub trait Storage: Send + Sync + 'static {
    /// Sees that `call` is committed and then reported. This must not wait for a disk.
    fn submit(&self, call: Call);

    /// Whether what is committed outlasts the process, so that players can be promised as much.
    fn lasts(&self) -> bool {
        false
    }

    /// What was found to be lost as this was opened, in lines for the host.
    fn losses(&self) -> &[String] {
        &[]
    }

    /// Any damage that has been found since, in words for the host.
    fn damage(&self) -> Option<&str> {
        None
    }

    /// Whether the disk had little room left at the latest commit.
    fn is_nearly_full(&self) -> bool {
        false
    }
}
