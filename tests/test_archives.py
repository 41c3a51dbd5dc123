import io
import stat
import tarfile
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from arena.archives import ArchiveLimits, read_archive, unpack_archive
from arena.errors import InputError

LIMITS = ArchiveLimits(files=3, megabytes=1)
ROOMY = ArchiveLimits(files=20, megabytes=1)


def zipped(files):
    """A value that is text, and not bytes, makes a link."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, data in files.items():
            info = zipfile.ZipInfo(name)
            info.external_attr = (stat.S_IFLNK if isinstance(data, str) else stat.S_IFREG) << 16
            archive.writestr(info, data, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def tarred(files, link_type=tarfile.SYMTYPE):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:gz") as archive:
        for name, data in files.items():
            info = tarfile.TarInfo(name)
            if isinstance(data, str):
                info.type, info.linkname, data = link_type, data, b""
            info.size = len(data)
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
def test_links_within_the_archive_become_copies(pack, tmp_path):
    packed = pack({"first": "c/я", "a/я": b"1", "a/again": "../a/./я", "c": "a/"})
    files = dict.fromkeys(["first", "a/я", "a/again", "c/я", "c/again"], b"1")
    assert read_archive(packed, ROOMY) == files
    (tmp_path / "archive").write_bytes(packed)
    unpack_archive(tmp_path / "archive", ROOMY, folder := tmp_path / "folder")
    assert {name: (folder / name).read_bytes() for name in files} == files
    assert not any(path.is_symlink() for path in folder.rglob("*"))


def test_a_hard_link_is_named_from_the_top():
    packed = tarred({"./a/x": b"1", "./b/y": "./a/x"}, tarfile.LNKTYPE)
    assert read_archive(packed, LIMITS) == {"a/x": b"1", "b/y": b"1"}


@both
@pytest.mark.parametrize("target", ["/x", "../../x", "missing", "link", ".", "..", "../d/../.."])
def test_any_other_link_is_refused_or_leads_to_nothing(pack, target, tmp_path):
    packed = pack({"x": b"1", "d/link": target})
    with pytest.raises(InputError, match="holds a link to no file of its own, d/link"):
        read_archive(packed, LIMITS)
    (tmp_path / "x").write_bytes(packed)
    unpack_archive(tmp_path / "x", LIMITS, folder := tmp_path / "folder")
    assert (folder / "d/link").is_symlink() and not (folder / "d/link").exists()


@both
@pytest.mark.parametrize(
    ("files", "complaint"),
    [
        ({"a": bytes(2**19 + 1), "b": "a"}, "over 1 MB"),
        ({"a/x": "../b", "b/y": "../a"}, "too long|over 20 files"),
        ({"a/x": b"", "b": "a", "b/y": b""}, "both file and folder"),
    ],
)
def test_what_links_lead_to_is_within_the_limits(pack, files, complaint):
    with pytest.raises(InputError, match=complaint):
        read_archive(pack(files), ROOMY)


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


def test_all_of_a_zips_names_are_read_in_one_encoding():
    names = ["Пётр/решение.py", "Пётр/д"]
    packed = zipped({letter * len(name): b"" for letter, name in zip("xy", names, strict=True)})
    for letter, name in zip("xy", names, strict=True):
        packed = packed.replace(letter.encode() * len(name), name.encode("cp866"))
    assert list(read_archive(packed, LIMITS)) == names


words = st.text("abЖёй -_", min_size=1, max_size=4)
paths = st.lists(words, min_size=1, max_size=3).map(lambda parts: "/".join(parts) + ".txt")
odd_paths = st.lists(st.sampled_from(["a", "я", ".", "..", "/", "\\", "C:", " "]), max_size=6)


@both
@given(st.dictionaries(paths, st.binary(max_size=50), min_size=1, max_size=3))
def test_what_was_packed_is_read_back(pack, files):
    assert read_archive(pack(files), LIMITS) == files


@both
@given(names=st.lists(odd_paths.map("".join).filter(bool), min_size=1, max_size=3))
def test_any_names_are_refused_or_unpacked_inside_the_folder(pack, tmp_path_factory, names):
    place = tmp_path_factory.mktemp("unpacked")
    archive, folder = place / "archive", place / "folder"
    archive.write_bytes(pack(dict.fromkeys(names, b"1")))
    try:
        unpack_archive(archive, LIMITS, folder)
    except InputError as error:
        assert "leaves it" in str(error) or "both file and folder" in str(error)
    else:
        written = {path for path in place.rglob("*") if path.is_file()} - {archive}
        assert written == {folder / name for name in read_archive(archive, LIMITS)}


@both
@given(st.lists(st.tuples(st.integers(0, 999), st.binary(max_size=4)), min_size=1, max_size=4))
def test_damage_in_several_places_is_an_input_error(pack, changes):
    packed = bytearray(pack({"бот/a": b"some text" * 20, "b": b""}))
    for at, new in changes:
        at %= len(packed)
        packed[at : at + len(new)] = new
    try:
        assert len(read_archive(bytes(packed), LIMITS, name="ann.zip")) <= 2
    except InputError as error:
        assert "ann.zip" in str(error)
