//! A child process that is spoken to in lines. No call waits past its deadline.

use std::io::{self, Write};
use std::process::{ChildStdin, ExitStatus};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::RecvTimeoutError;
use std::thread;
use std::time::{Duration, Instant};

use super::group::ProcessGroup;
use super::inbox::{Inbox, QUEUED_LINES};
use super::output::{OutputLine, Received, Tap, Transcript};
use super::{EngineFault, Launch};

/// How often a wait looks for a cancellation, or for a child that died while another holds its output open.
const POLL_INTERVAL: Duration = Duration::from_millis(100);
const PAUSE: Duration = Duration::from_millis(1);
const WRITE_PATIENCE: Duration = Duration::from_secs(10);

/// How the caller follows and cancels the exchange with a child.
#[derive(Clone, Default)]
pub struct Hooks {
    /// Once set, every wait ends with [`EngineFault::Cancelled`].
    pub cancel: Arc<AtomicBool>,
    pub tap: Option<Tap>,
    /// Whether the child prints while nobody waits for it, as a pondering engine does.
    pub talks_unasked: bool,
    /// Whether each answer comes with the `info` lines of its search.
    pub keeps_lines: bool,
}

/// Dropping it kills the child and all that the child started.
pub struct Process {
    group: ProcessGroup,
    input: Option<ChildStdin>,
    output: Inbox,
    errors: thread::JoinHandle<()>,
    transcript: Arc<Transcript>,
    cancel: Arc<AtomicBool>,
}

impl Process {
    pub fn spawn(launch: &Launch, hooks: &Hooks) -> io::Result<Process> {
        let (group, pipes) = ProcessGroup::spawn(launch.command())?;
        #[cfg(unix)]
        super::pipes::never_block(&pipes.input)?;
        let transcript = Arc::new(Transcript::new(hooks.tap.clone(), hooks.keeps_lines));
        let output = Inbox::open(pipes.output, transcript.clone(), hooks.talks_unasked)?;
        let for_errors = transcript.clone();
        let errors = thread::Builder::new().spawn(move || for_errors.read_errors(pipes.errors))?;
        Ok(Process { group, input: Some(pipes.input), output, errors, transcript, cancel: hooks.cancel.clone() })
    }

    /// Sends whole lines, newlines included, in one write.
    pub fn send(&mut self, lines: &str) -> Result<(), EngineFault> {
        for line in lines.lines() {
            self.transcript.record_command(line);
        }
        let mut rest = lines.as_bytes();
        let mut deadline = None;
        while !rest.is_empty() {
            let Some(input) = &mut self.input else { return Err(self.gone()) };
            match input.write(rest) {
                Ok(written) => rest = &rest[written..],
                Err(error) if matches!(error.kind(), io::ErrorKind::WouldBlock | io::ErrorKind::Interrupted) => {
                    let deadline = *deadline.get_or_insert_with(|| Instant::now() + WRITE_PATIENCE);
                    self.check(deadline)?;
                    thread::sleep(PAUSE);
                }
                Err(_) => return Err(self.gone()),
            }
        }
        Ok(())
    }

    /// The next line other than `info`.
    pub fn receive(&mut self, deadline: Instant) -> Result<OutputLine, EngineFault> {
        let mut has_exited = false;
        loop {
            let wait = deadline.saturating_duration_since(Instant::now()).min(POLL_INTERVAL);
            match self.output.fetch(wait) {
                Ok(Received::Line(line)) if line.arrived > deadline => return Err(EngineFault::Silent),
                Ok(Received::Line(_)) if self.cancel.load(Ordering::Relaxed) => return Err(EngineFault::Cancelled),
                Ok(Received::Line(line)) => return Ok(line),
                Ok(Received::Flood) => return Err(EngineFault::Flood),
                Err(RecvTimeoutError::Timeout) if !has_exited => self.check(deadline)?,
                Err(_) => return Err(self.gone()),
            }
            has_exited = self.group.exit_status().is_some();
        }
    }

    /// The next line that begins with `word`.
    pub(super) fn await_word(&mut self, word: &str, deadline: Instant) -> Result<OutputLine, EngineFault> {
        loop {
            let line = self.receive(deadline)?;
            if line.text.split_ascii_whitespace().next() == Some(word) {
                return Ok(line);
            }
        }
    }

    /// Sends `isready`, and passes over all output up to its answer.
    pub fn await_ready(&mut self, patience: Duration) -> Result<(), EngineFault> {
        self.send("isready\n")?;
        self.await_word("readyok", Instant::now() + patience).map(drop)
    }

    /// Drops the lines that nobody asked for, so that none is taken for the next answer.
    pub fn discard_output(&mut self) -> Result<(), EngineFault> {
        for _ in 0..QUEUED_LINES {
            match self.output.fetch(Duration::ZERO) {
                Ok(Received::Line(_)) => {}
                Ok(Received::Flood) => return Err(EngineFault::Flood),
                Err(_) => break,
            }
        }
        Ok(())
    }

    /// Closes the child's input and gives it `patience` to exit.
    pub fn finish(&mut self, patience: Duration) -> Option<ExitStatus> {
        self.input = None;
        let deadline = Instant::now() + patience;
        loop {
            let status = self.group.exit_status();
            // Its last words on standard error often say why it ended.
            let is_over = status.is_some() && self.errors.is_finished();
            if is_over || Instant::now() >= deadline {
                return status;
            }
            thread::sleep(PAUSE);
        }
    }

    /// The last lines, marked `<` to the child, `>` from it, `!` from its standard error.
    pub fn last_lines(&self) -> Vec<String> {
        self.transcript.last_lines()
    }

    fn check(&self, deadline: Instant) -> Result<(), EngineFault> {
        if self.cancel.load(Ordering::Relaxed) {
            Err(EngineFault::Cancelled)
        } else if Instant::now() >= deadline {
            Err(EngineFault::Silent)
        } else {
            Ok(())
        }
    }

    fn gone(&mut self) -> EngineFault {
        // What it printed last belongs in the log.
        let _ = self.discard_output();
        EngineFault::Gone(self.finish(POLL_INTERVAL))
    }
}
