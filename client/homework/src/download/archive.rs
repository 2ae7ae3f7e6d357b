//! Reading one zip or tar, entry by entry, so that a bad entry spoils no other.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::Path;

use flate2::read::{DeflateDecoder, MultiGzDecoder};
use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::tz::TimeZone;
use rawzip::extra_fields::ExtraFieldId;
use rawzip::{
    CompressionMethod, FileReader, RECOMMENDED_BUFFER_SIZE, ZipArchive, ZipFileHeaderRecord,
};

use super::budget::{Budget, MOST_DEPTH};
use super::tree::{Contents, Node, Stored, extension, is_clutter};
use crate::remedy::is_for_lack_of_room;

/// Twice what a source file may have.
const MOST_MIB_IN_A_FILE: u64 = 64;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Format {
    Zip,
    Tar,
    GzippedTar,
    /// An archive, but not one that Parlor opens.
    Other,
}

/// Names are kept as bytes, since two that are not UTF-8 may look the same and be two students.
#[derive(Default)]
struct Listing {
    files: Vec<Node>,
    folders: BTreeMap<Vec<u8>, Listing>,
}

/// Each entry goes in a file of its own in `store`, whatever its name or kind claims.
struct Reader<'a> {
    store: &'a Path,
    budget: &'a mut Budget,
}

impl Format {
    pub(crate) fn of(name: &str) -> Option<Self> {
        Some(match &*extension(name) {
            "zip" => Self::Zip,
            "tar" => Self::Tar,
            "tgz" => Self::GzippedTar,
            "7z" | "rar" => Self::Other,
            // A bot may unpack a `table.gz` of its own.
            _ if !name.to_lowercase().contains(".tar") => return None,
            "gz" => Self::GzippedTar,
            "bz2" | "xz" | "zst" => Self::Other,
            _ => return None,
        })
    }

    /// Archives inside it are left as files.
    pub(super) fn read(
        self,
        archive: &Path,
        store: &Path,
        budget: &mut Budget,
    ) -> io::Result<Vec<Node>> {
        let (file, mut reader) = (File::open(archive)?, Reader { store, budget });
        let listing = match self {
            Self::Zip => reader.zip(file),
            Self::Tar => reader.tar(file),
            Self::GzippedTar => reader.tar(MultiGzDecoder::new(file)),
            Self::Other => {
                Err(io::Error::new(ErrorKind::Unsupported, "only .zip, .tar and .tar.gz can"))
            }
        };
        Ok(listing?.into_nodes())
    }
}

impl Reader<'_> {
    fn zip(&mut self, file: File) -> io::Result<Listing> {
        let (mut buffer, mut listing) = (vec![0; RECOMMENDED_BUFFER_SIZE], Listing::default());
        let zip = ZipArchive::from_file(file, &mut buffer).map_err(damaged)?;
        let mut entries = zip.entries(&mut buffer);
        while let Some(entry) = entries.next_entry().map_err(damaged)? {
            let Some((files, name)) = listing.place(&name_of(&entry), self.budget)? else {
                continue;
            };
            let contents = match unzip(&zip, &entry) {
                Ok(bytes) => self.store(bytes, entry.uncompressed_size_hint(), time_of(&entry))?,
                Err(why) => Contents::Unreadable(why.to_owned()),
            };
            files.push(Node { name, contents });
        }
        Ok(listing)
    }

    fn tar(&mut self, file: impl Read) -> io::Result<Listing> {
        let mut tar = tar::Archive::new(file.take(self.budget.bytes));
        let mut listing = Listing::default();
        for entry in tar.entries()? {
            let entry = entry.map_err(damaged)?;
            let (kind, size) = (entry.header().entry_type(), entry.size());
            let path = [&entry.path_bytes()[..], if kind.is_dir() { b"/" } else { b"" }].concat();
            let time =
                entry.header().mtime().ok().and_then(|it| Timestamp::from_second(it as i64).ok());
            let place =
                listing.place(&path, self.budget)?.filter(|_| !kind.is_pax_global_extensions());
            // A tar has to be read through, even where nothing is kept.
            if place.is_none() || !kind.is_file() || size > MOST_MIB_IN_A_FILE << 20 {
                self.budget.spend(0, size)?;
            }
            let Some((files, name)) = place else { continue };
            let contents =
                if kind.is_file() { self.store(entry, size, time)? } else { Contents::link() };
            files.push(Node { name, contents });
        }
        Ok(listing)
    }

    fn store(
        &mut self,
        bytes: impl Read,
        size: u64,
        time: Option<Timestamp>,
    ) -> io::Result<Contents> {
        if size > MOST_MIB_IN_A_FILE << 20 {
            return Ok(Contents::Unreadable(format!("is over {MOST_MIB_IN_A_FILE} MiB")));
        }
        self.budget.spend(0, size)?;
        let (mut file, path) = tempfile::NamedTempFile::new_in(self.store)?.keep()?;
        // Asking for one byte too many reads to the end, which is where a checksum is compared.
        match io::copy(&mut bytes.take(size + 1), &mut file) {
            Ok(copied) if copied == size => {
                Ok(Contents::File(Stored { path, size, modified: time.unwrap_or_default() }))
            }
            Err(cause) if is_for_lack_of_room(&cause) => Err(cause),
            _ => Ok(Contents::Unreadable("is damaged".to_owned())),
        }
    }
}

impl Listing {
    /// Makes the folders on the way to an entry. For a file that is wanted, it gives its folder's files and its name.
    fn place(
        &mut self,
        path: &[u8],
        budget: &mut Budget,
    ) -> io::Result<Option<(&mut Vec<Node>, String)>> {
        // PowerShell writes backslashes, but in some encodings that byte is half of a letter.
        let separators: &[u8] = if str::from_utf8(path).is_ok() { b"/\\" } else { b"/" };
        let mut parts = Vec::from_iter(path.split(|it| separators.contains(it)));
        let (name, mut folder) = (String::from_utf8_lossy(parts.pop().unwrap_or_default()), self);
        for part in
            parts.into_iter().filter(|it| !matches!(*it, b"" | b"." | b"..")).take(MOST_DEPTH)
        {
            if is_clutter(&String::from_utf8_lossy(part)) {
                return Ok(None);
            }
            budget.spend((!folder.folders.contains_key(part)).into(), 0)?;
            folder = folder.folders.entry(part.to_owned()).or_default();
        }
        let is_wanted = !name.is_empty() && !is_clutter(&name);
        budget.spend(is_wanted.into(), 0)?;
        Ok(is_wanted.then(|| (&mut folder.files, name.into_owned())))
    }

    fn into_nodes(self) -> Vec<Node> {
        let folder = |(name, it): (Vec<u8>, Self)| {
            Node::folder(String::from_utf8_lossy(&name).into_owned(), it.into_nodes())
        };
        self.files.into_iter().chain(self.folders.into_iter().map(folder)).collect()
    }
}

fn unzip<'a>(
    zip: &'a ZipArchive<FileReader>,
    header: &ZipFileHeaderRecord,
) -> Result<impl Read + 'a, &'static str> {
    let entry = zip.get_entry(header.wayfinder()).map_err(|_| "is damaged")?;
    let bytes: Box<dyn Read> = match header.compression_method() {
        _ if header.flags().is_encrypted() => return Err("is locked with a password"),
        CompressionMethod::STORE => Box::new(entry.reader()),
        CompressionMethod::DEFLATE => Box::new(DeflateDecoder::new(entry.reader())),
        _ => return Err("is zipped in an unusual way"),
    };
    Ok(entry.verifying_reader(bytes))
}

/// Some programs write a name in the local encoding, and add it in UTF-8 after a version and a checksum.
fn name_of(entry: &ZipFileHeaderRecord) -> Vec<u8> {
    let added = entry.extra_fields().find(|&(id, _)| id == ExtraFieldId::INFO_ZIP_UNICODE_PATH);
    added.and_then(|(_, field)| field.get(5..)).unwrap_or(entry.file_path().as_bytes()).to_vec()
}

fn time_of(entry: &ZipFileHeaderRecord) -> Option<Timestamp> {
    let it = entry.last_modified_dos();
    let [month, day, hour, minute, second] =
        [it.month(), it.day(), it.hour(), it.minute(), it.second()].map(|it| it as i8);
    TimeZone::system()
        .to_timestamp(DateTime::new(it.year() as i16, month, day, hour, minute, second, 0).ok()?)
        .ok()
}

/// The libraries' own words are about headers and signatures.
fn damaged<Cause>(_: Cause) -> io::Error {
    io::Error::new(ErrorKind::InvalidData, "it is damaged or cut off")
}
