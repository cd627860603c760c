//! One child process in a group of its own, which ends when the value is dropped.

#![allow(unsafe_code)]

use std::io::{self, PipeReader, PipeWriter};
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, OwnedFd, RawFd};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, ExitStatus, Stdio};
use std::time::Duration;

use rustix::process::{Pid, Resource, Rlimit, Signal, getrlimit, setrlimit};

use super::launch::Launch;
use super::run::{Bounds, Exit};
use super::work_dir::WorkDir;
use super::{process_tree, protocol};

/// No file that a program writes grows past this.
const MOST_FILE_BYTES: u64 = 96 << 20;

pub(super) struct Child {
    pub(super) pid: Pid,
    /// Standard output and standard error. Each becomes `None` when it is closed.
    pub(super) pipes: [Option<OwnedFd>; 2],
    exit: Option<Exit>,
    /// When this closes, the kernel ends the group. See [`die_with_pipe`].
    _lifeline: PipeWriter,
}

impl Child {
    /// Starts a program in the work folder. A server also gets its ends of the pipes for requests and replies.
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
        // With many workers, a channel may already have one of the protocol's two descriptor numbers.
        // So both are first copied to higher numbers, where moving one cannot overwrite the other.
        let beyond = |fd: BorrowedFd| rustix::io::fcntl_dupfd_cloexec(fd, protocol::REPLIES + 1);
        let copies = channels
            .map(|(requests, replies)| io::Result::Ok([beyond(requests.as_fd())?, beyond(replies.as_fd())?]))
            .transpose()?;
        let moves = copies.as_ref().map(|[requests, replies]| {
            [(requests.as_raw_fd(), protocol::REQUESTS), (replies.as_raw_fd(), protocol::REPLIES)]
        });
        // `watch` enforces the real time limit. This one ends a process that has left its group and outlives
        // us. A server gets more, since its time adds up over its runs.
        let cpu_seconds = 4 * bounds.time.as_secs() + if channels.is_some() { 600 } else { 10 };
        let limits = [
            (Resource::Stack, bounds.stack_bytes),
            (Resource::Cpu, cpu_seconds),
            (Resource::Fsize, MOST_FILE_BYTES),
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

    /// Starts a command without limits.
    pub(super) fn spawn(command: &mut Command) -> io::Result<Self> {
        let (reader, lifeline) = io::pipe()?;
        let reader = rustix::io::fcntl_dupfd_cloexec(reader, protocol::REPLIES + 1)?;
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
            // The system starts a child's peak at its parent's size, so only a peak above ours is surely its own.
            // macOS counts bytes, and others kilobytes.
            let peak_bytes_at_most =
                (used.ru_maxrss as u64) << if cfg!(target_vendor = "apple") { 0 } else { 10 };
            let peak_bytes = if used.ru_maxrss > ours.ru_maxrss { peak_bytes_at_most } else { 0 };
            self.exit = Some(Exit {
                status: ExitStatus::from_raw(status),
                cpu: time(used.ru_utime) + time(used.ru_stime),
                peak_bytes,
                peak_bytes_at_most,
                persistence: None,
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
