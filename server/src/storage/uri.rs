use std::path::Path;

/// A file's name with options for SQLite, which takes some only in this form.
pub(super) fn uri(file: &Path, options: &str) -> String {
    let bytes = file.as_os_str().as_encoded_bytes().iter();
    format!("file:{}?{options}", String::from_iter(bytes.map(|byte| format!("%{byte:02X}"))))
}
