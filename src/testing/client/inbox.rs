//! Where a child's standard output is fetched from: the pipe itself, or a thread that keeps the pipe empty.

use std::io;
use std::process::ChildStdout;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use super::output::{OutputReader, Received, Transcript};
#[cfg(unix)]
use super::pipes::TimedPipe;

pub(super) const QUEUED_LINES: usize = 64;

pub(super) enum Inbox {
    /// Saves waking a thread for each move. Windows cannot wait on a pipe with a deadline.
    #[cfg(unix)]
    Direct(OutputReader<TimedPipe>),
    Relayed(Receiver<Received>),
}

impl Inbox {
    /// A child that `talks_unasked` must never find its pipe full.
    #[cfg_attr(not(unix), allow(unused_variables))]
    pub fn open(pipe: ChildStdout, transcript: Arc<Transcript>, talks_unasked: bool) -> io::Result<Inbox> {
        #[cfg(unix)]
        if !talks_unasked {
            return Ok(Inbox::Direct(OutputReader::new(TimedPipe::new(pipe), transcript)));
        }
        let (sink, lines) = mpsc::sync_channel(QUEUED_LINES);
        let mut reader = OutputReader::new(pipe, transcript);
        thread::Builder::new().spawn(move || {
            while let Ok(output) = reader.next() {
                if sink.send(output).is_err() {
                    break;
                }
            }
        })?;
        Ok(Inbox::Relayed(lines))
    }

    pub fn fetch(&mut self, wait: Duration) -> Result<Received, RecvTimeoutError> {
        match self {
            Inbox::Relayed(lines) => lines.recv_timeout(wait),
            #[cfg(unix)]
            Inbox::Direct(reader) => {
                reader.source().allow(wait);
                reader.next().map_err(|error| match error.kind() {
                    io::ErrorKind::TimedOut => RecvTimeoutError::Timeout,
                    _ => RecvTimeoutError::Disconnected,
                })
            }
        }
    }
}
