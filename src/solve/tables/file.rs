//! The files of tables and proofs. The body of their frame is a label and then parts, each after its length.

use std::fs::File;
use std::io;
use std::path::Path;

use bytes::Bytes;
use memmap2::Mmap;

use crate::solve::{Error, Limit};
use crate::support::files::{FileKind, Output};
use crate::support::framing::Format;

/// Raise it when a numbering, a code or a game's rules change.
const VERSION: u32 = 1;
const FORMAT: Format =
    Format { checksum_covers_head: false, ..Format::new("a file of zeka's solver", b"zekasolv", VERSION) };

const KIND: FileKind = FileKind { name: FORMAT.description, is_start: |head| head.as_bytes().starts_with(FORMAT.mark) };

/// Writes `parts`, each given in pieces, under a `label` that says what they are.
pub fn write(path: &Path, label: &str, parts: &[&[&[u8]]]) -> io::Result<()> {
    let label = [label.as_bytes()];
    let parts = [&[&label[..]], parts].concat();
    let length = |part: &[&[u8]]| part.iter().map(|piece| piece.len() as u64).sum::<u64>().to_le_bytes();
    let lengths: Vec<[u8; 8]> = parts.iter().map(|part| length(part)).collect();
    let mut pieces: Vec<&[u8]> = Vec::new();
    for (length, part) in lengths.iter().zip(parts) {
        pieces.push(length);
        pieces.extend(part);
    }
    Output::claim(path, KIND, &[])?.write(&mut |out| FORMAT.write(out, &pieces))
}

/// Maps what [`write`] wrote under the same `label`, and checks all of it.
pub fn read<const PARTS: usize>(path: &Path, label: &str) -> Result<[Bytes; PARTS], Error> {
    let file = map(path)?;
    let mut parts = [const { Bytes::new() }; PARTS];
    split(&file, label, &mut parts).map_err(|reason| damaged(path, reason))?;
    Ok(parts)
}

/// The size of the file at `path`, if there is one.
pub fn size(path: &Path) -> Option<u64> {
    path.metadata().ok().map(|metadata| metadata.len())
}

pub fn damaged(path: &Path, reason: impl Into<String>) -> Error {
    Error::Damaged { path: path.to_owned(), reason: reason.into() }
}

#[allow(unsafe_code)]
fn map(path: &Path) -> Result<Bytes, Error> {
    // Opening a pipe would wait for ever.
    if !path.is_file() {
        return Err(damaged(path, "it is not a plain file"));
    }
    // SAFETY: a mapped file must not change. zeka only ever renames a new file over an old one, which leaves the
    // mapped one as it is, and docs/solving.md asks the same of users.
    match File::open(path).and_then(|file| unsafe { Mmap::map(&file) }) {
        Ok(map) => Ok(Bytes::from_owner(map)),
        Err(error) if error.kind() == io::ErrorKind::OutOfMemory => Err(Limit::Memory.into()),
        Err(error) => Err(io::Error::new(error.kind(), format!("cannot read {}: {error}", path.display())).into()),
    }
}

/// Fills `parts` with slices of `file`, or says how it is damaged.
fn split(file: &Bytes, label: &str, parts: &mut [Bytes]) -> Result<(), String> {
    const CUT: &str = "it ends too soon";
    let frame = FORMAT.open(file).map_err(|error| error.to_string())?;
    let mut rest = frame.unchecked();
    if take_part(&mut rest).ok_or(CUT)? != label.as_bytes() {
        return Err(format!("it does not hold {label}"));
    }
    for part in parts {
        *part = file.slice_ref(take_part(&mut rest).ok_or(CUT)?);
    }
    let length = frame.unchecked().len() - rest.len();
    frame.body(length as u64).map_err(|error| error.to_string())?;
    Ok(())
}

fn take_part<'a>(bytes: &mut &'a [u8]) -> Option<&'a [u8]> {
    let (&length, rest) = bytes.split_first_chunk()?;
    let length = usize::try_from(u64::from_le_bytes(length)).ok()?;
    let (part, rest) = rest.split_at_checked(length)?;
    *bytes = rest;
    Some(part)
}
