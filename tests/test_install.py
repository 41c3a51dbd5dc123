"""arena works when installed outside the checkout, even beside folders named like its own."""

import os
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

from tests.support import ROOT, need


def run(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def from_a_wheel():
    run(sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", Path.cwd(), cwd=ROOT)
    return next(Path.cwd().glob("*.whl"))


def from_git():
    need("git")
    shutil.copytree(ROOT / "arena", "clone/arena")
    for name in ("pyproject.toml", "README.md", ".gitignore"):
        shutil.copy(ROOT / name, "clone")
    git = ["git", "-C", "clone", "-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for words in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "Copy"]):
        run(*git, *words)
    return f"git+{Path('clone').absolute().as_uri()}"


@pytest.mark.parametrize("source", [from_a_wheel, from_git])
def test_an_installed_copy_plays(source, tmp_path):
    run(sys.executable, "-m", "venv", "--without-pip", "venv")
    python = tmp_path / "venv/bin/python"
    packages = Path(run(python, "-c", "import site; print(site.getsitepackages()[0])").strip())
    # The dependencies are borrowed, so that the test needs no network.
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    pip = [python, "-m", "pip", "install", "--no-index", "--no-deps", "--no-build-isolation"]
    run(*pip, "--ignore-installed", "--no-compile", source())

    for name in ("bots", "referees", "tournaments"):
        os.makedirs(f"mine/{name}")
        Path(f"mine/{name}/__init__.py").write_text("raise SystemExit('imported by mistake')")
    command = tmp_path / "venv/bin/arena"
    assert "wins" in run(command, "play", "xonix", "random", "greedy", "--seed", 1, cwd="mine")
    run(command, "replay", "last", "--html", "game.html", cwd="mine")
    run(command, "new", "flood", "pascal", cwd="mine")
    script = "import arena; print(arena.__file__, arena.play('flood', 'random', 'greedy').game)"
    assert run(python, "-c", script, cwd="mine") == f"{packages}/arena/__init__.py flood\n"
