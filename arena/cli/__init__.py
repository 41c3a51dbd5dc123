"""The `arena` command. A subcommand's module is imported only when it runs, to start quickly."""

import os
import signal
import sys
from typing import NoReturn

import click

from arena.cli.common.help import LazyGroup, translate_click, translated
from arena.errors import ArenaError
from arena.messages import translatable
from arena.translation import tr
from arena.version import __version__
from arena.views.screen import terminal
from arena.views.text import notice

INTERRUPTED = 130
CLOSED_PIPE = 141

COMMANDS = {
    "play": translatable("Play one game, on a live board."),
    "new": translatable("Write a starter bot, game or problem."),
    "check": translatable("Check that a bot is fit to enter."),
    "lesson": translatable("Explain the idea that beats a bundled bot."),
    "replay": translatable("Step through a recorded game, or export it."),
    "rerun": translatable("Feed a recorded game to a bot again."),
    "ask": translatable("Show what a bot plays in a position."),
    "review": translatable("Find the turn that lost most in a game."),
    "compare": translatable("Find out whether a new bot is stronger than an old one."),
    "tune": translatable("Find better values for the numbers in a bot."),
    "league": translatable("Host a league or a knockout."),
    "club": translatable("Run a term of leagues for one class."),
    "serve": translatable("Serve a league or a club, for students to enter from a browser."),
    "solve": translatable("Solve a puzzle."),
    "judge": translatable("Judge solutions to a puzzle or a problem."),
    "stress": translatable("Find a small input on which a solution is wrong."),
    "games": translatable("List the games and puzzles."),
    "bots": translatable("List the bundled bots."),
    "rules": translatable("Print a game's rules and protocol."),
    "doctor": translatable("Show what this machine can build, sandbox and time."),
}
SECTIONS = {
    translatable("For everyone"): ("games", "rules", "bots", "doctor"),
    translatable("For a bot's author"): ("new", "play", "check", "replay", "rerun", "ask"),
    translatable("For an author who wants a stronger bot"): ("lesson", "review", "compare", "tune"),
    translatable("For those who solve or set problems"): ("solve", "judge", "stress"),
    translatable("For a coach or host"): ("league", "club", "serve"),
}


class _Commands(LazyGroup):
    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except OSError as error:
            if not terminal.is_closed_pipe(error):
                raise
            # stdout's reader has gone. click would exit with 1, which means that a fault was found.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            ctx.exit(CLOSED_PIPE)


@click.group(
    "arena",
    cls=_Commands,
    package=__name__,
    summaries=COMMANDS,
    sections=SECTIONS,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(__version__, message="arena %(version)s")
def arena() -> None:
    """A tournament runner for game-playing programs.

    \b
    Example:
      arena play xonix greedy random
    """


def main() -> NoReturn:
    """Run a command, and turn whatever ends it into a message and an exit code."""
    # Unwind as for Ctrl-C, so that the terminal is restored and the bots are stopped.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    terminal.prepare_output()
    sys.exit(_run())


def _run() -> int:
    translate_click()
    try:
        code: int | None = translated(arena).main(prog_name="arena", standalone_mode=False)
        return code or 0
    except click.ClickException as error:
        error.show()
        return 2
    except (click.Abort, KeyboardInterrupt):
        notice(tr("Interrupted."))
        return INTERRUPTED
    except ArenaError as error:
        notice(tr("Error: {message}", message=error))
        return error.exit_code
    except Exception as error:
        if os.environ.get("ARENA_TRACEBACK"):
            raise
        notice(tr("Error: arena failed: {kind}: {error}", kind=type(error).__name__, error=error))
        notice(tr("No bot is at fault. Set ARENA_TRACEBACK=1 to see where it happened."))
        return ArenaError.exit_code
