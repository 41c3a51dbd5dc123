"""A game's or a problem's limits in words."""

from collections.abc import Sequence

from arena.referees.games.time_control import TimeControl
from arena.translation import tr, tr_plural


def game_limits(control: TimeControl, memory: int, sizes: Sequence[tuple[int, int] | None]) -> str:
    if control.off:
        time = tr("There is no clock.")
    elif control.by_referee:
        time = tr("The referee sets the time for each move.")
    elif control.moves == 1:
        time = tr("A bot has {seconds:g} s for each move.", seconds=control.seconds)
    else:
        time = tr_plural(
            "A bot has {seconds:g} s for each {n} move, with nothing carried over.",
            "A bot has {seconds:g} s for each {n} moves, with nothing carried over.",
            control.moves,
            seconds=control.seconds,
        )
    boards = ", ".join(f"{size[0]}×{size[1]}" for size in sizes if size)
    board = [tr("Boards: {sizes}.", sizes=boards)] if boards else []
    return " ".join([time, tr("It may use {memory} MB.", memory=memory), *board])


def problem_limits(seconds: float | None, memory: int) -> str:
    time = tr("A solution has {seconds:g} s for each test.", seconds=seconds or 0)
    room = tr("It may use {memory} MB.", memory=memory)
    return " ".join([time if seconds else tr("There is no clock."), room])
