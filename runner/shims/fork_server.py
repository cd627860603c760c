"""Runs a Python program once for each request, in forks of one warm interpreter.

With --import before its path, the program is first imported here, so that its forks find it prepared.
runner/src/process/protocol.rs describes the protocol.
"""

import _thread
import ast
import atexit
import builtins
import contextlib
import gc
import os
import resource
import signal
import sys
from collections.abc import Callable
from types import CodeType, ModuleType

from gridiff_leaks import may_leak

SAVED_STREAMS, REQUESTS, REPLIES = 195, 198, 199

# A persistent fork ends after this much CPU time, which bounds what it cannot take back.
LIFETIME_SECONDS = 5

# Modules whose import is slow and leaves nothing that a fork could get wrong.
WARM = "array bisect collections copy dataclasses functools heapq io itertools math operator queue re string threading typing"


def run(code: CodeType, path: str) -> int:
    """Does what the interpreter does from the script's start to its exit, and returns the status."""
    main = ModuleType("__main__")
    vars(main).update(__file__=path, __builtins__=builtins)
    sys.modules["__main__"] = main
    status = 0
    try:
        exec(code, vars(main))  # noqa: S102 - running the program is the job
    except SystemExit as stop:
        if isinstance(stop.code, int):
            status = stop.code
        elif stop.code is not None:
            print(stop.code, file=sys.stderr)
            status = 1
    except BaseException as error:  # noqa: BLE001 - as the interpreter does
        sys.excepthook(type(error), error, error.__traceback__)
        status = 1
    if "threading" in sys.modules:
        join_threads(sys.modules["threading"])
    atexit._run_exitfuncs()
    # Files that the program never closed are flushed as their last references go.
    streams = [sys.stdout, sys.stderr, sys.__stdout__]
    flush(streams)
    vars(main).clear()
    if hasattr(gc, "freeze"):
        gc.collect()
    # A stream of the program's own class cannot work without its globals, and has been flushed.
    with contextlib.suppress(Exception):
        flush(streams)
    sys.stdout, sys.stderr = sys.__stdout__, sys.__stderr__
    flush([sys.stdout, sys.stderr])
    return status


def join_threads(threading: ModuleType) -> None:
    """The module's own way to do this works only once in a process."""
    for call in reversed(getattr(threading, "_threading_atexits", [])):
        call()
    while others := [thread for thread in threading.enumerate() if not thread.daemon and thread is not threading.main_thread()]:
        others[0].join()


def flush(streams: "list[object]") -> None:
    for stream in streams:
        if not getattr(stream, "closed", False):
            getattr(stream, "flush", bool)()


def open_streams() -> None:
    for fd in range(3):
        os.dup2(SAVED_STREAMS + fd, fd)
    for fd, name in enumerate(["stdin", "stdout", "stderr"]):
        errors = "backslashreplace" if name == "stderr" else "surrogateescape"
        stream = open(fd, "w" if fd else "r", 8192, "utf-8", errors, "\n", closefd=False)  # noqa: SIM115 - as the interpreter's
        vars(sys).update({name: stream, f"__{name}__": stream})


def drop_streams() -> None:
    flush([sys.stdout, sys.stderr])
    vars(sys).update(dict.fromkeys(["stdin", "stdout", "stderr", "__stdin__", "__stdout__", "__stderr__"]))


def settings() -> "Callable[[], None]":
    """Returns a function that puts back those of the interpreter's settings that contest programs change."""
    recursion_limit, digits = sys.getrecursionlimit(), getattr(sys, "get_int_max_str_digits", int)()

    def restore() -> None:
        sys.setrecursionlimit(recursion_limit)
        getattr(sys, "set_int_max_str_digits", bool)(digits)
        _thread.stack_size(0)
        gc.enable()
        if decimal := sys.modules.get("decimal"):
            decimal.setcontext(decimal.DefaultContext)
        if random := sys.modules.get("random"):
            random.seed(int.from_bytes(os.urandom(8), "little"))

    return restore


def persist(code: CodeType, path: str) -> int:
    """Answers requests until this fork is spent, and returns the status of the run that it has not answered."""
    for fd in range(3):
        os.dup2(fd, SAVED_STREAMS + fd)
    restore_settings, before = settings(), 0.0
    while True:
        status = run(code, path)
        drop_streams()
        used = resource.getrusage(resource.RUSAGE_SELF)
        seconds = used.ru_utime + used.ru_stime
        if seconds > LIFETIME_SECONDS or _thread._count():
            return status
        open_streams()
        restore_settings()
        os.write(REPLIES, b"%d %d %d kept %d\n" % ((status & 0xFF) << 8, (seconds - before) * 1e6, used.ru_maxrss, os.getpid()))
        before, request = seconds, os.read(REQUESTS, 1)
        if not request:
            return 0
        if request != b"p":
            os.kill(os.getpid(), signal.SIGSTOP)


def fork(code: CodeType, path: str, persists: bool) -> int:
    if child := os.fork():
        return child
    status = 1
    try:
        if not persists:
            os.closerange(REQUESTS, REPLIES + 1)
        if argument_file := os.environ.get("GRIDIFF_ARGUMENT"):
            with open(argument_file, encoding="ascii") as file:
                sys.argv[-1] = file.read()
        status = (persist if persists else run)(code, path)
    finally:
        os._exit(status & 0xFF)


def import_ahead(source: bytes) -> None:
    """GRIDIFF_IMPORTS has the names from the judges' libraries that the program imports."""
    names = [name for name in WARM.split() if name.encode() in source] + os.environ.pop("GRIDIFF_IMPORTS").split()
    if "GRIDIFF_ARGUMENT" in os.environ:
        names += ["gridiff_draws", "pkgutil", "runpy"]
    if b"gridiff_helper" in source:
        names += ["gridiff_helper"]
    for name in names:
        # The last part may be no module, and a missing one is for the program itself to report.
        with contextlib.suppress(ImportError):
            __import__(name)


def serve(path: str, caller: "ModuleType | None") -> None:
    with open(path, "rb") as file:
        source = file.read()
    code = compile(source, path, "exec", dont_inherit=True)
    import_ahead(source)
    tree, supplied = (caller.solution.tree, caller.solution.modules) if caller else (ast.parse(source), [])
    can_persist = not may_leak(tree, os.path.dirname(path), supplied)
    del sys.argv[0]
    del os.environ["GRIDIFF_SERVE"]
    # The collector would otherwise touch, and so copy, every page of the parent in each child.
    getattr(gc, "freeze", bool)()
    # The persistent fork, while it is stopped.
    paused = 0
    reply = "ready\n"
    while os.write(REPLIES, reply.encode()) and (request := os.read(REQUESTS, 1)):
        if request == b"p" and can_persist:
            if paused:
                os.kill(paused, signal.SIGCONT)
            child, status, used = os.wait4(paused or fork(code, path, persists=True), os.WUNTRACED)
            # It stops when it has read a request for a new fork, which is then still to be answered.
            paused = child if os.WIFSTOPPED(status) else 0
            if not paused:
                reply = f"{status} 0 {used.ru_maxrss} spent\n"
                continue
        _, status, used = os.wait4(fork(code, path, persists=False), 0)
        reply = f"{status} {int((used.ru_utime + used.ru_stime) * 1e6)} {used.ru_maxrss}\n"


if __name__ == "__main__":
    imported = None
    if sys.argv[1] == "--import":
        del sys.argv[1]
        imported = __import__(os.path.splitext(os.path.basename(sys.argv[1]))[0])
    serve(sys.argv[1], imported)
