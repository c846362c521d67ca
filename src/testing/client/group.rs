//! A child and all that it starts, as a process group on Unix and a job object on Windows.

use std::io;
use std::process::{ChildStderr, ChildStdin, ChildStdout, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Sender};
use std::thread;

use process_wrap::std::{ChildWrapper, CommandWrap, KillOnDrop};

/// Dropping it kills the whole group. If this process is killed, Windows ends the group and Linux the child.
pub(super) struct ProcessGroup {
    child: Box<dyn ChildWrapper>,
    /// The thread that started the child ends when this is dropped.
    _keep_parent: Sender<()>,
}

pub(super) struct Pipes {
    pub input: ChildStdin,
    pub output: ChildStdout,
    pub errors: ChildStderr,
}

impl ProcessGroup {
    pub fn spawn(mut command: Command) -> io::Result<(ProcessGroup, Pipes)> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let (report, spawned) = mpsc::channel();
        let (keep_parent, released) = mpsc::channel();
        // Linux ties a child to the thread that started it, and the caller's thread may end before the child should.
        thread::Builder::new().spawn(move || {
            let _ = report.send(spawn_in_group(command));
            let _ = released.recv();
        })?;
        let mut child = spawned.recv().map_err(io::Error::other)??;
        let closed = || io::Error::other("its pipes did not open");
        let pipes = Pipes {
            input: child.stdin().take().ok_or_else(closed)?,
            output: child.stdout().take().ok_or_else(closed)?,
            errors: child.stderr().take().ok_or_else(closed)?,
        };
        Ok((ProcessGroup { child, _keep_parent: keep_parent }, pipes))
    }

    /// How the child ended, if it has. Others of its group may live on.
    pub fn exit_status(&mut self) -> Option<ExitStatus> {
        let group = self.child.inner_mut();
        group.inner_mut().try_wait().ok().flatten()
    }
}

/// In a group of its own the child does not hear the terminal's Ctrl-C, which is for us to handle.
fn spawn_in_group(command: Command) -> io::Result<Box<dyn ChildWrapper>> {
    let mut command = CommandWrap::from(command);
    #[cfg(target_os = "linux")]
    command.wrap(process_wrap::std::PropagateThreadDeath::new(libc::SIGKILL)?);
    #[cfg(unix)]
    command.wrap(process_wrap::std::ProcessGroup::leader());
    #[cfg(windows)]
    {
        const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
        command.wrap(process_wrap::std::CreationFlags(CREATE_NEW_PROCESS_GROUP));
        command.wrap(process_wrap::std::JobObject);
    }
    command.wrap(KillOnDrop).spawn()
}

#[cfg(all(test, unix))]
mod tests {
    use std::io::{BufRead, BufReader, Write};
    use std::time::Duration;

    use super::*;

    #[test]
    fn a_child_outlives_the_thread_that_asked_for_it_but_not_its_group() {
        let starter = thread::spawn(|| ProcessGroup::spawn(Command::new("cat")).unwrap());
        let (mut group, mut pipes) = starter.join().unwrap();
        thread::sleep(Duration::from_millis(50));
        let mut lines = BufReader::new(pipes.output).lines();
        writeln!(pipes.input, "alive").unwrap();
        assert_eq!(lines.next().unwrap().unwrap(), "alive");
        assert_eq!(group.exit_status(), None);
        drop(group);
        assert!(lines.next().is_none());
    }
}
