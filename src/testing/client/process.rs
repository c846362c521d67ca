//! A child process that is spoken to in lines. No call waits past its deadline.

use std::io::{self, Write};
use std::process::{Child, ChildStdin, ExitStatus, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::RecvTimeoutError;
use std::thread;
use std::time::{Duration, Instant};

use super::group::{self, Group};
use super::inbox::{Inbox, QUEUED_LINES};
use super::output::{Line, Output, Tap, Transcript};
use super::{Fault, Launch};

/// How often a wait looks for a cancellation, or for a child that died while another holds its output open.
const GLANCE: Duration = Duration::from_millis(100);
const PAUSE: Duration = Duration::from_millis(1);
const WRITE_PATIENCE: Duration = Duration::from_secs(10);

/// The caller's hold on a child's talk.
#[derive(Clone, Default)]
pub struct Hooks {
    /// Once set, every wait ends with [`Fault::Cancelled`].
    pub cancel: Arc<AtomicBool>,
    pub tap: Option<Tap>,
    /// Whether the child prints while nobody waits for it, as a pondering engine does.
    pub talks_unasked: bool,
}

/// Dropping it kills the child and all that the child started.
pub struct Process {
    child: Child,
    group: Option<Group>,
    input: Option<ChildStdin>,
    output: Inbox,
    errors: thread::JoinHandle<()>,
    transcript: Arc<Transcript>,
    cancel: Arc<AtomicBool>,
}

impl Process {
    pub fn spawn(launch: &Launch, hooks: &Hooks) -> io::Result<Process> {
        let mut command = launch.command();
        let (group, mut child) =
            Group::spawn(command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()))?;
        let (Some(input), Some(stdout), Some(stderr)) = (child.stdin.take(), child.stdout.take(), child.stderr.take())
        else {
            return Err(io::Error::other("its pipes did not open"));
        };
        group::never_block(&input);
        let transcript = Arc::new(Transcript::new(hooks.tap.clone()));
        let output = Inbox::open(stdout, transcript.clone(), hooks.talks_unasked)?;
        let for_errors = transcript.clone();
        let errors = thread::Builder::new().spawn(move || for_errors.read_errors(stderr))?;
        let cancel = hooks.cancel.clone();
        Ok(Process { child, group: Some(group), input: Some(input), output, errors, transcript, cancel })
    }

    /// Sends whole lines, newlines included, in one write.
    pub fn send(&mut self, lines: &str) -> Result<(), Fault> {
        lines.lines().for_each(|line| self.transcript.record_command(line));
        let mut rest = lines.as_bytes();
        let mut deadline = None;
        while !rest.is_empty() {
            match self.input.as_mut().map(|input| input.write(rest)) {
                Some(Ok(written)) => rest = &rest[written..],
                Some(Err(error)) if matches!(error.kind(), io::ErrorKind::WouldBlock | io::ErrorKind::Interrupted) => {
                    self.check(*deadline.get_or_insert_with(|| Instant::now() + WRITE_PATIENCE))?;
                    thread::sleep(PAUSE);
                }
                _ => return Err(self.gone()),
            }
        }
        Ok(())
    }

    /// The next line other than `info`.
    pub fn receive(&mut self, deadline: Instant) -> Result<Line, Fault> {
        let mut has_exited = false;
        loop {
            match self.output.fetch(deadline.saturating_duration_since(Instant::now()).min(GLANCE)) {
                Ok(Output::Line(line)) if line.arrived > deadline => return Err(Fault::Silent),
                Ok(Output::Line(_)) if self.cancel.load(Ordering::Relaxed) => return Err(Fault::Cancelled),
                Ok(Output::Line(line)) => return Ok(line),
                Ok(Output::Flood) => return Err(Fault::Flood),
                Err(RecvTimeoutError::Timeout) if !has_exited => self.check(deadline)?,
                Err(_) => return Err(self.gone()),
            }
            has_exited = matches!(self.child.try_wait(), Ok(Some(_)));
        }
    }

    /// The next line that begins with `word`.
    pub(super) fn await_word(&mut self, word: &str, deadline: Instant) -> Result<Line, Fault> {
        loop {
            let line = self.receive(deadline)?;
            if line.text.split_ascii_whitespace().next() == Some(word) {
                return Ok(line);
            }
        }
    }

    /// Sends `isready`, and passes over all output up to its answer.
    pub fn await_ready(&mut self, patience: Duration) -> Result<(), Fault> {
        self.send("isready\n")?;
        self.await_word("readyok", Instant::now() + patience).map(drop)
    }

    /// Drops the lines that nobody asked for, so that none is taken for the next answer.
    pub fn discard_output(&mut self) -> Result<(), Fault> {
        let is_flood = (0..QUEUED_LINES)
            .map_while(|_| self.output.fetch(Duration::ZERO).ok())
            .any(|output| matches!(output, Output::Flood));
        if is_flood { Err(Fault::Flood) } else { Ok(()) }
    }

    /// Closes the child's input and gives it `patience` to exit.
    pub fn finish(&mut self, patience: Duration) -> Option<ExitStatus> {
        self.input = None;
        let deadline = Instant::now() + patience;
        loop {
            let status = self.child.try_wait().ok().flatten();
            // Its last words on standard error often say why it ended.
            if status.is_some() && self.errors.is_finished() || Instant::now() >= deadline {
                return status;
            }
            thread::sleep(PAUSE);
        }
    }

    /// The last lines, marked `<` to the child, `>` from it, `!` from its standard error.
    pub fn last_lines(&self) -> Vec<String> {
        self.transcript.last_lines()
    }

    fn check(&self, deadline: Instant) -> Result<(), Fault> {
        if self.cancel.load(Ordering::Relaxed) {
            Err(Fault::Cancelled)
        } else if Instant::now() >= deadline {
            Err(Fault::Silent)
        } else {
            Ok(())
        }
    }

    fn gone(&mut self) -> Fault {
        // What it printed last belongs in the log.
        let _ = self.discard_output();
        Fault::Gone(self.finish(GLANCE))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.group = None;
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
