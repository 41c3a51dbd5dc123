from pathlib import Path

import pytest

from arena import textfiles

TEXTS = {
    "empty": "",
    "escape": "a\x1b[0m",
    "nul": "a\0b",
    "ctrl-z": "привет\r\n\x1a",
    "one letter": "..Х.\n",
    "late letter": "a" * 300_000 + "я\n",
}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1251"])
@pytest.mark.parametrize("name", TEXTS)
def test_awkward_text_reads_back(name, encoding):
    assert textfiles.decode(TEXTS[name].encode(encoding)) == TEXTS[name]


def test_each_part_of_a_path_may_have_its_own_encoding():
    path = b"/".join(["класс".encode(), "Смирнов".encode("cp866"), "решение.py".encode("cp1251")])
    assert textfiles.as_text(path.decode(errors="surrogateescape")) == "класс/Смирнов/решение.py"


def test_a_write_keeps_the_link_and_the_permissions():
    Path("real").write_text("old")
    Path("real").chmod(0o600)
    Path("link").symlink_to("real")
    textfiles.write_bytes(Path("link"), b"new")
    assert Path("link").is_symlink() and Path("real").read_text() == "new"
    assert Path("real").stat().st_mode & 0o777 == 0o600
    assert not list(Path().glob(".arena-*"))
