//! Reading a client's lines, whatever bytes they hold.

use std::io::{BufRead, Read};

use crate::support::text::quoted;

const LONGEST_LINE: usize = 1 << 20;

/// A line that cannot be used.
#[derive(Debug, PartialEq, Eq)]
pub struct DroppedLine {
    /// As much of its beginning as can be read.
    pub start: String,
    pub reason: String,
}

/// The next line, or `None` at the end of input. A read error ends the input too.
pub fn next_line(input: &mut impl BufRead) -> Option<Result<String, DroppedLine>> {
    let mut bytes = Vec::new();
    // Two more bytes leave room for the line's end.
    if input.take(LONGEST_LINE as u64 + 2).read_until(b'\n', &mut bytes).ok()? == 0 {
        return None;
    }
    let is_cut = bytes.len() > LONGEST_LINE && !bytes.ends_with(b"\n");
    if is_cut {
        input.skip_until(b'\n').ok()?;
    }
    let dropped = |fault: &str| {
        let start = String::from_utf8_lossy(&bytes[..bytes.len().min(40)]).trim().to_owned();
        DroppedLine { reason: format!("dropped a line that {fault}; it began {}", quoted(&start)), start }
    };
    if is_cut || bytes.trim_ascii_end().len() > LONGEST_LINE {
        return Some(Err(dropped("is longer than 1 MiB")));
    }
    Some(match std::str::from_utf8(&bytes) {
        Ok(text) => Ok(text.trim_start_matches('\u{feff}').trim().to_owned()),
        Err(_) => Err(dropped("is not UTF-8")),
    })
}
