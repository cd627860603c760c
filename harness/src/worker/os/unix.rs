//! Sockets, signals and limits on Unix.

use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io;
use std::os::fd::{AsFd, AsRawFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
pub(crate) use std::os::unix::net::UnixStream as Socket;
pub(crate) use std::os::unix::process::parent_id;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, ExitStatus};
use std::time::Duration;

use rustix::time::{ClockId, clock_gettime};

pub(crate) fn string_of(bytes: &[u8]) -> OsString {
    OsStr::from_bytes(bytes).into()
}

/// Makes one end of a socket the command's standard input, and returns the other. Whatever a solver prints then
/// stays apart from the replies.
pub(crate) fn connect(command: &mut Command) -> io::Result<Socket> {
    let (ours, theirs) = Socket::pair()?;
    // In a group of its own, a worker is spared the Ctrl-C that would pass for a solver's crash.
    command.stdin(OwnedFd::from(theirs)).process_group(0);
    Ok(ours)
}

/// Takes standard input, if it is a socket. A solver and the processes that it starts then read nothing.
pub(crate) fn socket_to_parent() -> Option<Socket> {
    let socket = Socket::from(io::stdin().as_fd().try_clone_to_owned().ok()?);
    socket.local_addr().ok()?;
    let nothing = File::open("/dev/null").ok()?;
    // SAFETY: both descriptors are open, and standard input stays so.
    unsafe { libc::dup2(nothing.as_raw_fd(), libc::STDIN_FILENO) };
    Some(socket)
}

/// Ends the processes that a worker has left behind in its group.
pub(crate) fn end_group(worker: u32) {
    // SAFETY: it takes no pointer. It fails only if the group is empty.
    unsafe { libc::killpg(worker as libc::pid_t, libc::SIGKILL) };
}

pub(crate) fn ending_signal(status: ExitStatus) -> Option<i32> {
    status.signal()
}

pub(crate) fn processor_time() -> Duration {
    clock_gettime(ClockId::ProcessCPUTime).try_into().expect("processor time is not negative")
}

/// Replaces this process by the command, whose main thread gets a large stack. Returns only if that fails.
pub(crate) fn restart(command: &mut Command) -> io::Error {
    let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
    // SAFETY: both calls get a pointer to a live `rlimit`.
    let has_failed = unsafe {
        libc::getrlimit(libc::RLIMIT_STACK, &mut limit) != 0 || {
            limit.rlim_cur = limit.rlim_max.min(super::STACK_BYTES as libc::rlim_t);
            libc::setrlimit(libc::RLIMIT_STACK, &limit) != 0
        }
    };
    if has_failed { io::Error::last_os_error() } else { command.exec() }
}

/// Lets libFuzzer's handler run after a stack overflow, so that the input is kept. It takes over the flag that is
/// set here. A sanitizer has a handler and a stack of its own, which stay.
pub(crate) fn give_signals_a_stack() {
    const BYTES: usize = 1 << 20;
    // SAFETY: all zeros is a valid `sigaction`, and each pointer is to a live value. The stack is never freed.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(libc::SIGSEGV, std::ptr::null(), &mut action);
        if action.sa_sigaction != libc::SIG_DFL {
            return;
        }
        let memory = vec![0u8; BYTES].leak();
        let stack = libc::stack_t { ss_sp: memory.as_mut_ptr().cast(), ss_flags: 0, ss_size: BYTES };
        libc::sigaltstack(&stack, std::ptr::null_mut());
        action.sa_flags = libc::SA_ONSTACK;
        libc::sigaction(libc::SIGSEGV, &action, std::ptr::null_mut());
    }
}

/// Stops libFuzzer's clock, so that the time for shrinking is not taken for a hang.
pub(crate) fn cancel_alarm() {
    // SAFETY: it takes no pointer, and cannot fail.
    unsafe { libc::alarm(0) };
}

/// Ends a fuzz target for a cause that is not its input. After a plain exit, libFuzzer would keep that as an artifact.
pub(crate) fn exit_at_once(cause: &str) -> ! {
    eprintln!("\nerror: {cause}");
    // SAFETY: it takes no pointer, and does not return.
    unsafe { libc::_exit(2) }
}
