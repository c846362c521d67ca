//! Ties a child, and all that it starts, to this process: they end when it does, even if it is killed.
#![allow(unsafe_code)]

pub(super) use system::{Group, await_output, never_block};

/// Calls `handler` on Ctrl-C, on a request to end, and on a hang-up unless `nohup` has ruled that out.
pub fn on_interrupt(handler: impl FnMut() + Send + 'static) -> Result<(), ctrlc::Error> {
    // SAFETY: ignoring a signal installs no code.
    #[cfg(unix)]
    let ignore_hang_up = || unsafe { libc::signal(libc::SIGHUP, libc::SIG_IGN) };
    #[cfg(unix)]
    let was_ignored = ignore_hang_up() == libc::SIG_IGN;
    ctrlc::set_handler(handler)?;
    #[cfg(unix)]
    if was_ignored {
        ignore_hang_up();
    }
    Ok(())
}

#[cfg(unix)]
mod system {
    use std::io::{self, Write};
    use std::os::fd::AsRawFd;
    use std::os::unix::process::CommandExt;
    use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
    use std::time::Duration;

    /// Waits for its input to close, which our death does too. The pid is for a child that leaves the group.
    const GUARD: &str = "trap '' HUP INT TERM; read child; read rest; kill -s KILL -- ${child:+-$child $child} 0";

    /// A process group, led by a shell that kills it. `PR_SET_PDEATHSIG` would miss the engine behind a wrapper script.
    pub struct Group {
        /// `None` on a system without a shell.
        guard: Option<Child>,
    }

    impl Group {
        pub fn spawn(command: &mut Command) -> io::Result<(Group, Child)> {
            let mut shell = Command::new("/bin/sh");
            shell.args(["-c", GUARD]).stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
            let mut group = Group { guard: shell.process_group(0).spawn().ok() };
            let child = command.process_group(group.guard.as_ref().map_or(0, |guard| guard.id() as i32)).spawn()?;
            if let Some(input) = group.guard.as_mut().and_then(|guard| guard.stdin.as_mut()) {
                let _ = input.write_all(format!("{}\n", child.id()).as_bytes());
            }
            Ok((group, child))
        }
    }

    impl Drop for Group {
        fn drop(&mut self) {
            // Waiting closes the guard's input first.
            let _ = self.guard.as_mut().map(Child::wait);
        }
    }

    /// Makes a write to a full pipe fail with `WouldBlock`.
    pub fn never_block(input: &ChildStdin) {
        // SAFETY: the descriptor is open while `input` is borrowed, and F_SETFL takes no pointer.
        unsafe { libc::fcntl(input.as_raw_fd(), libc::F_SETFL, libc::O_NONBLOCK) };
    }

    /// Returns once a read will not block, or fails with `TimedOut`.
    pub fn await_output(pipe: &ChildStdout, wait: Duration) -> io::Result<()> {
        let mut watched = libc::pollfd { fd: pipe.as_raw_fd(), events: libc::POLLIN, revents: 0 };
        let milliseconds = wait.as_micros().div_ceil(1_000).try_into().unwrap_or(libc::c_int::MAX);
        // SAFETY: the pointer is to one `pollfd`, whose descriptor is open while `pipe` is borrowed.
        match unsafe { libc::poll(&mut watched, 1, milliseconds) } {
            ..0 => Err(io::Error::last_os_error()),
            0 => Err(io::ErrorKind::TimedOut.into()),
            _ => Ok(()),
        }
    }
}

#[cfg(windows)]
mod system {
    use std::ffi::c_void;
    use std::io;
    use std::os::windows::io::{AsRawHandle, HandleOrNull, OwnedHandle, RawHandle};
    use std::os::windows::process::CommandExt;
    use std::process::{Child, ChildStdin, ChildStdout, Command};
    use std::time::Duration;

    const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
    const KILL_ON_JOB_CLOSE: u32 = 0x2000;
    const EXTENDED_LIMIT_INFORMATION: i32 = 9;

    /// `JOBOBJECT_EXTENDED_LIMIT_INFORMATION`.
    #[derive(Default)]
    #[repr(C)]
    struct JobLimits {
        time_limits: [i64; 2],
        flags: u32,
        working_set: [usize; 2],
        process_limit: u32,
        affinity: usize,
        classes: [u32; 2],
        io_counters: [u64; 6],
        memory: [usize; 4],
    }

    #[link(name = "kernel32")]
    unsafe extern "system" {
        fn CreateJobObjectW(attributes: *const c_void, name: *const u16) -> HandleOrNull;
        fn SetInformationJobObject(job: RawHandle, class: i32, limits: *const JobLimits, size: u32) -> i32;
        fn AssignProcessToJobObject(job: RawHandle, process: RawHandle) -> i32;
    }

    /// A job object, whose processes Windows ends when its last handle closes.
    pub struct Group {
        _job: Option<OwnedHandle>,
    }

    impl Group {
        pub fn spawn(command: &mut Command) -> io::Result<(Group, Child)> {
            let child = command.creation_flags(CREATE_NEW_PROCESS_GROUP).spawn()?;
            // SAFETY: both pointers may be null.
            let job = OwnedHandle::try_from(unsafe { CreateJobObjectW(std::ptr::null(), std::ptr::null()) }).ok();
            if let Some(job) = job.as_ref().map(AsRawHandle::as_raw_handle) {
                let limits = JobLimits { flags: KILL_ON_JOB_CLOSE, ..JobLimits::default() };
                // SAFETY: both handles are open, and `limits` has the layout and the size of its class.
                unsafe {
                    SetInformationJobObject(job, EXTENDED_LIMIT_INFORMATION, &limits, size_of::<JobLimits>() as u32);
                    AssignProcessToJobObject(job, child.as_raw_handle());
                }
            }
            Ok((Group { _job: job }, child))
        }
    }

    /// Anonymous pipes always block on Windows. They hold 64 kB, more than a game's commands.
    pub fn never_block(_input: &ChildStdin) {}

    /// Anonymous pipes cannot be waited on, so a thread reads them.
    pub fn await_output(_pipe: &ChildStdout, _wait: Duration) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }
}
