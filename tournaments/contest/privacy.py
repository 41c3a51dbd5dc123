"""What of a game, a compiler's words or this machine may be seen by whom."""

import os
import re
import sys
import tempfile
from collections.abc import Collection
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from msgspec.structs import replace

from arena.errors import InputError
from arena.messages import msg, translatable
from arena.referees.players.fault_messages import public_fault
from arena.referees.process.sandboxing import shown_in_sandbox
from arena.referees.programs.building.toolchains import bots_python, find_tool, own_python
from arena.referees.programs.languages.table import TOOLS
from arena.referees.records.faults import Fault, Status
from arena.referees.records.record import Participant, Record
from arena.tournaments.league.contest_db import SUBMISSIONS_FOLDER
from arena.user_dirs import cache_folder

T = TypeVar("T")

# A list of games knows only a fault's status and its own sentences, which may quote the bot.
_PUBLIC = {
    Status.TIMEOUT: translatable("It ran out of time."),
    Status.STALLED: translatable("It waited without giving a move."),
    Status.CRASH: translatable("It crashed, or exited without a move."),
    Status.MEMORY: translatable("It passed the limit on memory or processes."),
    Status.BAD_OUTPUT: translatable("It printed something that is not a move."),
    Status.ILLEGAL_MOVE: translatable("It played a move that the rules forbid."),
}


def public_detail(status: Status) -> str:
    return _PUBLIC.get(status, "")


class LocalPaths:
    """Takes this machine's folders out of text."""

    def __init__(self, league: Path) -> None:
        def either(*folders: str | Path) -> str:
            spellings = {
                spell(folder) for folder in folders for spell in (os.path.abspath, os.path.realpath)
            }
            real = [each for each in spellings if Path(each).parent != Path(each)]
            return "|".join(re.escape(each) for each in sorted(real, key=len, reverse=True))

        cache = cache_folder()
        self._bots_folder = re.compile(
            rf"(?:(?:{either(league)}|\.)[/\\]{SUBMISSIONS_FOLDER}[/\\]\d+"
            rf"|(?:{either(cache)})[/\\][\w-]+[/\\][\w-]+)[/\\]"
        )
        others = (sys.prefix, sys.base_prefix, tempfile.gettempdir(), os.path.expanduser("~"))
        arena = Path(__file__).parents[2]
        self._other = re.compile(rf"(?<![\w./])(?:{either(league, cache, arena, *others)})(?!\w)")

    def hidden(self, text: str) -> str:
        """A bot's own file keeps its name. The start of any other path becomes an ellipsis."""
        return self._other.sub("…", self._bots_folder.sub("", text))

    def hidden_in(self, value: T) -> T:
        """A copy of a Struct, with every text in it treated so."""

        def walk(item: Any) -> Any:
            if isinstance(item, dict):
                return {key: walk(each) for key, each in item.items()}
            if isinstance(item, list | tuple):
                return [walk(each) for each in item]
            return self.hidden(item) if isinstance(item, str) else item

        return msgspec.convert(walk(msgspec.to_builtins(value)), type(value))


def seen_from(record: Record, own: Collection[int], paths: LocalPaths) -> Record:
    """The record for someone whose bot sat in the seats `own`, which may be none."""

    # Others' seats are built from the fields known to be safe, so one added later stays private.
    def player(seat: int, bot: Participant) -> Participant:
        if seat in own:
            return paths.hidden_in(replace(bot, spec="", command=(), parameters={}))
        return Participant(name=bot.name)

    def fault(seat: int, whole: Fault | None) -> Fault | None:
        return whole and paths.hidden_in(whole if seat in own else public_fault(whole))

    logs = record.logs.items()
    return replace(
        record,
        game_file=os.path.basename(record.game_file),
        worker="",
        players=tuple(player(*each) for each in enumerate(record.players)),
        faults=tuple(fault(*each) for each in enumerate(record.faults)),
        logs={turn: paths.hidden(log) for turn, log in logs if record.seats[turn - 1] in own},
    )


def refuse_if_exposed(folder: Path) -> None:
    """The sandbox shows the system's folders and the toolchains', with all that is in them."""
    tools = [own_python(), bots_python(), *filter(None, map(find_tool, TOOLS))]
    for shown in shown_in_sandbox(read for tool in tools for read in tool.reads):
        if folder.resolve().is_relative_to(Path(shown).resolve()):
            raise InputError(
                msg(
                    "Entries could read this league, because the sandbox shows all of {shown}."
                    " Move the league elsewhere, such as to your home folder.",
                    shown=shown,
                )
            )
