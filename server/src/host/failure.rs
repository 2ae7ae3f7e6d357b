/// Why a room cannot be opened, read or deleted. `Display` says what to try.
pub(super) type HostError = Box<dyn std::error::Error + Send + Sync>;
