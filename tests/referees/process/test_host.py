"""What the machine lacks, or was started with, is never held against a bot."""

import json
import shutil
import subprocess
import threading
from pathlib import Path

import pytest

from arena.errors import RefereeError
from arena.referees.process.backend import open_backend
from arena.referees.process.linux import procfs
from arena.referees.process.posix.keepers import Keepers, new_folder_name
from arena.referees.process.runs import run_once
from arena.referees.programs.building.build import build
from arena.referees.programs.finding.find import find_program
from tests.referees.bots import flood, own_moves, python_bot, xonix
from tests.support import ARENA, arena, arena_json, need, unavailable

FILE_BOT = """
    import contextlib
    open("input.txt").read()
    with contextlib.suppress(OSError), open("output.txt", "w") as file:
        file.write("S")
    """
HOG = """
    import contextlib, itertools
    for number in itertools.count():
        with contextlib.suppress(OSError), open({}, "ab") as file:
            file.write(bytes(1 << 18))
    """


def on_a_disk_of(size, *arguments):
    """Run arena with a TMPDIR of this size, which exists only in a namespace of its own."""
    Path("small").mkdir()
    private = [need("unshare"), "--user", "--map-root-user", "--mount", "sh", "-c"]
    mount = f"mount -t tmpfs -o size={size} none small"
    if subprocess.run([*private, mount], capture_output=True).returncode:
        unavailable("a private file system can't be mounted")
    script = f'{mount} && TMPDIR="$PWD/small" exec "$@"'
    command = [*private, script, "sh", ARENA, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, timeout=120)


# The first disk has no room for input.txt, and the second has none for output.txt.
@pytest.mark.parametrize("size", ["4k", "8k"])
def test_a_full_disk_is_arenas_failure(size):
    bot = python_bot(FILE_BOT)
    arena("play", "flood", bot, "random", "--size", "2x2")  # This builds them.
    done = on_a_disk_of(size, "play", "flood", bot, "random")
    assert done.returncode == 3 and "too little space" in done.stderr and "TMPDIR" in done.stderr


@pytest.mark.parametrize("name", ["'log'", "str(number)"], ids=["one file", "many files"])
def test_one_bot_cannot_fill_the_disk_for_other_games(name):
    bots = [python_bot(HOG.format(name), "hog"), *(python_bot(FILE_BOT, name) for name in "abc")]
    options = ("--size", "3x3", "--rounds", 1, "--no-sandbox", "--time", 0.2, "--startup", 0)
    arena("league", "new", "L", "flood", *bots, *options)
    done = on_a_disk_of("64m", "league", "run", "L", "-j", 2)
    # It was not given the 64 MB that it was promised, so its own games have no result.
    assert done.returncode == 3 and "too little space" in done.stderr
    rows = arena_json("league", "table", "L")["standings"]
    assert {(row["name"], row["games"], row["faults"]) for row in rows} == {
        ("hog", 0, 0),
        *((name, 4, 0) for name in "abc"),
    }


@pytest.fixture
def roomy_disk(tmp_path):
    if shutil.disk_usage(tmp_path).free < 2**30:
        unavailable("the disk is nearly full")


def test_files_without_end_are_a_fault_where_the_disk_has_room(roomy_disk):
    fault = xonix(python_bot(HOG.format("str(number)")), time=60).faults[0]
    assert (fault.status, fault.cause) == ("crash", "too-many-files")


def test_a_log_that_grows_too_long_is_cut_short_and_no_fault(roomy_disk):
    bot = python_bot("""
        log = os.open("log", os.O_WRONLY | os.O_CREAT)
        os.lseek(log, (64 << 20) - 5, 0)
        for _ in positions():
            say("D\\n" if os.write(log, bytes(9)) == 5 else "R\\n")
        """)
    assert own_moves(xonix(bot, moves=0)) == "D"


@pytest.mark.parametrize(
    ("counter", "words"), [("memory_kills", "out of memory"), ("refused_processes", "processes")]
)
def test_a_crash_while_the_kernel_ran_short_is_arenas_failure(counter, words, monkeypatch):
    # A test must not exhaust the machine, so the bot's own end raises the kernel's count.
    flag = Path("short").absolute()
    monkeypatch.setattr(procfs, counter, lambda: int(flag.exists()))
    with pytest.raises(RefereeError, match=words):
        xonix(python_bot(f"open({str(flag)!r}, 'w'); os.kill(os.getpid(), 9)"))
    assert xonix(python_bot("os.kill(os.getpid(), 9)")).faults[0].status == "crash"


def test_so_is_one_when_no_thread_can_start(monkeypatch):
    def refuse(thread):
        raise RuntimeError("can't start new thread")

    monkeypatch.setattr(threading.Thread, "start", refuse)
    with pytest.raises(RefereeError, match="no more processes"):
        flood(python_bot("sys.exit(1)"))


def test_variables_that_change_a_programs_speed_are_not_inherited(monkeypatch):
    slowing = ["MALLOC_TRIM_THRESHOLD_", "NODE_EXTRA_CA_CERTS", "GLIBC_TUNABLES", "NODE_OPTIONS"]
    slowing += ["JAVA_TOOL_OPTIONS", "PYTHONTRACEMALLOC", "LD_BIND_NOW", "GOGC"]
    kept = ["PYTHONPATH", "LD_LIBRARY_PATH", "NODE_PATH", "MY_DEPTH"]
    for name in slowing + kept:
        monkeypatch.setenv(name, "1")
    body = "import json; json.dump(list(os.environ), sys.stderr); next(positions()); say('D\\n')"
    inherited = set(json.loads(xonix(python_bot(body), moves=0).logs[1]))
    assert inherited & {*slowing, *kept} == set(kept)


DOUBLERS = {
    "Doubler.java": """class Doubler { public static void main(String[] words) {
        System.out.printf("%.2f ДА%n", 2 * Double.parseDouble("1.5")); } }""",
    "doubler.c": """#include <locale.h>
        #include <stdio.h>
        int main() { setlocale(LC_ALL, ""); printf("%.2f ДА\\n", 2 * 1.5); }""",
    "doubler.py": """import locale
locale.setlocale(locale.LC_ALL, ""); print(locale.format_string("%.2f ДА", 2 * 1.5))""",
}


@pytest.mark.parametrize("name", DOUBLERS)
def test_the_hosts_locale_is_not_inherited(name, monkeypatch):
    need("javac" if name.endswith("java") else "gcc")
    making = [need("localedef"), "-i", "ru_RU", "-f", "CP1251", "./ru_RU.CP1251"]
    if subprocess.run(making, capture_output=True).returncode:
        unavailable("the sources of locales are not installed")
    Path(name).write_text(DOUBLERS[name])
    with open_backend() as backend:
        launch = build(find_program(name, None), backend).launch
        monkeypatch.setenv("LOCPATH", f"{Path.cwd()}:/usr/lib/locale")
        for variable in ("LANG", "LC_ALL", "LC_NUMERIC"):
            monkeypatch.setenv(variable, "ru_RU.CP1251")
        printed = run_once(launch, backend, seconds=60, memory_mb=None, sandbox=False).stdout
    assert printed == "3.00 ДА\n".encode()


def test_stale_folders_are_swept_and_no_others(tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    with Keepers() as keepers:
        live = Path(keepers.take().folder)
        stale = Path(new_folder_name())
        others = [tmp_path / f"arena-{'1' * 16}", tmp_path / "arena-notes"]
        for folder in (stale, *others):
            (folder / "scratch").mkdir(parents=True)
        arena("play", "flood", "random", "random", "--size", "2x2", env={"TMPDIR": str(tmp_path)})
        assert set(tmp_path.glob("arena-*")) == {live, *others}
