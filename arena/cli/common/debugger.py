"""The two ways from `arena rerun` into a debugger: --input-to and --wait-at."""

import contextlib
import hashlib
import time
from pathlib import Path

from arena import textfiles
from arena.errors import InputError, cant_write
from arena.referees.match.rerun import check_asked, sent
from arena.referees.players.bot import Bot
from arena.referees.process.system import machine, shell
from arena.referees.programs.building.results import Built
from arena.referees.programs.parameters import variables
from arena.referees.records.faults import Forfeit
from arena.referees.records.files import MAX_BYTES
from arena.referees.records.record import Record
from arena.referees.records.settings import derive_seed
from arena.referees.records.timeline import Timeline
from arena.translation import tr, tr_plural
from arena.user_dirs import state_folder
from arena.views.screen.terminal import read_line
from arena.views.text import notice

EXIT_SECONDS = 0.3
"""How long a bot that may exit after each move is given to do so."""


def write_input(
    record: Record, timeline: Timeline, seat: int, turn: int | None, path: Path
) -> None:
    """A bot's stdin up to a turn, or that turn's alone if the bot is started for each move."""
    last = record.turns if turn is None else turn
    asked = [number for number in record.asked(seat) if number <= last]
    player = record.players[seat]
    afresh = player.uses_files or player.starts > 1
    if not asked or (afresh and turn is not None):
        check_asked(record, seat, last)
    positions = sent(record, timeline, seat, last)
    texts = [position for number, position in positions if not afresh or number == asked[-1]]
    closing = timeline.closing(seat) if last == record.turns and not afresh else ""
    text = "".join([timeline.greeting(seat), *texts, closing])
    _save_input(text.encode(), path)
    fields = {"path": path, "seat": seat, "turn": asked[-1]}
    if afresh:
        wrote = tr("Wrote {path}: seat {seat}'s position in turn {turn}.", **fields)
    else:
        wrote = tr_plural(
            "Wrote {path}: seat {seat}'s {n:,} position, up to turn {turn}.",
            "Wrote {path}: seat {seat}'s {n:,} positions, up to turn {turn}.",
            len(asked),
            **fields,
        )
    notice(wrote + " " + tr("To run the bot as it ran then:"))
    seed = derive_seed(record.settings.seed, seat, len(asked) - 1 if afresh else 0)
    move_ms = record.settings.move_ms(timeline.game)
    given = {"ARENA_SEED": seed, "PYTHONHASHSEED": seed, "ARENA_MOVE_MS": move_ms}
    notice(f"  {shell.exporting({**given, **variables(player.parameters)})}")


def _save_input(data: bytes, path: Path) -> None:
    """A bot's input can carry no mark of arena's, so the hashes of those written are kept."""
    written = state_folder() / "inputs"

    def note(content: bytes) -> Path:
        return written / hashlib.sha256(content).hexdigest()

    textfiles.refuse_other_kind(path, lambda file: note(file.read(MAX_BYTES)).exists())
    try:
        textfiles.write_bytes(path, data)
    except OSError as error:
        raise InputError(cant_write(path, error)) from error
    with contextlib.suppress(OSError):
        written.mkdir(parents=True, exist_ok=True)
        note(data).touch()


def wait_for_debugger(bot: Bot, built: Built, timeline: Timeline, number: int) -> None:
    bot.timed = False
    with contextlib.suppress(Forfeit):  # the turn itself will report it
        bot.start(timeline.position(number))
    if timeline.game.one_shot:
        time.sleep(EXIT_SECONDS)
        player = bot.describe()
        if player.uses_files or player.starts > 1 or not machine.is_alive(bot.pid):
            raise InputError(
                tr(
                    "{name} doesn't stay running between moves, so no process waits for turn"
                    " {number}. Use --turn {number} --input-to input.txt, and start it in a"
                    " debugger.",
                    name=built.name,
                    number=number,
                )
            )
    if not machine.is_alive(bot.pid):
        return
    notice(
        tr(
            "{name} is waiting before turn {number}, with the clock off. pid {pid}",
            name=built.name,
            number=number,
            pid=bot.pid,
        )
    )
    sources = ["-d", built.launch.files] if built.launch.files else []
    notice(f"  {shell.join(['gdb', '-p', str(bot.pid), *sources])}")
    if obstacle := machine.debugger_obstacle():
        notice(obstacle)
    read_line(tr("Attach and set breakpoints, then press Enter here.") + " ")
