//! One child process in a group of its own, which ends when the value is dropped.

#![allow(unsafe_code)]

use std::io::{self, PipeReader, PipeWriter, Read, Seek};
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, OwnedFd, RawFd};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::atomic::Ordering;
use std::time::Duration;

use rustix::process::{Pid, Resource, Rlimit, Signal, getrlimit, setrlimit};

use super::{Bounds, Launch, WorkDir, process_tree, scratch, server};

/// No file that a program writes grows past this.
const MAX_FILE_BYTES: u64 = 96 << 20;

/// How a process ended, and what it used.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Exit {
    pub(crate) status: ExitStatus,
    pub(crate) cpu: Duration,
    /// What it is known to have used; 0 where nothing is known.
    pub(crate) peak_bytes: u64,
    /// What it may have used.
    pub(crate) peak_bound: u64,
}

pub(crate) struct Child {
    pub(super) pid: Pid,
    /// Standard output and standard error, each until its end.
    pub(super) pipes: [Option<OwnedFd>; 2],
    exit: Option<Exit>,
    _lifeline: PipeWriter,
}

impl Child {
    /// Starts a program at the work folder. A server also gets the far ends of its two channels.
    pub(super) fn start(
        launch: &Launch,
        work_dir: &WorkDir,
        bounds: &Bounds,
        channels: Option<(&PipeReader, &PipeWriter)>,
    ) -> io::Result<Self> {
        let mut command = launch.command();
        command
            .current_dir(work_dir.folder())
            .env("TMPDIR", work_dir.folder())
            .stdin(work_dir.stdin(channels.is_some())?);
        command.stdout(Stdio::piped()).stderr(Stdio::piped());
        // With many workers, a channel may itself have one of the two numbers, so both are first copied past them.
        let beyond = |fd: BorrowedFd| rustix::io::fcntl_dupfd_cloexec(fd, server::REPLIES + 1);
        let copies = channels
            .map(|(requests, replies)| io::Result::Ok([beyond(requests.as_fd())?, beyond(replies.as_fd())?]))
            .transpose()?;
        let moves = copies.as_ref().map(|[requests, replies]| {
            [(requests.as_raw_fd(), server::REQUESTS), (replies.as_raw_fd(), server::REPLIES)]
        });
        // Only a backstop, for a process that has left its group when we are killed. A server's time adds up over its runs.
        let cpu_seconds = 4 * bounds.time.as_secs() + if channels.is_some() { 600 } else { 10 };
        let limits = [
            (Resource::Stack, bounds.stack_bytes),
            (Resource::Cpu, cpu_seconds),
            (Resource::Fsize, MAX_FILE_BYTES),
            (Resource::Core, 0),
        ];
        let prepare = move || {
            for (resource, wanted) in limits {
                let maximum = getrlimit(resource).maximum;
                // Some systems refuse a large stack; the program then runs with the usual one.
                _ = setrlimit(
                    resource,
                    Rlimit { current: Some(wanted.min(maximum.unwrap_or(wanted))), maximum },
                );
            }
            for (from, to) in moves.into_iter().flatten() {
                // SAFETY: `from` is open until `spawn` returns, and the child has no other use for `to`.
                if unsafe { libc::dup2(from, to) } < 0 {
                    return Err(io::Error::last_os_error());
                }
            }
            Ok(())
        };
        // SAFETY: `prepare` only makes system calls that are safe after a fork. It takes no lock and allocates nothing.
        unsafe { command.pre_exec(prepare) };
        let child = Self::spawn(&mut command)?;
        child.pipes.iter().flatten().try_for_each(|pipe| rustix::io::ioctl_fionbio(pipe, true))?;
        Ok(child)
    }

    fn spawn(command: &mut Command) -> io::Result<Self> {
        let (reader, lifeline) = io::pipe()?;
        let reader = rustix::io::fcntl_dupfd_cloexec(reader, server::REPLIES + 1)?;
        let descriptor = reader.as_raw_fd();
        // SAFETY: the closure only makes system calls that are safe after a fork, and `reader` outlives `spawn`.
        unsafe { command.pre_exec(move || die_with_pipe(descriptor)) };
        let mut child = process_tree::spawn(command.process_group(0))?;
        let pipes = [child.stdout.take().map(OwnedFd::from), child.stderr.take().map(OwnedFd::from)];
        Ok(Self { pid: Pid::from_child(&child), pipes, exit: None, _lifeline: lifeline })
    }

    /// How it ended, if it has.
    pub(super) fn try_wait(&mut self) -> Option<Exit> {
        self.wait(libc::WNOHANG)
    }

    fn wait(&mut self, options: libc::c_int) -> Option<Exit> {
        while self.exit.is_none() {
            let mut status = 0;
            // SAFETY: `rusage` is plain numbers, for which zero is valid.
            let (mut used, mut ours): (libc::rusage, libc::rusage) = unsafe { std::mem::zeroed() };
            // SAFETY: all pointers are to live locals, and the pid is a child that nobody has waited for.
            let waited = unsafe {
                libc::getrusage(libc::RUSAGE_SELF, &mut ours);
                libc::wait4(self.pid.as_raw_pid(), &mut status, options, &mut used)
            };
            if waited < 0 && io::Error::last_os_error().kind() == io::ErrorKind::Interrupted {
                continue;
            } else if waited <= 0 {
                return None;
            }
            process_tree::forget(self.pid);
            let time = |time: libc::timeval| {
                Duration::from_secs(time.tv_sec as u64) + Duration::from_micros(time.tv_usec as u64)
            };
            // A child's peak starts at its parent's size, so only a higher one is its own.
            let peak_bound = (used.ru_maxrss as u64) << if cfg!(target_vendor = "apple") { 0 } else { 10 };
            let peak_bytes = if used.ru_maxrss > ours.ru_maxrss { peak_bound } else { 0 };
            self.exit = Some(Exit {
                status: ExitStatus::from_raw(status),
                cpu: time(used.ru_utime) + time(used.ru_stime),
                peak_bytes,
                peak_bound,
            });
        }
        self.exit
    }

    /// Ends it and all that it started.
    pub(super) fn end(&mut self) {
        _ = rustix::process::kill_process_group(self.pid, Signal::KILL);
        if self.exit.is_none() {
            _ = rustix::process::kill_process(self.pid, Signal::KILL);
            self.wait(0);
        }
        process_tree::end_orphans();
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        self.end();
    }
}

/// Has the kernel end the caller's process group once the pipe's writer closes, as it does even on `kill -9`.
/// A parent's death signal would not do: it comes when the spawning thread ends, and spares grandchildren.
fn die_with_pipe(reader: RawFd) -> io::Result<()> {
    /// Linux's command to send this signal in place of SIGIO, which a program may catch.
    const F_SETSIG: libc::c_int = 10;
    let group = -rustix::process::getpid().as_raw_pid();
    let commands = [
        (libc::F_SETFD, 0),
        (libc::F_SETOWN, group),
        (F_SETSIG, libc::SIGKILL),
        (libc::F_SETFL, libc::O_ASYNC),
    ];
    for (command, argument) in commands.into_iter().filter(|_| cfg!(target_os = "linux")) {
        // SAFETY: each of these commands takes one integer. If a sandbox refuses one, the CPU limit remains.
        unsafe { libc::fcntl(reader, command, argument) };
    }
    Ok(())
}

/// Runs a tool such as a compiler. Returns whether it succeeded, and all that it printed.
pub(crate) fn capture(command: &mut Command) -> io::Result<(bool, String)> {
    const MOST_BYTES: u64 = 16 << 10;
    let mut log = tempfile::tempfile().map_err(scratch::in_temp_dir)?;
    let mut child =
        Child::spawn(command.stdin(Stdio::null()).stdout(log.try_clone()?).stderr(log.try_clone()?))?;
    let exit = loop {
        match child.try_wait() {
            Some(exit) => break exit,
            None if process_tree::interrupt_flag().load(Ordering::Relaxed) => {
                return Err(io::Error::other("interrupted"));
            }
            None => std::thread::sleep(Duration::from_millis(2)),
        }
    };
    let mut printed = Vec::new();
    log.rewind()?;
    log.take(MOST_BYTES).read_to_end(&mut printed)?;
    Ok((exit.status.success(), String::from_utf8_lossy(&printed).trim_end().into()))
}
