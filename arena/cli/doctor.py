"""`arena doctor`: what this machine can build, sandbox and time."""

import os
from collections.abc import Iterator, Sequence

import click

from arena.cli.common import options
from arena.messages import AnyText, without_full_stop
from arena.referees.process import system
from arena.referees.process.backend import has_fair_clock
from arena.referees.process.sandboxing import sandbox_gap, sandbox_problem
from arena.referees.programs.building.toolchains import Toolchain, survey
from arena.referees.programs.languages.host_languages import languages_file
from arena.referees.programs.languages.table import TOOLS
from arena.textfiles import as_text
from arena.translation import tr, worded
from arena.views.text import printable


@click.command("doctor")
@options.as_json
def command(as_json: bool) -> None:
    """List each language's toolchain, and say whether the sandbox and the fair clock work here.

    For whatever is missing, it says what to install or change.

    \b
    Example:
      arena doctor
    """
    toolchains, problem, fair = survey(), sandbox_problem(), has_fair_clock()
    file = as_text(str(languages_file()))
    lines = [*_toolchain_lines(toolchains), "", _file_line(file), *_sandbox_lines(problem)]
    click.echo(printable("\n".join([*lines, _clock_line(fair)])))
    if as_json:
        options.print_json(
            {
                "languages": toolchains,
                "languages_file": file,
                "sandbox": {"works": not problem, "problem": problem and str(problem)},
                "clock": "fair" if fair else "wall",
            }
        )


def _toolchain_lines(toolchains: Sequence[Toolchain]) -> Iterator[str]:
    width = max(len(each.language) for each in toolchains)
    for each in toolchains:
        tools = ", ".join(each.missing)
        if each.found:
            detail = f"{each.version or '':<9}  {each.path}"
        elif each.install:
            detail = tr(
                "needs {tools}. On {system}: {command}",
                tools=tools,
                system=tr(system.tools.SYSTEM),
                command=each.install,
            )
        elif any(tool in TOOLS for tool in each.missing):
            detail = tr("needs {tools}, which is not installed.", tools=tools)
        else:
            detail = tr("needs {tools}, which languages.toml names.", tools=tools)
        yield f"{'ok' if each.found else '--':>4}  {each.language:<{width}}  {detail}"


def _file_line(file: str) -> str:
    if os.path.exists(languages_file()):
        return tr("Languages: with the changes in {file}.", file=file)
    return tr("Languages: to add one or change its options, write {file}.", file=file)


def _sandbox_lines(problem: AnyText | None) -> list[str]:
    if problem:
        return [tr("Sandbox: none, since {problem}.", problem=without_full_stop(problem))]
    return [tr("Sandbox: works."), *map(worded, filter(None, [sandbox_gap()]))]


def _clock_line(fair: bool) -> str:
    if fair:
        return tr("Clock: fair. A program is not charged for time spent waiting for a core.")
    return tr("Clock: wall time. Keep the machine idle while games are played.")
