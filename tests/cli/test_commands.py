"""What all commands share, and the three that only list."""

import os
import subprocess

import click
import pytest

from arena import __version__, cli
from tests.support import ARENA, arena, need


def every_command(command=cli.arena, path=()):
    yield path, command
    if isinstance(command, click.Group):
        context = click.Context(command)
        for name in command.list_commands(context):
            yield from every_command(command.get_command(context, name), (*path, name))


def test_every_help_has_an_example():
    for path, command in every_command():
        assert f"  {' '.join(('arena', *path))}" in command.help.partition("Example")[2], path


@pytest.mark.parametrize("path", [path for path, _ in every_command()], ids=" ".join)
def test_every_command_loads_in_a_fresh_process(path):
    assert arena(*path, "--help", env={}).stdout.startswith(" ".join(("Usage: arena", *path)))


def test_version():
    assert arena("--version", env={}).stdout == f"arena {__version__}\n"


def test_the_listings():
    assert {"xonix", "flood", "fatalism", "riding-hood"} <= set(arena("games").stdout.split())
    names = [line.split()[0] for line in arena("bots", "flood").stdout.strip().splitlines()[1:]]
    assert names == ["random", "greedy", "voronoi", "champion"]
    assert "15 lines of 15 characters" in arena("rules", "xonix").stdout
    assert "wolf" in arena("rules", "riding-hood").stdout


@pytest.mark.parametrize("words", ["plya", "rules chess", "bots chess", "play xonix --seed x"])
def test_wrong_usage_is_exit_code_2_on_stderr(words):
    done = arena(*words.split(), code=2)
    assert not done.stdout and "Error" in done.stderr and "Traceback" not in done.stderr


def test_a_closed_pipe_is_no_error():
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([ARENA, "rules", "xonix"], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")


@pytest.mark.parametrize(
    ("typed", "offered"),
    [("arena lea", "league"), ("arena league ta", "table"), ("arena play xonix --ti", "--time")],
)
def test_bash_completion(typed, offered):
    script = f"""
        eval "$(_ARENA_COMPLETE=bash_source arena)"
        COMP_WORDS=({typed}) COMP_CWORD={typed.count(" ")}
        _arena_completion arena
        echo "${{COMPREPLY[@]}}"
        """
    env = {**os.environ, "PATH": f"{os.path.dirname(ARENA)}:{os.environ['PATH']}"}
    done = subprocess.run([need("bash"), "-c", script], capture_output=True, text=True, env=env)
    assert done.stdout.split() == [offered]
