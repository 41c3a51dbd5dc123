"""A bot that is started for every move finds each one as the last, in a sandbox that is kept."""

import errno
import os
import socket
import sys
from pathlib import Path

import pytest

from arena.referees.process.linux import sandboxed
from tests.referees.bots import flood, own_moves, python_bot
from tests.support import need_sandbox

MOVES = "DDDLL"


def file_bot(each_move="pass", third_move="pass"):
    return python_bot(f"""
        open("input.txt").read()
        move = os.path.getsize("moves") if os.path.exists("moves") else 0
        open("moves", "a").write(".")
        open("output.txt", "w").write("{MOVES}S"[move])
        {each_move}
        if move == 2:
            {third_move}
        """)


def played(*body, sandbox=True, **options):
    if sandbox:
        need_sandbox()
    return flood(file_bot(*body), sandbox=sandbox, **{"time": 20, **options})


def logs(record):
    return [record.logs.get(turn, "").strip() for turn in record.asked(0)][: len(MOVES)]


def test_one_sandbox_serves_every_move_after_the_first():
    record = played("print(os.getpid())")
    assert own_moves(record).startswith(MOVES)
    assert logs(record)[1:] == ["2", "3", "4", "5"]


def test_nothing_of_the_last_move_is_left_running():
    count = "print(sum(map(str.isdigit, os.listdir('/proc'))), flush=True)"
    record = played(f"{count}; os.fork() or (os.setsid(), time.sleep(60))")
    assert logs(record) == ["2"] * 5


@pytest.mark.parametrize("folder", ["/tmp", "/dev/shm"])
def test_temporary_files_do_not_outlive_a_move(folder):
    record = played(f"print(os.path.exists('{folder}/x')); open('{folder}/x', 'w')")
    assert logs(record) == ["False"] * 5


def test_it_confines_as_a_new_one_does():
    Path("classmate.py").touch()
    with socket.create_server(("127.0.0.1", 0)) as listener:
        tries = [
            f"os.path.exists({str(Path('classmate.py').absolute())!r})",
            f"not __import__('socket').socket().connect_ex({listener.getsockname()})",
            "os.access('/usr', os.W_OK)",
            "os.access('/proc/1/fd/0', os.F_OK)",
        ]
        record = played(
            f"print(sorted(os.environ), [{', '.join(tries[:3])}])", f"print({tries[3]})"
        )
    first, second, third, *_ = logs(record)
    assert first == second and first.endswith("[False, False, False]")
    assert third.endswith("\nFalse")


@pytest.mark.parametrize(
    ("third_move", "status", "exit"),
    [
        ("os._exit(7)", "crash", "exit code 7"),
        ("os.kill(os.getpid(), 11)", "crash", "signal SIGSEGV"),
        ("time.sleep(60)", "timeout", ""),
        ("compute(60)", "timeout", ""),
        ("b'x' * (70 << 20); os._exit(0)", "memory", None),
    ],
)
def test_a_later_move_is_judged_as_the_first(third_move, status, exit):
    time = 0.5 if status == "timeout" else 20
    fault = played("pass", third_move, memory=64, time=time).faults[0]
    assert (fault.turn, fault.status) == (5, status) and exit in (None, fault.exit)


def test_signals_do_not_reach_its_keeper():
    record = played("pass", "[os.kill(1, number) for number in range(1, 32)]")
    assert own_moves(record).startswith(MOVES) and record.faults[0] is None


def test_a_bot_cannot_lower_its_keepers_limits():
    fault = played("pass", "import resource; resource.prlimit(1, resource.RLIMIT_CPU)").faults[0]
    assert fault.status == "crash" and "PermissionError" in fault.stderr


def test_a_full_folder_still_takes_the_next_position():
    fill = "os.system('rm input.txt INPUT.* Input.txt input.TXT; cat /dev/zero >big; exit 0')"
    record = played("print(len(open('input.txt').read()), flush=True)", fill)
    assert [log.split()[0] for log in logs(record)[:4]] == ["26"] * 4


def test_where_arenas_python_cannot_run_inside_each_move_gets_a_new_sandbox(monkeypatch):
    monkeypatch.setattr(sandboxed, "sys", type("sys", (), vars(sys) | {"executable": "/bin/ls"}))
    assert logs(played("print(os.getpid())")) == ["2"] * 5


@pytest.mark.parametrize("sandbox", [False, True])
@pytest.mark.parametrize(
    "tampering",
    [
        "open('INPUT.TXT', 'a').write('x' * 99)",
        "os.chmod('input.txt', 0)",
        "os.remove('Input.txt'); os.symlink('moves', 'Input.txt')",
        "os.remove('input.txt'); os.mkdir('input.txt')",
    ],
)
def test_input_txt_is_fresh_under_every_name(tampering, sandbox):
    names = "'input.txt', 'INPUT.TXT', 'Input.txt'"
    show = f"(text,) = {{open(name).read() for name in ({names})}}; print(text.count('a'))"
    assert logs(played(show, tampering, sandbox=sandbox)) == list("01234")


def test_a_position_that_the_bot_has_kept_stays_as_it_was():
    show = "os.path.exists('kept') and print(open('kept').read().count('a'))"
    assert logs(played(show, "os.link('input.txt', 'kept')", sandbox=False))[3:] == ["2", "2"]


def test_input_txt_needs_no_hard_links(monkeypatch):
    def refuse(*paths):
        raise OSError(errno.EPERM, "Operation not permitted")

    monkeypatch.setattr(os, "link", refuse)
    assert logs(played("print(open('INPUT.TXT').read().count('a'))", sandbox=False)) == list(
        "01234"
    )
