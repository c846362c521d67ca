//! The frame around every binary file: a mark, a version, the body and a CRC-32. Numbers are little-endian.

use std::io::{self, Write};

pub const CHECKSUM_BYTES: usize = 4;

/// One kind of file.
#[derive(Clone, Copy, Debug)]
pub struct Format {
    /// Completes "it is not ...".
    pub description: &'static str,
    pub mark: &'static [u8],
    /// The one that is written. All from 1 up to it are read.
    pub version: u32,
    /// From 1 to 4.
    pub version_bytes: usize,
    /// Whether the checksum starts at the mark, and not at the body.
    pub checksum_covers_head: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FrameError {
    #[error("it is not {0}")]
    Foreign(&'static str),
    #[error("it has format version {found}, and this zeka reads up to version {expected}")]
    Version { found: u32, expected: u32 },
    #[error("its header is damaged")]
    Header,
    #[error("it is truncated or padded: {found} bytes where {expected} are due")]
    Length { found: u64, expected: u64 },
    #[error("its checksum is wrong")]
    Checksum,
}

impl Format {
    /// A format with a version of four bytes, whose checksum covers all that is before it.
    pub const fn new(description: &'static str, mark: &'static [u8], version: u32) -> Format {
        Format { description, mark, version, version_bytes: 4, checksum_covers_head: true }
    }

    /// The length of the mark and the version.
    pub const fn head_bytes(&self) -> usize {
        self.mark.len() + self.version_bytes
    }

    /// Writes a frame whose body is `pieces`, end to end.
    pub fn write(&self, out: &mut dyn Write, pieces: &[&[u8]]) -> io::Result<()> {
        let head = [self.mark, &self.version.to_le_bytes()[..self.version_bytes]].concat();
        let mut checksum = crc32fast::Hasher::new();
        if self.checksum_covers_head {
            checksum.update(&head);
        }
        out.write_all(&head)?;
        for piece in pieces {
            checksum.update(piece);
            out.write_all(piece)?;
        }
        out.write_all(&checksum.finalize().to_le_bytes())
    }

    /// The frame around `body`.
    pub fn to_bytes(&self, body: &[u8]) -> Vec<u8> {
        let mut bytes = Vec::with_capacity(self.head_bytes() + body.len() + CHECKSUM_BYTES);
        self.write(&mut bytes, &[body]).expect("a vector takes every write");
        bytes
    }

    /// Checks the mark and the version of the frame that is all of `bytes`. [`Frame::body`] checks the rest.
    pub fn open<'a>(&self, bytes: &'a [u8]) -> Result<Frame<'a>, FrameError> {
        let rest = bytes.strip_prefix(self.mark).ok_or(FrameError::Foreign(self.description))?;
        let stored = rest.get(..self.version_bytes).ok_or(FrameError::Header)?;
        let mut version = [0; 4];
        version[..stored.len()].copy_from_slice(stored);
        let found = u32::from_le_bytes(version);
        if !(1..=self.version).contains(&found) {
            return Err(FrameError::Version { found, expected: self.version });
        }
        Ok(Frame { format: Format { version: found, ..*self }, bytes })
    }
}

/// A file of the right mark and version, whose body says how long it is.
#[derive(Clone, Copy, Debug)]
pub struct Frame<'a> {
    format: Format,
    bytes: &'a [u8],
}

impl<'a> Frame<'a> {
    pub fn version(&self) -> u32 {
        self.format.version
    }

    /// All that follows the version. It may be damaged, so it serves only to find the body's length.
    pub fn unchecked(&self) -> &'a [u8] {
        &self.bytes[self.format.head_bytes()..]
    }

    /// The first numbers of the body, unchecked too.
    pub fn header<const N: usize>(&self) -> Result<[u32; N], FrameError> {
        let (words, _) = self.unchecked().as_chunks::<4>();
        let header = words.first_chunk().ok_or(FrameError::Header)?;
        Ok(header.map(u32::from_le_bytes))
    }

    /// The whole body, header included, if it has `length` bytes and the right checksum.
    pub fn body(&self, length: u64) -> Result<&'a [u8], FrameError> {
        let head_bytes = self.format.head_bytes();
        let found = self.bytes.len() as u64;
        let expected = length.saturating_add((head_bytes + CHECKSUM_BYTES) as u64);
        if found != expected {
            return Err(FrameError::Length { found, expected });
        }
        let (framed, checksum) = self.bytes.split_at(self.bytes.len() - CHECKSUM_BYTES);
        let body = &framed[head_bytes..];
        let covered = if self.format.checksum_covers_head { framed } else { body };
        if crc32fast::hash(covered).to_le_bytes() != checksum {
            return Err(FrameError::Checksum);
        }
        Ok(body)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const WIDE: Format = Format::new("a test file", b"TEST", 2);
    const NARROW: Format = Format { version_bytes: 1, checksum_covers_head: false, ..WIDE };

    fn read(format: Format, bytes: &[u8]) -> Result<&[u8], FrameError> {
        format.open(bytes)?.body(9)
    }

    #[test]
    fn a_frame_has_the_documented_bytes() {
        // 0xCBF43926 is the standard check value of CRC-32.
        assert_eq!(NARROW.to_bytes(b"123456789"), b"TEST\x02123456789\x26\x39\xF4\xCB");
        let covered = b"TEST\x02\0\0\x00123456789";
        assert_eq!(WIDE.to_bytes(b"123456789"), [&covered[..], &crc32fast::hash(covered).to_le_bytes()].concat());
    }

    #[test]
    fn each_kind_of_damage_has_its_error() {
        for format in [WIDE, NARROW] {
            let whole = format.to_bytes(b"123456789");
            let length = whole.len() as u64;
            assert_eq!(read(format, &whole), Ok(&b"123456789"[..]));
            assert_eq!(read(format, &whole[1..]), Err(FrameError::Foreign("a test file")));
            assert_eq!(read(format, b"TEST"), Err(FrameError::Header));
            let later = Format { version: 3, ..format }.to_bytes(b"123456789");
            assert_eq!(read(format, &later), Err(FrameError::Version { found: 3, expected: 2 }));
            let cut = &whole[..whole.len() - 1];
            assert_eq!(read(format, cut), Err(FrameError::Length { found: length - 1, expected: length }));
            let mut changed = whole.clone();
            changed[format.head_bytes()] ^= 1;
            assert_eq!(read(format, &changed), Err(FrameError::Checksum));
        }
    }
}
