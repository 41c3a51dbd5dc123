"""arena works when installed outside the checkout, even beside folders named like its own."""

import os
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

from tests.support import ROOT, need

LINKED = ("bots", "referees", "tournaments")


def run(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def clone(stand_in):
    """Copy the project, and call `stand_in(target, path)` for each of the links in arena/."""

    def skipped(folder, names):
        return ["__pycache__", *(LINKED if Path(folder) == ROOT / "arena" else ())]

    for name in ("arena", *LINKED):
        shutil.copytree(ROOT / name, f"clone/{name}", ignore=skipped)
    for name in ("pyproject.toml", "README.md", ".gitignore"):
        shutil.copy(ROOT / name, "clone")
    for name in LINKED:
        stand_in(f"../{name}", Path("clone/arena", name))
    return Path("clone").absolute()


def link(target, path):
    try:
        path.symlink_to(target, target_is_directory=True)
    except OSError:
        text_file(target, path)


def text_file(target, path):
    """What git makes of a link where there can be none, as on Windows."""
    path.write_text(target)


def build(target):
    run(sys.executable, "-m", "hatchling", "build", "-t", target, "-d", Path.cwd(), cwd=ROOT)


def from_a_wheel():
    build("wheel")
    return next(Path.cwd().glob("*.whl"))


def from_the_sdist():
    build("sdist")
    return next(Path.cwd().glob("*.tar.gz"))


def from_git():
    need("git")
    folder = clone(link)
    git = ["git", "-C", folder, "-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for words in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "Copy"]):
        run(*git, *words)
    return f"git+{folder.as_uri()}"


def with_links_as_text():
    return clone(text_file)


def with_links_missing():
    return clone(lambda target, path: None)


def with_links_as_copies():
    return clone(lambda target, path: shutil.copytree(path.parent / target, path))


def install(source):
    """Install into a new `venv`, and return its site-packages."""
    run(sys.executable, "-m", "venv", "--without-pip", "venv")
    python = "venv/bin/python"
    packages = Path(run(python, "-c", "import site; print(site.getsitepackages()[0])").strip())
    # The dependencies are borrowed, so that the test needs no network.
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    pip = [python, "-m", "pip", "install", "--no-index", "--no-deps", "--no-build-isolation"]
    run(*pip, "--ignore-installed", "--no-compile", source)
    return packages


def files_in(folder):
    files = (path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
    return {path for path in files if "__pycache__" not in path.parts}


def assert_whole_and_only_arena(packages):
    names = {path.name for path in packages.iterdir() if path.suffix != ".dist-info"}
    assert names == {"arena", "borrowed.pth"}
    assert files_in(packages / "arena/views") == files_in(ROOT / "arena/views")
    for name in LINKED:
        assert files_in(packages / "arena" / name) == files_in(ROOT / name)


@pytest.mark.parametrize("source", [with_links_as_text, with_links_missing, with_links_as_copies])
def test_a_clone_without_links_installs(source):
    assert_whole_and_only_arena(install(source()))
    assert "wins" in run("venv/bin/arena", "play", "xonix", "random", "greedy", "--seed", 1)


def test_a_clone_without_links_runs_in_place_beside_the_users_own_packages():
    """This is how `make demo` and `make test` run it."""
    folder = with_links_as_text()
    make_own_packages()
    script = "import arena; print(arena.__file__, arena.play('flood', 'random', 'greedy').game)"
    printed = run(
        sys.executable, "-c", script, cwd="mine", env={**os.environ, "PYTHONPATH": folder}
    )
    assert printed == f"{folder}/arena/__init__.py flood\n"


def make_own_packages():
    for name in LINKED:
        os.makedirs(f"mine/{name}")
        Path(f"mine/{name}/__init__.py").write_text("raise SystemExit('imported by mistake')")


@pytest.mark.parametrize("source", [from_a_wheel, from_the_sdist, from_git])
def test_an_installed_copy_plays(source, tmp_path):
    packages = install(source())
    assert_whole_and_only_arena(packages)
    make_own_packages()
    python = tmp_path / "venv/bin/python"
    command = tmp_path / "venv/bin/arena"
    assert "wins" in run(command, "play", "xonix", "random", "greedy", "--seed", 1, cwd="mine")
    run(command, "replay", "last", "--html", "game.html", cwd="mine")
    run(command, "league", "new", "cup", "xonix", "random", "greedy", "--rounds", 1, cwd="mine")
    assert "greedy" in run(command, "league", "run", "cup", cwd="mine")
    run(command, "new", "flood", "pascal", cwd="mine")
    script = "import arena; print(arena.__file__, arena.play('flood', 'random', 'greedy').game)"
    assert run(python, "-c", script, cwd="mine") == f"{packages}/arena/__init__.py flood\n"
