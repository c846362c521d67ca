//! Bytes in any of the supported encodings, as lines of bounded length.

use std::io::{self, BufRead, BufReader, Cursor, Read};

use encoding_rs::Encoding;
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::{MAX_LINE_BYTES, ReadError};
use crate::support::encoding;

const SNIFFED_BYTES: u64 = 4096;
const BUFFER_BYTES: usize = 64 << 10;
const BYTE_ORDER_MARK: char = '\u{feff}';
/// Documents and archives that can begin like text.
const FOREIGN_HEADERS: [&[u8]; 5] = [b"%PDF-", b"{\\rtf", b"PK\x03\x04", b"\x1f\x8b", b"\x89PNG"];

pub(super) struct LineReader<'a> {
    input: BufReader<Box<dyn Read + 'a>>,
    /// That of the lines which are not UTF-8, once there has been one.
    encoding: Option<&'static Encoding>,
    is_sniffed: bool,
    bytes: Vec<u8>,
    /// The number of the last line returned, from 1.
    pub number: u64,
    /// Whether any line so far held more than spaces.
    pub has_text: bool,
    follows_cr: bool,
    is_in_long_line: bool,
}

impl<'a> LineReader<'a> {
    pub fn new(input: Box<dyn Read + 'a>) -> LineReader<'a> {
        LineReader {
            input: BufReader::new(Box::new(DecodeReaderBytesBuilder::new().utf8_passthru(true).build(input))),
            encoding: None,
            is_sniffed: false,
            bytes: Vec::new(),
            number: 0,
            has_text: false,
            follows_cr: false,
            is_in_long_line: false,
        }
    }

    /// Replaces `line` with the next one; false at the end. A long line is refused before its end is sought.
    pub fn read_into(&mut self, line: &mut String) -> Result<bool, ReadError> {
        line.clear();
        if !self.is_sniffed {
            self.sniff()?;
        }
        while self.is_in_long_line {
            self.read_bytes()?;
        }
        if !self.read_bytes()? {
            return Ok(false);
        }
        self.number += 1;
        if self.bytes.len() > MAX_LINE_BYTES {
            self.has_text = true;
            return Err(ReadError::LongLine(self.number));
        }
        match str::from_utf8(&self.bytes) {
            Ok(text) => line.push_str(text),
            Err(_) => {
                let guess = || encoding::guess(&[&self.bytes, b"\n", self.input.buffer()]);
                line.push_str(&self.encoding.get_or_insert_with(guess).decode(&self.bytes).0);
            }
        }
        if !line.is_ascii() {
            line.retain(|c| c != BYTE_ORDER_MARK);
        }
        self.has_text = self.has_text || !line.chars().all(super::is_space);
        Ok(true)
    }

    /// Refuses a file that is not text.
    fn sniff(&mut self) -> Result<(), ReadError> {
        self.is_sniffed = true;
        let mut rest = std::mem::replace(self.input.get_mut(), Box::new(io::empty()));
        let mut head = Vec::new();
        rest.by_ref().take(SNIFFED_BYTES).read_to_end(&mut head)?;
        if looks_binary(&head) {
            return Err(ReadError::NotText);
        }
        self.input = BufReader::with_capacity(BUFFER_BYTES, Box::new(Cursor::new(head).chain(rest)));
        Ok(())
    }

    /// Gathers bytes up to a line end, or until there are too many; false if the input had ended.
    fn read_bytes(&mut self) -> io::Result<bool> {
        self.bytes.clear();
        self.is_in_long_line = false;
        loop {
            let buffer = match self.input.fill_buf() {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                other => other?,
            };
            if buffer.is_empty() {
                return Ok(!self.bytes.is_empty());
            }
            if std::mem::take(&mut self.follows_cr) && buffer[0] == b'\n' {
                self.input.consume(1);
                continue;
            }
            let end = memchr::memchr2(b'\n', b'\r', buffer);
            let length = end.unwrap_or(buffer.len());
            self.bytes.extend_from_slice(&buffer[..length]);
            self.follows_cr = buffer.get(length) == Some(&b'\r');
            self.input.consume(length + usize::from(end.is_some()));
            self.is_in_long_line = end.is_none() && self.bytes.len() > MAX_LINE_BYTES;
            if end.is_some() || self.is_in_long_line {
                return Ok(true);
            }
        }
    }
}

/// A tenth of random bytes are control codes; a stray one or two leave a file text.
fn looks_binary(head: &[u8]) -> bool {
    let controls = head.iter().filter(|&&byte| matches!(byte, 0..=8 | 14..=25 | 28..=31)).count();
    (controls * 25 > head.len() && controls > 2) || FOREIGN_HEADERS.iter().any(|header| head.starts_with(header))
}
