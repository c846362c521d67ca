//! Unix pipes that never block for long.
//!
//! On Windows pipes always block. There a thread reads the output, and the input holds 64 kB, more than a game's
//! commands.

use std::io::{self, Read};
use std::os::fd::AsFd;
use std::process::{ChildStdin, ChildStdout};
use std::time::{Duration, Instant};

use nix::fcntl::{FcntlArg, OFlag, fcntl};
use nix::poll::{PollFd, PollFlags, PollTimeout, poll};

/// Makes a write to a full pipe fail with `WouldBlock`.
pub(super) fn never_block(input: &ChildStdin) -> io::Result<()> {
    fcntl(input, FcntlArg::F_SETFL(OFlag::O_NONBLOCK))?;
    Ok(())
}

/// A pipe whose reads fail with `TimedOut` after a deadline.
pub(super) struct TimedPipe {
    pipe: ChildStdout,
    /// `None` once it has passed, so that a steady stream cannot hold the reader.
    deadline: Option<Instant>,
}

impl TimedPipe {
    pub fn new(pipe: ChildStdout) -> TimedPipe {
        TimedPipe { pipe, deadline: None }
    }

    /// Lets the next reads take `wait` in all.
    pub fn allow(&mut self, wait: Duration) {
        self.deadline = Some(Instant::now() + wait);
    }
}

impl Read for TimedPipe {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let deadline = self.deadline.ok_or(io::ErrorKind::TimedOut)?;
        let wait = deadline.saturating_duration_since(Instant::now());
        if wait.is_zero() {
            self.deadline = None;
        }
        let milliseconds = wait.as_micros().div_ceil(1_000);
        let timeout = PollTimeout::try_from(milliseconds).unwrap_or(PollTimeout::MAX);
        if poll(&mut [PollFd::new(self.pipe.as_fd(), PollFlags::POLLIN)], timeout)? == 0 {
            return Err(io::ErrorKind::TimedOut.into());
        }
        self.pipe.read(buffer)
    }
}
