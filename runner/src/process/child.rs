//! One child process in a group of its own, which ends when the value is dropped.

#![allow(unsafe_code)]

use std::io::{self, PipeReader, PipeWriter};
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, OwnedFd, RawFd};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, ExitStatus, Stdio};
use std::time::Duration;

use rustix::process::{Pid, Resource, Rlimit, Signal, getrlimit, setrlimit};

use super::launch::Launch;
use super::run::{Exit, RunBounds};
use super::work_dir::WorkDir;
use super::{process_tree, protocol};

/// No file that a program writes grows past this.
const MOST_FILE_BYTES: u64 = 96 << 20;

/// `watch` enforces the real time limit. The kernel's limit ends a process that has left its group and outlives us,
/// so it is this many times as long, and then some seconds more.
const KERNEL_CPU_FACTOR: u64 = 4;
const SPARE_CPU_SECONDS: u64 = 10;
/// A server's time adds up over its runs.
const SPARE_CPU_SECONDS_OF_A_SERVER: u64 = 600;

/// The unit in which the system tells a peak resident size.
const PEAK_UNIT_BYTES: u64 = if cfg!(target_vendor = "apple") { 1 } else { 1 << 10 };

pub(super) struct Child {
    pub(super) pid: Pid,
    /// Becomes `None` when it is closed, as does `stderr`.
    pub(super) stdout: Option<OwnedFd>,
    pub(super) stderr: Option<OwnedFd>,
    exit: Option<Exit>,
    /// When this closes, the kernel ends the group. See [`die_with_pipe`].
    _lifeline: PipeWriter,
}

/// A server's ends of the pipes for requests and replies.
pub(super) struct ServerPipes {
    requests: OwnedFd,
    replies: OwnedFd,
}

impl ServerPipes {
    pub(super) fn new(requests: PipeReader, replies: PipeWriter) -> io::Result<Self> {
        Ok(Self { requests: above_the_protocol(requests)?, replies: above_the_protocol(replies)? })
    }

    /// Has the command find them under the protocol's descriptor numbers. They must stay open until it is spawned.
    fn hand_to(&self, command: &mut Command) {
        let moves =
            [(self.requests.as_raw_fd(), protocol::REQUESTS), (self.replies.as_raw_fd(), protocol::REPLIES)];
        let move_into_place = move || {
            for (from, to) in moves {
                // SAFETY: `from` is open until `spawn` returns, and the child has no other use for `to`.
                if unsafe { libc::dup2(from, to) } < 0 {
                    return Err(io::Error::last_os_error());
                }
            }
            Ok(())
        };
        // SAFETY: the closure only makes system calls that are safe after a fork. It takes no lock and allocates nothing.
        unsafe { command.pre_exec(move_into_place) };
    }
}

/// With many jobs, a pipe may already have one of the protocol's two descriptor numbers.
/// Under a higher number, it is not overwritten when another is moved there.
fn above_the_protocol(pipe: impl AsFd) -> io::Result<OwnedFd> {
    Ok(rustix::io::fcntl_dupfd_cloexec(pipe, protocol::REPLIES + 1)?)
}

impl Child {
    /// Starts a program in the work folder. With `pipes`, it is a server.
    pub(super) fn start(
        launch: &Launch,
        work_dir: &WorkDir,
        bounds: &RunBounds,
        pipes: Option<ServerPipes>,
    ) -> io::Result<Self> {
        let mut command = launch.command();
        command.current_dir(work_dir.folder()).env("TMPDIR", work_dir.folder());
        command.stdout(Stdio::piped()).stderr(Stdio::piped());
        if let Some(pipes) = &pipes {
            command.stdin(work_dir.shared_stdin()?);
            set_kernel_limits(&mut command, bounds, SPARE_CPU_SECONDS_OF_A_SERVER);
            pipes.hand_to(&mut command);
        } else {
            command.stdin(work_dir.fresh_stdin()?);
            set_kernel_limits(&mut command, bounds, SPARE_CPU_SECONDS);
        }
        let child = Self::spawn(&mut command)?;
        for pipe in child.open_pipes() {
            rustix::io::ioctl_fionbio(pipe, true)?;
        }
        Ok(child)
    }

    /// Starts a command without limits.
    pub(super) fn spawn(command: &mut Command) -> io::Result<Self> {
        let (reader, lifeline) = io::pipe()?;
        let reader = above_the_protocol(reader)?;
        let descriptor = reader.as_raw_fd();
        // SAFETY: the closure only makes system calls that are safe after a fork, and `reader` outlives `spawn`.
        unsafe { command.pre_exec(move || die_with_pipe(descriptor)) };
        let mut child = process_tree::spawn(command.process_group(0))?;
        Ok(Self {
            pid: Pid::from_child(&child),
            stdout: child.stdout.take().map(OwnedFd::from),
            stderr: child.stderr.take().map(OwnedFd::from),
            exit: None,
            _lifeline: lifeline,
        })
    }

    pub(super) fn open_pipes(&self) -> impl Iterator<Item = BorrowedFd<'_>> {
        self.stdout.iter().chain(&self.stderr).map(AsFd::as_fd)
    }

    /// How it ended, if it has.
    pub(super) fn try_wait(&mut self) -> Option<Exit> {
        self.wait(libc::WNOHANG)
    }

    fn wait(&mut self, options: libc::c_int) -> Option<Exit> {
        while self.exit.is_none() {
            let mut status = 0;
            let mut ours = no_usage();
            let mut used = no_usage();
            // SAFETY: all pointers are to live locals, and the pid is a child that nobody has waited for.
            let waited = unsafe {
                libc::getrusage(libc::RUSAGE_SELF, &mut ours);
                libc::wait4(self.pid.as_raw_pid(), &mut status, options, &mut used)
            };
            if waited < 0 && io::Error::last_os_error().kind() == io::ErrorKind::Interrupted {
                continue;
            }
            if waited <= 0 {
                return None;
            }
            process_tree::forget(self.pid);
            self.exit = Some(exit_of(status, &used, &ours));
        }
        self.exit
    }

    /// Ends it and all that it started.
    pub(super) fn end(&mut self) {
        // A kill fails where nothing is left to end.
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

fn set_kernel_limits(command: &mut Command, bounds: &RunBounds, spare_cpu_seconds: u64) {
    let limits = [
        (Resource::Stack, bounds.stack_bytes),
        (Resource::Cpu, KERNEL_CPU_FACTOR * bounds.time.as_secs() + spare_cpu_seconds),
        (Resource::Fsize, MOST_FILE_BYTES),
        (Resource::Core, 0),
    ];
    let set_limits = move || {
        for (resource, wanted) in limits {
            let maximum = getrlimit(resource).maximum;
            let current = Some(wanted.min(maximum.unwrap_or(wanted)));
            // Some systems refuse a large stack; the program then runs with the usual one.
            _ = setrlimit(resource, Rlimit { current, maximum });
        }
        Ok(())
    };
    // SAFETY: the closure only makes system calls that are safe after a fork. It takes no lock and allocates nothing.
    unsafe { command.pre_exec(set_limits) };
}

fn no_usage() -> libc::rusage {
    // SAFETY: `rusage` is plain numbers, for which zero is valid.
    unsafe { std::mem::zeroed() }
}

fn exit_of(wait_status: libc::c_int, used: &libc::rusage, ours: &libc::rusage) -> Exit {
    let peak_bytes_at_most = used.ru_maxrss as u64 * PEAK_UNIT_BYTES;
    // The system starts a child's peak at its parent's size, so only a peak above ours is surely its own.
    let is_own_peak = used.ru_maxrss > ours.ru_maxrss;
    Exit {
        status: ExitStatus::from_raw(wait_status),
        cpu: duration_of(used.ru_utime) + duration_of(used.ru_stime),
        peak_bytes: if is_own_peak { peak_bytes_at_most } else { 0 },
        peak_bytes_at_most,
        persistence: None,
    }
}

fn duration_of(time: libc::timeval) -> Duration {
    Duration::from_secs(time.tv_sec as u64) + Duration::from_micros(time.tv_usec as u64)
}

/// Has the kernel end the caller's process group once the pipe's writer closes, as it does even on `kill -9`.
/// A parent's death signal would not do: it comes when the spawning thread ends, and spares grandchildren.
fn die_with_pipe(reader: RawFd) -> io::Result<()> {
    /// Linux's command to send this signal in place of SIGIO, which a program may catch.
    const F_SETSIG: libc::c_int = 10;
    if !cfg!(target_os = "linux") {
        return Ok(());
    }
    let group = -rustix::process::getpid().as_raw_pid();
    let commands = [
        (libc::F_SETFD, 0),
        (libc::F_SETOWN, group),
        (F_SETSIG, libc::SIGKILL),
        (libc::F_SETFL, libc::O_ASYNC),
    ];
    for (command, argument) in commands {
        // SAFETY: each of these commands takes one integer. If a sandbox refuses one, the CPU limit remains.
        unsafe { libc::fcntl(reader, command, argument) };
    }
    Ok(())
}
