"""Each kind of fault, and that nothing is left behind."""

import os
import subprocess
import tempfile
import threading
from pathlib import Path

import psutil
import pytest

from arena import textfiles
from arena.errors import RefereeError
from arena.referees.process.backend import open_backend
from arena.referees.process.system import disk
from tests.referees.bots import flood, python_bot, source, xonix
from tests.support import COMMAND, need, wait_for

PARENT = """
    import subprocess
    child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(3600)"],
                             creationflags=subprocess.DETACHED_PROCESS)
    with open(os.environ["PIDS"], "a") as file:
        print(os.getpid(), child.pid, file=file)
    """


@pytest.mark.parametrize(
    ("body", "status", "evidence"),
    [
        ("1 / 0", "crash", '"bot.py", line'),
        ("sys.exit(7)", "crash", "exit code 7"),
        ("os.close(0); time.sleep(3600)", "crash", "closed its stdin"),
        ("os.close(1); time.sleep(3600)", "crash", "closed its stdout"),
        ("say('left\\n'); time.sleep(3600)", "bad-output", "left"),
        ("held = b'x' * (300 << 20); time.sleep(3600)", "memory", "128 MB"),
    ],
)
def test_faults_that_need_no_clock(body, status, evidence):
    fault = xonix(python_bot(f"next(positions())\n{body}"), time="off", memory=128).faults[0]
    assert (fault.status, fault.turn) == (status, 1)
    assert evidence in fault.what + fault.stderr


def test_a_missing_flush_is_a_timeout_with_the_cure():
    fault = xonix(python_bot("for _ in positions(): print('D')"), time=0.1, startup=1).faults[0]
    assert fault.status == "timeout" and "flush=True" in fault.advice


def test_a_bad_address_and_a_full_stack_are_named():
    """Wine ends a real stack overflow with 0, so the program gives Windows' code for one."""
    text = "int main(int n, char **words) { return n > 1 ? 0xC00000FD : *(volatile int *)0; }"
    need("gcc")
    assert "SIGSEGV" in xonix(source("bad.c", text), time="off").faults[0].what
    assert xonix("bad.c overflow", time="off").faults[0].cause == "stack-overflow"


def test_a_closed_console_is_no_forfeit():
    bot = python_bot("import ctypes; ctypes.windll.kernel32.ExitProcess(ctypes.c_uint(0xC000013A))")
    with pytest.raises(RefereeError, match="console was closed"):
        xonix(bot, time="off")


def test_an_exe_that_is_no_program_is_the_bots_fault():
    Path("bot.exe").write_bytes(b"MZ, and no more")
    assert xonix("bot.exe", time="off").faults[0].status == "crash"


def test_a_locked_output_is_never_taken_for_the_next_move():
    body = """
        if not os.path.exists("moved"):
            open("moved", "w").close()
            open("output.txt", "w").write("D")
            os.chmod("output.txt", 0o444)
        """
    assert flood(python_bot(body), time="off").faults[0].cause == "exited-without-file"


def test_a_file_that_is_open_is_replaced_and_removed_once_it_closes():
    path = Path("league.toml")
    for step in (lambda: textfiles.write_bytes(path, b"new"), lambda: disk.remove(str(path))):
        path.write_text("old")
        threading.Timer(0.1, path.open().close).start()
        step()
        assert not path.exists() or path.read_text() == "new"


@pytest.fixture
def pids(monkeypatch):
    """Those of the bots and their children so far."""
    monkeypatch.setenv("PIDS", str(file := Path("pids").absolute()))
    file.touch()
    return lambda: [int(pid) for pid in file.read_text().split()]


def test_a_detached_child_ends_with_its_game(pids):
    xonix(python_bot(PARENT + "for _ in positions(): say('D\\n')"), time="off")
    assert len(pids()) == 2 and not any(map(psutil.pid_exists, pids()))


@pytest.mark.parametrize(
    "command", [("play", "xonix"), ("league", "new", "L", "xonix", "--run", "-j", "1")]
)
def test_killing_arena_leaves_no_process_and_the_next_run_sweeps(command, pids, monkeypatch):
    bot = python_bot(PARENT + "time.sleep(3600)")
    temporary = tempfile.mkdtemp(dir=os.getcwd())
    env = {**os.environ, "TMP": temporary, "TEMP": temporary, "TMPDIR": temporary}
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    words = [*COMMAND, *command, bot, "random", "--startup", "600"]
    with subprocess.Popen(words, env=env, **pipes) as running:
        try:
            wait_for(pids)
            family = [child.pid for child in psutil.Process(running.pid).children(recursive=True)]
        finally:
            running.kill()
    assert set(pids()) <= set(family)
    wait_for(lambda: not any(map(psutil.pid_exists, family)))
    assert os.listdir(temporary)
    monkeypatch.setattr(tempfile, "tempdir", temporary)
    with open_backend():
        assert not os.listdir(temporary)
