//! The files of tables and proofs: a mark, a version, labelled parts and a checksum.

use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::Path;

use crate::solve::{Error, Limit};
use crate::support::files::write_atomically;

const MARK: &[u8; 8] = b"zekasolv";
/// Raise it when a numbering, a code or a game's rules change.
const VERSION: u32 = 1;

/// Writes `parts` under a `label` that says what they are.
pub fn write(path: &Path, label: &str, parts: &[&[u8]]) -> io::Result<()> {
    write_atomically(path, |out| {
        let mut checksum = crc32fast::Hasher::new();
        out.write_all(MARK)?;
        out.write_all(&VERSION.to_le_bytes())?;
        for part in [label.as_bytes()].iter().chain(parts) {
            for bytes in [&(part.len() as u64).to_le_bytes(), *part] {
                checksum.update(bytes);
                out.write_all(bytes)?;
            }
        }
        out.write_all(&checksum.finalize().to_le_bytes())
    })
}

pub fn damaged(path: &Path, reason: impl Into<String>) -> Error {
    Error::Damaged { path: path.to_owned(), reason: reason.into() }
}

struct Reader<'a> {
    path: &'a Path,
    input: BufReader<File>,
    left: u64,
    checksum: crc32fast::Hasher,
}

impl Reader<'_> {
    fn bytes(&mut self, length: u64) -> Result<Vec<u8>, Error> {
        self.left = self.left.checked_sub(length).ok_or_else(|| damaged(self.path, "it ends too soon"))?;
        let mut bytes = super::table::reserve(length).ok_or(Limit::Memory)?;
        self.input.by_ref().take(length).read_to_end(&mut bytes).map_err(|error| unreadable(self.path, &error))?;
        Ok(bytes)
    }

    fn part(&mut self) -> Result<Vec<u8>, Error> {
        let length = self.bytes(8)?;
        let part = self.bytes(length.iter().rev().fold(0, |length, &byte| length << 8 | u64::from(byte)))?;
        self.checksum.update(&length);
        self.checksum.update(&part);
        Ok(part)
    }
}

fn unreadable(path: &Path, error: &io::Error) -> Error {
    io::Error::new(error.kind(), format!("cannot read {}: {error}", path.display())).into()
}

/// The size of the file at `path`, if there is one.
pub fn size(path: &Path) -> Option<u64> {
    path.metadata().ok().map(|metadata| metadata.len())
}

/// Reads what [`write`] wrote under the same `label`.
pub fn read<const PARTS: usize>(path: &Path, label: &str) -> Result<[Vec<u8>; PARTS], Error> {
    // Opening a pipe would wait for ever.
    if !path.is_file() {
        return Err(damaged(path, "it is not a plain file"));
    }
    let input = BufReader::new(File::open(path).map_err(|error| unreadable(path, &error))?);
    let mut reader = Reader { path, input, left: size(path).unwrap_or(0), checksum: crc32fast::Hasher::new() };
    if reader.bytes(8)? != MARK {
        return Err(damaged(path, "it is not a file of zeka's solver"));
    }
    if reader.bytes(4)? != VERSION.to_le_bytes() {
        return Err(damaged(path, format!("its version is not {VERSION}")));
    }
    if reader.part()? != label.as_bytes() {
        return Err(damaged(path, format!("it does not hold {label}")));
    }
    let mut parts = [const { Vec::new() }; PARTS];
    for part in &mut parts {
        *part = reader.part()?;
    }
    if reader.bytes(4)? != reader.checksum.finalize().to_le_bytes() || reader.left > 0 {
        return Err(damaged(path, "its checksum is wrong"));
    }
    Ok(parts)
}
