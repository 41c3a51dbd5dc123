"""`arena.play`, for scripts."""

import os
from collections.abc import Mapping
from pathlib import Path

from arena.errors import InputError, RefereeError
from arena.referees.games.loading import load_game
from arena.referees.match.play import referee
from arena.referees.process.backend import open_backend
from arena.referees.process.sandboxing import choose_sandbox
from arena.referees.programs.building.build import build_for
from arena.referees.records.files import check_writable, save_played
from arena.referees.records.record import Result
from arena.referees.records.settings import choose_settings, read_options
from arena.tournaments.league.stored_bots import find_bots


def play(
    game: str | os.PathLike[str],
    *bots: str | os.PathLike[str],
    seed: int | None = None,
    time: float | str | None = None,
    startup: float | None = None,
    memory: int | None = None,
    size: str | tuple[int, int] | None = None,
    opening: int = 0,
    options: Mapping[str, object] | None = None,
    debug: bool = False,
    forgive_flush: bool = False,
    sandbox: bool = False,
    replay: str | os.PathLike[str] | None = None,
) -> Result:
    """Play one game, as `arena play` does, and print nothing.

        result = arena.play("xonix", "my_bot.py", "greedy", seed=7, time=0.1)
        print(result.players[0].score)

    A bot's fault is part of the result. Raises ArenaError for wrong input, for a bot that can't
    be found or built, and for arena's own failure.
    """
    rules = load_game(_text("game", game))
    specs = [_text("bot", bot) for bot in bots]
    settings = choose_settings(
        rules,
        len(bots),
        seed=seed,
        time=time,
        startup=startup,
        memory=memory,
        size=size,
        opening=opening,
        options=read_options(rules, options or {}),
        debug=debug,
        forgive_flush=forgive_flush,
        sandbox=choose_sandbox(sandbox, default=False)[0],
    )
    path = None if replay is None else Path(_text("replay", replay))
    try:
        if path:
            check_writable(path)
        programs = find_bots(specs, rules)
        with open_backend() as backend:
            built = [build_for(settings, program, backend) for program in programs]
            record = referee(rules, settings, built, backend)
        return record.result(str(save_played(record, path)))
    except OSError as error:
        raise RefereeError(f"arena failed: {error}") from error


def _text(role: str, value: object) -> str:
    if not isinstance(value, str | os.PathLike) or "\0" in os.fsdecode(value):
        raise InputError(f"A {role} must be a name or a path, not {value!r}.")
    return os.fsdecode(value)
