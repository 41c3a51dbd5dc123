"""What macOS does differently, acted out on this system. None of it has run on macOS."""

import resource
import select
from pathlib import Path

import pytest

from arena.referees.process.backend import open_backend
from arena.referees.process.system import tools
from arena.referees.programs.building.build import build
from arena.referees.programs.building.results import MissingToolchain
from arena.referees.programs.finding.find import find_program
from tests.referees.bots import python_bot, source, xonix


def script(name, text):
    Path(name).write_text(f"#!/bin/sh\n{text}\n")
    Path(name).chmod(0o755)
    return str(Path(name).absolute())


def test_a_javac_with_no_jdk_behind_it_is_no_toolchain(monkeypatch):
    javac = script("javac", "echo 'Unable to locate a Java Runtime.' >&2; exit 1")
    monkeypatch.setattr(tools, "PLACEHOLDERS", {javac: "-version"})
    monkeypatch.setenv("PATH", str(Path.cwd()), prepend=":")
    program = find_program(source("Main.java", "class Main {}"), None)
    with open_backend() as backend, pytest.raises(MissingToolchain, match="needs javac"):
        build(program, backend)


def test_line_numbers_stay_beside_the_binary(monkeypatch):
    inside = "Contents/Resources/DWARF"
    compiler = script("clang", f"mkdir -p $1.dSYM/{inside}; touch $1; echo 7 > $1.dSYM/{inside}/$1")
    row = f'[[language]]\nname = "C"\ncompile = "{compiler} {{binary}}"'
    monkeypatch.setenv("ARENA_LANGUAGES", source("languages.toml", row))
    with open_backend() as backend:
        built = build(find_program(source("bot.c", "int main() {}"), None), backend, debug=True)
    binary = Path(built.launch.argv[0])
    assert Path(f"{binary}.dSYM", inside, binary.name).read_text() == "7\n"


def test_the_stack_is_raised_though_python_may_not_set_it(monkeypatch):
    def refuse(*arguments):
        raise ValueError("current limit exceeds maximum limit")

    monkeypatch.setenv("ARENA_PORTABLE", "1")
    monkeypatch.setenv("DYLD_LIBRARY_PATH", "it's here")
    monkeypatch.setattr(resource, "setrlimit", refuse)
    bot = python_bot("""
        import resource
        stack = resource.getrlimit(resource.RLIMIT_STACK)[0] >> 20
        print(stack, os.environ["DYLD_LIBRARY_PATH"], file=sys.stderr)
        for _ in positions(): say("D\\n")
        """)
    assert xonix(bot, moves=0, memory=60).logs[1] == "60 it's here\n"


def test_a_closed_stdin_is_seen_though_an_empty_mask_reports_nothing(monkeypatch):
    real_poll = select.poll

    class Poll:
        def __init__(self):
            self._masks = {}
            self.register = self.modify = self._masks.__setitem__
            self.unregister = self._masks.pop

        def poll(self, milliseconds=None):
            poller = real_poll()
            for end, mask in self._masks.items():
                if mask:
                    poller.register(end, mask)
            return poller.poll(milliseconds)

    monkeypatch.setenv("ARENA_PORTABLE", "1")
    monkeypatch.setattr(select, "poll", Poll)
    bot = python_bot("next(positions()); os.close(0); time.sleep(3600)")
    assert xonix(bot, time=30).faults[0].what == "It closed its stdin."
