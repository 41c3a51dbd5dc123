import os
import subprocess
import sys

import pytest

from arena.errors import RefereeError
from arena.referees.programs.building import cache

# Another run of arena, which adds an entry and lives until its stdin closes.
RUN = """
import sys
from arena.referees.programs.building import cache
cache.MAX_ENTRIES, cache.MAX_BYTES = 3, 1000
print(cache.entry(sys.argv[1], lambda folder: None), flush=True)
sys.stdin.read()
"""


@pytest.fixture
def root(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    return tmp_path / "arena" / "programs-1"


def leave(root, **sizes):
    """Entries from earlier runs, the oldest first."""
    for age, (name, size) in enumerate(sizes.items()):
        (root / name).mkdir(parents=True)
        (root / name / "file").write_bytes(bytes(size))
        os.utime(root / name, (age, age))


def use(name):
    subprocess.run([sys.executable, "-c", RUN, name], input=b"", check=True, capture_output=True)


def test_the_least_recently_used_entries_go(root):
    leave(root, a=1, b=1, c=1, d=1, e=1)
    (root / "unfinished-by-a-killed-run").mkdir()
    os.utime(root / "unfinished-by-a-killed-run", (0, 0))
    use("a")
    use("new")
    assert sorted(os.listdir(root)) == ["a", "d", "e", "lock", "new"]


def test_the_cache_is_limited_in_size(root):
    leave(root, a=600, b=600)
    use("new")
    assert sorted(os.listdir(root)) == ["b", "lock", "new"]


def test_nothing_goes_while_another_run_uses_the_cache(root):
    leave(root, a=5000)
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", RUN, "a"], **pipes) as league:
        league.stdout.readline()
        use("new")
        assert (root / "a").exists()
    use("newer")
    assert not (root / "a").exists()


def test_a_failed_entry_leaves_nothing(root):
    with pytest.raises(ZeroDivisionError):
        cache.entry("a", lambda folder: (folder / "half").touch() or 1 / 0)
    assert os.listdir(root) == ["lock"]


def test_a_cache_that_cannot_be_written_is_arenas_failure(root):
    root.parent.touch()
    with pytest.raises(RefereeError, match="XDG_CACHE_HOME"):
        cache.entry("a", lambda folder: None)
