//! Reading SQLite's write-ahead log, to see whether SQLite would drop commits from it.
//!
//! SQLite takes the first frame that fails its checksum for the end of the log, and says nothing.
//! That is right for a commit that a crash cut short, and loses all that follows any other damage.
//! The formats are in <https://sqlite.org/fileformat2.html#the_write_ahead_log> and
//! <https://sqlite.org/walformat.html>.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

/// SQLite's default, which Parlor does not change.
pub(in crate::storage) const PAGE_BYTES: u64 = 4096;

const HEADER: usize = 32;
const FRAME_HEADER: usize = 24;
const FRAME: usize = FRAME_HEADER + PAGE_BYTES as usize;
/// The magic number, but for its last bit, then the version and the page size.
const HEADER_START: [u32; 3] = [0x377f_0682, 3_007_000, PAGE_BYTES as u32];
/// As much of the `-shm` file as is read.
pub(super) const INDEX_HEADER: u64 = 100;

/// Tells this use of the file from earlier ones, whose frames may lie beyond its end.
pub(super) type Salt = [u8; 8];
pub(super) type Page = [u8; PAGE_BYTES as usize];

/// What the `-shm` file says of the log. A kill leaves it up to date, and a power cut may not.
struct Index {
    salt: Salt,
    frames: usize,
    /// So many of them are in the database too.
    copied: usize,
}

#[derive(Clone, Copy)]
struct Checksum {
    sums: [u32; 2],
    is_big_endian: bool,
}

/// Whether `log` has held a commit that SQLite will not find, and the database does not have.
pub(super) fn has_lost_commits(mut log: impl Read, index: &[u8]) -> io::Result<bool> {
    let index = Index::read(index);
    let Some(header) = read_next::<HEADER>(&mut log)? else {
        return Ok(index.is_some_and(|it| it.frames > it.copied));
    };
    if Checksum::new(header[3] & 1 == 1).add(&header[..24]) != header[24..] {
        return Ok(read_next::<FRAME>(&mut log)?.is_some());
    }
    let (salt, mut sound) = (&header[16..24], 0);
    let mut frame = read_sound_frames(&header, &mut log, |_| sound += 1)?;
    if index.is_some_and(|it| it.salt == salt && it.frames > sound.max(it.copied)) {
        return Ok(true);
    }
    // A commit is synced before the next begins, so one that has another after it was whole.
    let mut has_ended_a_commit = false;
    while let Some(later) = frame {
        if has_ended_a_commit && later[8..16] == *salt {
            return Ok(true);
        }
        has_ended_a_commit |= later[4..8] != [0; 4];
        frame = read_next(&mut log)?;
    }
    Ok(false)
}

/// Nothing, while the log is empty.
pub(super) fn salt_of(log: &Path) -> Option<Salt> {
    read_next::<HEADER>(&mut File::open(log).ok()?).ok()??[16..].first_chunk().copied()
}

/// Visits the pages up to where SQLite would take the log to end.
pub(super) fn for_each_sound_page(mut log: impl Read, visit: impl FnMut(&Page)) -> io::Result<()> {
    match read_next(&mut log)? {
        Some(header) => read_sound_frames(&header, &mut log, visit).map(drop),
        None => Ok(()),
    }
}

/// Gives the first frame that is not sound, if there is one.
fn read_sound_frames(
    header: &[u8; HEADER],
    log: &mut impl Read,
    mut visit: impl FnMut(&Page),
) -> io::Result<Option<[u8; FRAME]>> {
    let mut checksum = Checksum::new(header[3] & 1 == 1);
    checksum.add(&header[..24]);
    loop {
        match read_next::<FRAME>(log)? {
            Some(it) if it[8..16] == header[16..24] && checksum.add_frame(&it) == it[16..24] => {
                it.last_chunk().map(&mut visit)
            }
            unsound => return Ok(unsound),
        };
    }
}

/// Copies a damaged log with new checksums, so that SQLite reads all of it, damage included.
pub(super) fn copy_with_new_checksums(mut log: impl Read, mut copy: impl Write) -> io::Result<()> {
    let Some(mut header) = read_next::<HEADER>(&mut log)? else { return Ok(()) };
    let mut frame = read_next::<FRAME>(&mut log)?;
    let salts = [&header[16..24], frame.as_ref().map_or(&[], |first| &first[8..16])];
    let salts = salts.map(<[u8]>::to_vec);
    header[..12].copy_from_slice(HEADER_START.map(u32::to_be_bytes).as_flattened());
    let mut checksum = Checksum::new(false);
    let sums = checksum.add(&header[..24]);
    header[24..].copy_from_slice(&sums);
    copy.write_all(&header)?;
    while let Some(mut it) = frame.filter(|it| salts.iter().any(|salt| it[8..16] == *salt)) {
        let sums = checksum.add_frame(&it);
        it[8..16].copy_from_slice(&header[16..24]);
        it[16..24].copy_from_slice(&sums);
        copy.write_all(&it)?;
        frame = read_next(&mut log)?;
    }
    Ok(())
}

fn read_next<const N: usize>(log: &mut impl Read) -> io::Result<Option<[u8; N]>> {
    let mut bytes = [0; N];
    match log.read_exact(&mut bytes) {
        Err(cause) if cause.kind() == io::ErrorKind::UnexpectedEof => Ok(None),
        read => read.map(|()| Some(bytes)),
    }
}

impl Index {
    /// The header is written twice, so that one which was caught half written can be told.
    fn read(bytes: &[u8]) -> Option<Self> {
        let number = |at| Some(u32::from_ne_bytes(*bytes.get(at..)?.first_chunk()?) as usize);
        let (copied, frames) = (number(96)?, number(16)?);
        let salt = *bytes[32..].first_chunk()?;
        (bytes[..48] == bytes[48..96]).then_some(Self { salt, frames, copied })
    }
}

impl Checksum {
    fn new(is_big_endian: bool) -> Self {
        Self { sums: [0; 2], is_big_endian }
    }

    fn add_frame(&mut self, frame: &[u8; FRAME]) -> [u8; 8] {
        self.add(&frame[..8]);
        self.add(&frame[FRAME_HEADER..])
    }

    /// Gives the sums so far, as they are stored.
    fn add(&mut self, bytes: &[u8]) -> [u8; 8] {
        let word = if self.is_big_endian { u32::from_be_bytes } else { u32::from_le_bytes };
        let [first, second] = &mut self.sums;
        for &[one, other] in bytes.as_chunks().0.as_chunks().0 {
            *first = first.wrapping_add(word(one)).wrapping_add(*second);
            *second = second.wrapping_add(word(other)).wrapping_add(*first);
        }
        (u64::from(*first) << 32 | u64::from(*second)).to_be_bytes()
    }
}

#[cfg(test)]
mod tests;
