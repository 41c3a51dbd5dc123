"""The keeper: a small process that starts one program at a time, and leaves nothing of it.

It runs as a script, in a session of its own, so that Ctrl-C doesn't reach it. On Linux it is a
subreaper: whatever the program spawns stays its descendant, however it detaches. When arena goes,
even by `kill -9`, the socket closes, and the keeper kills them all and removes its folder.

    arena sends                                         the keeper answers
    ("start", argv, env, cwd, ...) and descriptors      ("started", pid) or ("failed", errno)
                                                        ("exited", code, cpu, peak, all_dead)
    ("clear",)                                          ("cleared",), once all of it is dead
    ("reset", working folder, other folders)            ("traces", ...): see `_reset`

It can also be a sandbox's first process: see `KeptSandbox`.

It is started for every seat of every `arena play`, so it imports little, and nothing of arena.
"""

import marshal
import os
import resource
import select
import signal
import socket
import sys
import time

MAX_DESCRIPTORS = 8
MAXRSS_PER_KB = 1024 if sys.platform == "darwin" else 1
SLACK_KB = 1024  # the kernel counts resident pages loosely
PR_SET_DUMPABLE, PR_SET_CHILD_SUBREAPER = 4, 36
FS_IOC_GETFLAGS = 0x80086601
KERNELS_LISTS = ("/proc/sysvipc/shm", "/proc/sysvipc/msg", "/proc/sysvipc/sem", "/proc/net/dev")
"""What outlives a program in a sandbox: shared memory and its like, and any use of the network."""
IGNORED_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGPIPE)

TYPE_CHECKING = False  # `typing` is slow to import
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any


def send(channel: socket.socket, message: "tuple[Any, ...]", fds: "Sequence[int]" = ()) -> None:
    body = marshal.dumps(message)
    data = len(body).to_bytes(4) + body
    sent = socket.send_fds(channel, [data], fds) if fds else 0
    if sent < len(data):
        channel.sendall(data[sent:])


def receive(channel: socket.socket) -> "tuple[tuple[Any, ...], list[int]]":
    """Raises EOFError if the other side has gone."""
    header, fds, _, _ = socket.recv_fds(channel, 4, MAX_DESCRIPTORS)
    size, body = int.from_bytes(header), b""
    while len(body) < size and (more := channel.recv(size - len(body))):
        body += more
    return marshal.loads(body), fds


def remove(path: str) -> None:
    """Delete whatever is at `path`, however a program has locked or nested it."""
    try:
        (os.rmdir if os.path.isdir(path) and not os.path.islink(path) else os.unlink)(path)
    except FileNotFoundError:
        pass
    except OSError:
        import shutil

        try:
            shutil.rmtree(path)
        except (OSError, RecursionError):
            script = '{ chmod -R u+rwx "$0"; rm -rf "$0"; } 2>/dev/null'
            os.waitpid(os.posix_spawn("/bin/sh", ["sh", "-c", script, path], os.environ), 0)


class _Keeper:
    def __init__(self, channel: socket.socket, linux: bool) -> None:
        self.channel, self.linux = channel, linux
        self.pid = 0
        self.exit_notice: list[int] = []
        self.running = self.confined = False
        self.cpu_before = 0.0
        self.peak_kb = self.own_peak_kb = 0

    def serve(self, parent: int) -> None:
        # A fork of arena would hold the socket open, so the parent is watched as well.
        while os.getppid() == parent:
            # SIGCHLD or wait() would wake us at every pause of the program; a pidfd doesn't.
            patience = 0.002 if self.running and not self.exit_notice else 0.25
            ready, _, _ = select.select(
                [self.channel.fileno(), *self.exit_notice], [], [], patience
            )
            self.reap()
            if self.channel.fileno() in ready:
                (verb, *details), fds = receive(self.channel)
                if verb == "start":
                    send(self.channel, self.start(fds, *details))
                else:
                    self.clear()
                    send(self.channel, _reset(*details) if verb == "reset" else ("cleared",))

    def start(self, fds: list[int], *details: "Any") -> tuple[str, int]:
        import fcntl

        argv, env, cwd, slots, rlimits, self.confined = details
        # The descriptors are first copied to high numbers, so that filling one slot can't
        # overwrite the source of another.
        sources = [fcntl.fcntl(fd, fcntl.F_DUPFD_CLOEXEC, 2 * MAX_DESCRIPTORS) for fd in fds]
        for fd in fds:
            os.close(fd)
        actions = [(os.POSIX_SPAWN_DUP2, fd, slot) for fd, slot in zip(sources, slots, strict=True)]
        self.cpu_before, self.peak_kb = _children_cpu(), 0
        usual = _set_limits(rlimits)  # The program inherits them.
        try:
            os.chdir(cwd)
            self.pid = os.posix_spawn(
                argv[0], argv, env, file_actions=actions, setpgroup=0, setsigdef=IGNORED_SIGNALS
            )
        except OSError as error:
            return "failed", error.errno or 0
        finally:
            _set_limits(usual)
            for fd in sources:
                os.close(fd)
        self.running = True
        try:
            if sys.platform == "linux":
                self.exit_notice = [os.pidfd_open(self.pid)] if self.linux else []
        except (AttributeError, OSError):
            self.exit_notice = []
        return "started", self.pid

    def reap(self) -> bool:
        """Reap the children that have exited. Returns whether any child is left."""
        while True:
            try:
                pid, status, usage = os.wait4(-1, os.WNOHANG)
            except ChildProcessError:
                return False
            if not pid:
                return True
            self.peak_kb = max(self.peak_kb, usage.ru_maxrss // MAXRSS_PER_KB)
            if pid == self.pid and self.running:
                self.report_exit(os.waitstatus_to_exitcode(status))

    def report_exit(self, code: int) -> None:
        self.forget()
        if self.confined:
            # bubblewrap doesn't wait for its init process. Reaping that gives the program's peak.
            self.clear()
        # A child inherits the keeper's peak memory, so only a higher peak is the program's own.
        if self.peak_kb > self.own_peak_kb + SLACK_KB:
            self.own_peak_kb = _own_peak_kb()
        peak_kb = self.peak_kb if self.peak_kb > self.own_peak_kb + SLACK_KB else 0
        cpu = _children_cpu() - self.cpu_before
        if all_dead := self.linux and not self.reap():
            self.pid = 0
        send(self.channel, ("exited", code, cpu, peak_kb, all_dead))

    def forget(self) -> None:
        self.running = False
        while self.exit_notice:
            os.close(self.exit_notice.pop())

    def clear(self) -> None:
        if self.pid:
            _kill(-self.pid)
            self.pid = 0
            if self.exit_notice:  # far quicker than the loop below
                select.select(self.exit_notice, [], [], 0.01)
        self.forget()
        # The children of a killed process become ours, so this goes on until none is left.
        while self.reap():
            for child in self.children():
                _kill(-child)
                _kill(child)
            time.sleep(0.0001)

    def children(self) -> list[int]:
        if not self.linux:
            return []
        with open("/proc/thread-self/children", "rb") as listing:
            return [int(pid) for pid in listing.read().split()]


def _reset(working: str, others: "Sequence[str]") -> "tuple[Any, ...]":
    """Empty a sandbox's working folder, and describe all else that a program could have left."""
    import fcntl

    os.chmod(working, 0o755)
    for name in os.listdir(working):
        remove(f"{working}/{name}")
    os.utime(working)
    folder = os.open(working, os.O_RDONLY)
    traces: list[object] = [os.listdir(folder)]
    if sys.platform == "linux":
        try:  # noqa: SIM105 - contextlib is slow to import
            traces += os.listxattr(folder), fcntl.ioctl(folder, FS_IOC_GETFLAGS, bytes(8))
        except OSError:  # An older kernel keeps neither for such a folder.
            pass
        # Later programs would inherit these from the keeper.
        traces += os.getpriority(os.PRIO_PROCESS, 0), os.sched_getscheduler(0)
        traces.append(os.sched_getaffinity(0))
    os.close(folder)
    traces += [(found.st_atime_ns, found.st_ctime_ns) for found in map(os.stat, others)]
    for path in filter(os.path.exists, KERNELS_LISTS):
        with open(path, "rb", 0) as file:
            traces.append(file.read(4096))
    return "traces", traces


def _kill(target: int) -> None:
    try:  # noqa: SIM105 - contextlib is slow to import
        os.kill(target, signal.SIGKILL)
    except (ProcessLookupError, PermissionError):
        pass


def _children_cpu() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def _set_limits(limits: dict[int, int]) -> dict[int, int]:
    """Set these soft limits, as far as the hard ones allow, and return what they were."""
    before = {}
    for kind, wanted in limits.items():
        before[kind], most = resource.getrlimit(kind)
        allowed = wanted if most == resource.RLIM_INFINITY else min(wanted, most)
        try:  # noqa: SIM105 - contextlib is slow to import
            resource.setrlimit(kind, (allowed, most))
        except (ValueError, OSError):  # A system may have a cap of its own.
            pass
    return before


def _own_peak_kb() -> int:
    """Linux's getrusage includes the peak inherited from arena, which may exceed a program's."""
    if not os.path.exists("/proc/self/status"):
        return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // MAXRSS_PER_KB
    with open("/proc/self/status", "rb") as status:
        return int(status.read().partition(b"VmHWM:")[2].split()[0])


def _prepare(linux: bool) -> None:
    for number in IGNORED_SIGNALS:
        signal.signal(number, signal.SIG_IGN)
    # Programs inherit this, so a write past the limit on a file's size fails as on a full disk.
    signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    signal.pthread_sigmask(signal.SIG_SETMASK, [])
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    if linux:
        import ctypes

        prctl = ctypes.CDLL(None).prctl
        prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
        if os.getpid() == 1:  # It shares a sandbox with the program, which must not trace it.
            prctl(PR_SET_DUMPABLE, 0, 0, 0, 0)


def _main(folder: str, parent: str, system: str) -> None:
    keeper = _Keeper(socket.socket(fileno=0), system == "linux")
    try:
        _prepare(keeper.linux)
        keeper.serve(int(parent))
    except (EOFError, ConnectionError):
        pass
    finally:
        keeper.clear()
        remove(folder)
    os._exit(0)  # arena is waiting, and there is nothing to flush


if __name__ == "__main__":
    _main(*sys.argv[1:])
