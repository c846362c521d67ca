//! Reads a child's output in bounded memory, and keeps the last lines for the log.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read};
use std::mem;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use super::Info;
use super::options::Reply;

const LINE_BYTES: u64 = 1 << 20;
/// More output than this in answer to one command is a flood. A long search earns more.
const FLOOD_BYTES: u64 = 16 << 20;
const FLOOD_BYTES_PER_SECOND: u64 = 64 << 10;
const KEPT_LINES: usize = 16;
const KEPT_BYTES: usize = 200;

/// Receives every line in full, after its mark: `<` to the engine, `>` from it, `!` from its standard error.
pub type Tap = Arc<dyn Fn(char, &str) + Send + Sync>;

/// A line of output. Of the `info` lines, only warnings and errors are.
pub struct OutputLine {
    pub text: String,
    pub arrived: Instant,
    /// For `bestmove`, what the search reported.
    pub info: Info,
}

pub(super) enum Received {
    Line(OutputLine),
    Flood,
}

struct Recent {
    lines: VecDeque<String>,
    last_command: Instant,
    bytes_since_command: u64,
}

/// The exchange with one child, shared with the threads that read it.
pub(super) struct Transcript {
    recent: Mutex<Recent>,
    tap: Option<Tap>,
    keeps_lines: bool,
}

impl Transcript {
    pub fn new(tap: Option<Tap>, keeps_lines: bool) -> Transcript {
        let recent = Recent { lines: VecDeque::new(), last_command: Instant::now(), bytes_since_command: 0 };
        Transcript { recent: Mutex::new(recent), tap, keeps_lines }
    }

    fn record(&self, mark: char, line: &str) -> MutexGuard<'_, Recent> {
        if let Some(tap) = &self.tap {
            tap(mark, line);
        }
        let mut recent = self.recent.lock().unwrap_or_else(PoisonError::into_inner);
        let oldest = if recent.lines.len() == KEPT_LINES { recent.lines.pop_front() } else { None };
        let mut kept = oldest.unwrap_or_default();
        let end = line.floor_char_boundary(KEPT_BYTES);
        kept.clear();
        kept.extend([mark, ' ']);
        kept.push_str(&line[..end]);
        if end < line.len() {
            kept.push_str("...");
        }
        recent.lines.push_back(kept);
        recent
    }

    pub fn record_command(&self, line: &str) {
        let mut recent = self.record('<', line);
        recent.last_command = Instant::now();
        recent.bytes_since_command = 0;
    }

    /// Records a line of `bytes` and says whether it makes a flood.
    fn record_answer(&self, line: &str, bytes: u64) -> bool {
        let mut recent = self.record('>', line);
        recent.bytes_since_command += bytes;
        let excess = recent.bytes_since_command.saturating_sub(FLOOD_BYTES);
        let earned = || recent.last_command.elapsed().as_secs() * FLOOD_BYTES_PER_SECOND;
        bytes > LINE_BYTES || (excess > 0 && excess > earned())
    }

    /// The last lines with their marks, safe to show on a terminal.
    pub fn last_lines(&self) -> Vec<String> {
        let recent = self.recent.lock().unwrap_or_else(PoisonError::into_inner);
        recent.lines.iter().map(|line| line.replace(char::is_control, " ")).collect()
    }

    pub fn read_errors(&self, source: impl Read) {
        let mut source = BufReader::new(source);
        let mut line = Vec::new();
        while complete_line(&mut source, &mut line).is_ok() {
            drop(self.record('!', String::from_utf8_lossy(&line).trim()));
            line.clear();
        }
    }
}

/// Reads on to the end of `line`, which keeps its bytes if the read times out. An overlong line comes in pieces.
fn complete_line(source: &mut impl BufRead, line: &mut Vec<u8>) -> io::Result<()> {
    let room = (LINE_BYTES + 1).saturating_sub(line.len() as u64);
    source.take(room).read_until(b'\n', line)?;
    if line.is_empty() { Err(io::ErrorKind::UnexpectedEof.into()) } else { Ok(()) }
}

/// Splits standard output into lines, and gathers the `info` lines for the next `bestmove`.
pub(super) struct OutputReader<R> {
    source: BufReader<R>,
    transcript: Arc<Transcript>,
    line: Vec<u8>,
    info: Info,
}

impl<R: Read> OutputReader<R> {
    pub fn new(source: R, transcript: Arc<Transcript>) -> OutputReader<R> {
        OutputReader { source: BufReader::new(source), transcript, line: Vec::new(), info: Info::default() }
    }

    #[cfg(unix)]
    pub fn source(&mut self) -> &mut R {
        self.source.get_mut()
    }

    /// The end of the output is an error.
    pub fn next(&mut self) -> io::Result<Received> {
        loop {
            complete_line(&mut self.source, &mut self.line)?;
            let output = self.take_in_line();
            self.line.clear();
            if let Some(output) = output {
                return Ok(output);
            }
        }
    }

    fn take_in_line(&mut self) -> Option<Received> {
        let text = String::from_utf8_lossy(&self.line);
        let text = text.trim_start_matches('\u{feff}').trim();
        if self.transcript.record_answer(text, self.line.len() as u64) {
            return Some(Received::Flood);
        }
        if self.transcript.keeps_lines && text.starts_with("info") {
            self.info.lines.push(text.to_owned());
        }
        let info = match text.split_ascii_whitespace().next()? {
            "info" if text.starts_with("info string") && Reply::of(text, &[]) != Reply::Other => Info::default(),
            "info" => {
                self.info.update(text);
                return None;
            }
            "bestmove" | "done" => mem::take(&mut self.info),
            _ => Info::default(),
        };
        Some(Received::Line(OutputLine { text: text.to_owned(), arrived: Instant::now(), info }))
    }
}
