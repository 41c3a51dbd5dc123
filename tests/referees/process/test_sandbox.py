"""What the sandbox stops, tried against files, a listener and a process of the test's own."""

import json
import os
import re
import socket
import subprocess
from pathlib import Path

import pytest

from arena.errors import InputError, RefereeError
from arena.referees.process.backend import open_backend
from arena.referees.process.launch import Launch
from arena.referees.process.linux import seccomp
from arena.referees.process.runs import run_once
from arena.referees.process.sandboxing import choose_sandbox
from arena.referees.programs.building.toolchains import own_python
from tests.referees.bots import flood, own_moves, python_bot, source, xonix
from tests.support import ROOT, arena, need, need_sandbox


def succeeds(action, *, sandbox):
    bot = python_bot(f"""
        import socket
        next(positions())
        try:
            {action}
        except (OSError, KeyError):
            say("R\\n")
        else:
            say("D\\n")
        """)
    return {"D": True, "R": False}[own_moves(xonix(bot, moves=0, sandbox=sandbox))]


def only_outside(action):
    need_sandbox()
    return succeeds(action, sandbox=False) and not succeeds(action, sandbox=True)


def test_a_classmates_file_is_hidden():
    classmate = Path("classmate.py").absolute()
    classmate.write_text("print('D')")
    assert only_outside(f"open({str(classmate)!r}).read()")


def test_nothing_outside_can_be_written():
    assert only_outside(f"open({str(Path('new').absolute())!r}, 'w')")
    for place in ("/new", "/usr/new", "/dev/new"):
        assert not succeeds(f"open({place!r}, 'w')", sandbox=True)


def test_there_is_no_network():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        assert only_outside(f"socket.create_connection({listener.getsockname()})")


def test_other_processes_cannot_be_signalled():
    with subprocess.Popen(["cat"], stdin=subprocess.PIPE) as other:
        assert only_outside(f"os.kill({other.pid}, 0)")


def test_the_hosts_environment_is_hidden(monkeypatch):
    monkeypatch.setenv("CLASS_PASSWORD", "x")
    assert only_outside("os.environ['CLASS_PASSWORD']")


@pytest.mark.parametrize("place", ["big", "/tmp/big", "/dev/shm/big"])
def test_what_it_writes_is_capped(place):
    need_sandbox()
    write = "file = open({!r}, 'wb'); [file.write(bytes(1 << 20)) for _ in range({})]"
    assert succeeds(write.format(place, 5), sandbox=True)
    assert not succeeds(write.format(place, 80), sandbox=True)


def test_it_reads_its_own_files():
    need_sandbox()
    Path("book.txt").write_text("D")
    assert succeeds("open('book.txt').read()", sandbox=True)


def test_a_file_bot_that_fills_its_folder_does_not_break_the_referee():
    need_sandbox()
    bot = python_bot("""
        open("output.txt", "w").write("S" if os.path.exists("seen") else "D")
        open("seen", "w"), open("sparse", "w").truncate(1 << 40)
        """)
    assert own_moves(flood(bot, sandbox=True)).startswith("D")


def test_a_sandbox_that_cannot_be_built_is_no_bots_fault():
    need_sandbox()
    launch = Launch(argv=("/bin/true",), reads=(f"/proc/{os.getpid()}/stat",))  # no place to mount
    with open_backend() as backend, pytest.raises(RefereeError, match="sandbox failed"):
        run_once(launch, backend, seconds=1, memory_mb=None, sandbox=True)


def test_without_bubblewrap_it_is_refused_only_when_asked_for():
    env = {"PATH": str(Path("empty").absolute())}
    assert (
        "bubblewrap"
        in arena("play", "xonix", "random", "random", "--sandbox", code=2, env=env).stderr
    )
    done = arena("check", "flood", "random", "--size", "3x3", "--seed", 1, "--json", env=env)
    assert json.loads(done.stdout)["passed"] and done.stderr.count("no sandbox") == 1


def test_handed_in_work_runs_unconfined_only_on_request(monkeypatch):
    need_sandbox()
    assert choose_sandbox(None, default=False, handed_in=True)[0]
    monkeypatch.setenv("PATH", str(Path("empty").absolute()))
    with pytest.raises(InputError, match=r"not run unconfined.*install bubblewrap.*--no-sandbox"):
        choose_sandbox(None, handed_in=True)
    assert choose_sandbox(False, handed_in=True) == (False, [])


def test_without_proc_there_is_one_notice():
    done = arena("play", "flood", "random", "random", env={**os.environ, "ARENA_PORTABLE": "1"})
    assert done.stderr.count("\n") == 1 and "wall clock" in done.stderr


def test_an_exit_after_a_run_of_quick_turns_is_noticed():
    need_sandbox()
    bot = python_bot(
        "for turn, _ in enumerate(positions()): say('D\\n') if turn < 50 else os._exit(7)"
    )
    fault = xonix(bot, moves=99, sandbox=True, time="off").faults[0]
    assert (fault.turn, fault.exit) == (101, "exit code 7")


def stand_in(monkeypatch, script):
    """Put a script in bubblewrap's place, which may go on to the real one."""
    need_sandbox()
    Path("tools").mkdir()
    Path("tools/bwrap").write_text(f'#!/bin/sh\n{script}\nexec {need("bwrap")} "$@"\n')
    Path("tools/bwrap").chmod(0o755)
    monkeypatch.setenv("PATH", f"{Path('tools').absolute()}:{os.environ['PATH']}")


def test_an_old_bubblewrap_confines_too_and_says_what_it_cannot_cap(monkeypatch):
    refusal = 'echo "bwrap: Unknown option $word" >&2; exit 1'
    stand_in(
        monkeypatch, f"for word; do case $word in --size|--disable-userns) {refusal}; esac; done"
    )
    Path("classmate.py").touch()
    assert only_outside(f"open({str(Path('classmate.py').absolute())!r})")
    write = "file = open('/tmp/big', 'wb'); [file.write(bytes(1 << 20)) for _ in range(80)]"
    assert not succeeds(write, sandbox=True)
    said = arena("play", "flood", "random", "random", "--sandbox").stderr
    assert "/tmp and /dev/shm" in said and "not capped" in said and "no sandbox" not in said


def test_apparmors_refusal_comes_with_its_cure(monkeypatch):
    refusal = "bwrap: loopback: Failed RTM_NEWADDR: Operation not permitted"
    stand_in(monkeypatch, f"echo {refusal} >&2; exit 1")
    said = arena("play", "flood", "random", "random", "--sandbox", code=2).stderr
    assert "AppArmor" in said and "userns," in said and "sudo apparmor_parser" in said


def printed(*argv, reads):
    with open_backend() as backend:
        launch = Launch(argv=argv, reads=tuple(map(str, reads)))
        outcome = run_once(launch, backend, seconds=60, memory_mb=None, sandbox=True)
    return (outcome.stdout.decode() + outcome.stderr).splitlines()


def test_arena_is_hidden_wherever_it_is_installed():
    need_sandbox()
    installed = Path("env/lib/python3.11/site-packages/arena").absolute()
    (installed / "bots/starters").mkdir(parents=True)
    for name in ("__init__.py", "api.py", "needed.h", "../other.py"):
        (installed / name).touch()
    Path("env/lib64").symlink_to("lib")
    other_way = Path("env/lib64/python3.11/site-packages/arena").absolute()
    reads = (ROOT, installed.parents[2], other_way.parents[2], installed / "needed.h")
    seen = printed("/bin/sh", "-c", f"ls {ROOT}; ls {installed}; ls {other_way}", reads=reads)
    assert seen == ["__init__.py", "__init__.py", "needed.h", "__init__.py"]

    python = own_python()
    for folder in (installed.parent, ROOT):
        script = f"import sys; sys.path.append({str(folder)!r}); import numpy; import arena"
        said = printed(python.path, "-c", script, reads=(*reads, *python.reads))
        assert said[-1] == "ModuleNotFoundError: No module named 'arena'"


# Each call has arguments that make it fail or do nothing, even where it is allowed.
CALLS = """
    #define _GNU_SOURCE
    #include <errno.h>
    #include <sched.h>
    #include <stdio.h>
    #include <string.h>
    #include <sys/syscall.h>
    #include <unistd.h>
    #define TRY(name, first) errno = 0, syscall(SYS_##name, first, -1L, -1L, -1L, -1L), \\
        printf(#name " %s\\n", strerrorname_np(errno));
    int main() { CALLS }
    """


def test_risky_system_calls_are_refused():
    need_sandbox()
    refused = ["keyctl", "add_key", "bpf", "perf_event_open", "io_uring_setup", "mount", "fsopen"]
    refused += ["unshare", "setns", "ptrace", "process_vm_readv", "userfaultfd"]
    tries = [(name, "-1L", "EPERM") for name in refused] + [
        ("clone", "CLONE_NEWUSER | CLONE_FS", "EPERM"),
        ("clone", "CLONE_THREAD", "EINVAL"),
        ("clone3", "0L", "ENOSYS"),
        ("close", "-1L", "EBADF"),
    ]
    calls = " ".join(f"TRY({name}, {first})" for name, first, _ in tries)
    subprocess.run([need("gcc"), source("calls.c", CALLS.replace("CALLS", calls))], check=True)
    binary = str(Path("a.out").absolute())
    assert printed(binary, reads=[binary]) == [f"{name} {error}" for name, _, error in tries]


def test_only_sockets_that_stay_inside_can_be_made():
    need_sandbox()
    assert succeeds("socket.socket(socket.AF_UNIX), socket.socket()", sandbox=True)
    assert not succeeds("socket.socket(socket.AF_VSOCK)", sandbox=True)


@pytest.mark.parametrize(
    ("column", "header"),
    [(0, "*/asm/unistd_64.h"), (1, "asm-generic/unistd.h"), (2, "*/asm/unistd_32.h")],
)
def test_the_filters_numbers_are_the_kernels(column, header):
    """arm64 has the generic numbers."""
    path = next(Path("/usr/include").glob(header), None) or pytest.skip(f"there is no {header}")
    known = {n: int(v) for n, v in re.findall(r"#define __NR_(\w+)\s+(\d+)", path.read_text())}
    ours = seccomp._REFUSED | seccomp._ABSENT
    ours |= {"clone": seccomp._CLONE, "socket": seccomp._SOCKET, "prlimit64": seccomp._PRLIMIT}
    assert {name: row[column] for name, row in ours.items()} == {n: known.get(n) for n in ours}
