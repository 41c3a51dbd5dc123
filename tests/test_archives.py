import io
import stat
import tarfile
import zipfile

import pytest

from arena.archives import ArchiveLimits, read_archive
from arena.errors import InputError

LIMITS = ArchiveLimits(files=3, megabytes=1)


def zipped(files, link=False):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, data in files.items():
            info = zipfile.ZipInfo(name)
            info.external_attr = (stat.S_IFLNK if link else stat.S_IFREG) << 16
            archive.writestr(info, data, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def tarred(files, link=False):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:gz") as archive:
        for name, data in files.items():
            info = tarfile.TarInfo(name)
            info.size, info.type = len(data), tarfile.SYMTYPE if link else tarfile.REGTYPE
            archive.addfile(info, io.BytesIO(data))
    return packed.getvalue()


both = pytest.mark.parametrize("pack", [zipped, tarred])


@both
def test_files_are_read_by_their_paths(pack):
    packed = pack({"./бот/main.py": b"1", "бот\\data.txt": b"2"})
    assert read_archive(packed, LIMITS) == {"бот/main.py": b"1", "бот/data.txt": b"2"}


@pytest.mark.parametrize("encoding", ["cp866", "cp1251", "utf-8"])
def test_a_zip_need_not_say_how_its_names_are_encoded(encoding):
    name = "Смирнов.py".encode(encoding)
    packed = zipped({"x" * len(name): b"1"}).replace(b"x" * len(name), name)
    assert read_archive(packed, LIMITS) == {"Смирнов.py": b"1"}


@both
@pytest.mark.parametrize(
    ("files", "complaint"),
    [
        ({"../a": b""}, "leaves it"),
        ({"a\\..\\..\\b": b""}, "leaves it"),
        ({"/a": b""}, "leaves it"),
        ({"C:/a": b""}, "leaves it"),
        ({"a" * 300: b""}, "too long"),
        ({"a": b"", "a/b": b""}, "both file and folder"),
        (dict.fromkeys("abcd", b""), "over 3 files"),
        ({"a": bytes(2**20), "b": b"1"}, "over 1 MB"),
    ],
)
def test_refusals(pack, files, complaint):
    with pytest.raises(InputError, match=complaint):
        read_archive(pack(files), LIMITS)


@both
def test_a_link_is_refused(pack):
    with pytest.raises(InputError, match="holds a link"):
        read_archive(pack({"a": b""}, link=True), LIMITS)


@both
def test_what_is_skipped_does_not_count(pack):
    packed = pack({"big": bytes(2**21), "a": b"1"})
    assert read_archive(packed, LIMITS, skip=lambda path: path == "big") == {"a": b"1"}


@both
def test_damage_anywhere_is_an_input_error(pack):
    packed = pack({"a": b"some text" * 20})
    for at in range(len(packed)):
        for damaged in (packed[:at], packed[:at] + b"\xff" + packed[at + 1 :]):
            try:
                assert len(read_archive(damaged, LIMITS, name="ann.zip")) <= 1
            except InputError as error:
                assert "ann.zip" in str(error)
