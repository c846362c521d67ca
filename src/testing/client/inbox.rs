//! Where a child's standard output is fetched from: the pipe itself, or a thread that keeps the pipe empty.

use std::io::{self, Read};
use std::process::ChildStdout;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use super::group::await_output;
use super::output::{Output, OutputReader, Transcript};

pub(super) const QUEUED_LINES: usize = 64;

/// A pipe that is read only up to a deadline.
pub(super) struct TimedPipe {
    pipe: ChildStdout,
    /// `None` once it has passed, so that a steady stream cannot hold the reader.
    deadline: Option<Instant>,
}

impl Read for TimedPipe {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let wait = self.deadline.ok_or(io::ErrorKind::TimedOut)?.saturating_duration_since(Instant::now());
        self.deadline.take_if(|_| wait.is_zero());
        await_output(&self.pipe, wait)?;
        self.pipe.read(buffer)
    }
}

pub(super) enum Inbox {
    /// Saves waking a thread for each move.
    Direct(OutputReader<TimedPipe>),
    Relayed(Receiver<Output>),
}

impl Inbox {
    /// A child that `talks_unasked` must never find its pipe full. Windows cannot wait on a pipe with a deadline.
    pub fn open(pipe: ChildStdout, transcript: Arc<Transcript>, talks_unasked: bool) -> io::Result<Inbox> {
        if cfg!(unix) && !talks_unasked {
            return Ok(Inbox::Direct(OutputReader::new(TimedPipe { pipe, deadline: None }, transcript)));
        }
        let (sink, lines) = mpsc::sync_channel(QUEUED_LINES);
        let mut reader = OutputReader::new(pipe, transcript);
        thread::Builder::new().spawn(move || while reader.next().is_ok_and(|output| sink.send(output).is_ok()) {})?;
        Ok(Inbox::Relayed(lines))
    }

    pub fn fetch(&mut self, wait: Duration) -> Result<Output, RecvTimeoutError> {
        match self {
            Inbox::Relayed(lines) => lines.recv_timeout(wait),
            Inbox::Direct(reader) => {
                reader.source().deadline = Some(Instant::now() + wait);
                reader.next().map_err(|error| match error.kind() {
                    io::ErrorKind::TimedOut => RecvTimeoutError::Timeout,
                    _ => RecvTimeoutError::Disconnected,
                })
            }
        }
    }
}
