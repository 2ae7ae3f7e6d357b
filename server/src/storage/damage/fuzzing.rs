//! For the fuzzer in `tests/fuzz`.

use super::{stamp, wal};

/// Reads any bytes as a write-ahead log, and as its index.
///
/// It panics unless a copy with new checksums is sound, and has every page that was sound before.
pub fn read_write_ahead_log(bytes: &[u8]) {
    let sound_pages = |log: &[u8]| {
        let mut stamps = Vec::new();
        let read = wal::for_each_sound_page(log, |page| stamps.push(stamp::stamps_on(page)));
        read.map(|()| stamps).expect("memory can be read")
    };
    wal::has_lost_commits(bytes, bytes).expect("memory can be read");
    let mut mended = Vec::new();
    wal::copy_with_new_checksums(bytes, &mut mended).expect("memory can be written");
    assert!(matches!(wal::has_lost_commits(&mended[..], &[]), Ok(false)));
    assert!(sound_pages(&mended).starts_with(&sound_pages(bytes)));
}

#[test]
fn a_log_of_nonsense_is_mended() {
    read_write_ahead_log(&[7; 9000]);
}
