"""Opening one of a league's games by its id, even if the league has been moved."""

import os
from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from arena.errors import InputError
from arena.messages import msg
from arena.referees.games.extended import Rules
from arena.referees.games.loading import game_file
from arena.referees.records.files import game_of, unpack_record
from arena.referees.records.record import Participant, Record
from arena.tournaments.league.entrants.entrant import Entrant
from arena.tournaments.league.settings.reading import read_config
from arena.tournaments.league.storage import store
from arena.tournaments.league.storage.store import Store
from arena.tournaments.submissions.playing import moved_program


def stored_game(folder: Path, id: str) -> tuple[Record, Rules]:
    """The game DIR:ID, whether or not it still counts."""
    config = read_config(folder)
    with Store(folder / store.FILE, write=False) as games:
        data = games.replay(int(id)) if id.isdecimal() and len(id) < 19 else None
        entrants = games.entrants()
    if data is None:
        raise InputError(
            msg(
                "There is no game {id} in {folder}. `arena league games` lists them.",
                id=id,
                folder=folder,
            )
        )
    record = unpack_record(data, f"{folder}:{id}")
    file = game_file(config.game) if record.game_file else None
    game = game_of(record, str(file) if file else None)
    return relocated(record, game, folder, entrants), game


def relocated(record: Record, game: Rules, folder: Path, entrants: Sequence[Entrant]) -> Record:
    """The record with its files' present paths, because the league may have been moved."""
    programs = {name: each.program for each in entrants for name in (each.label, each.name)}

    def found(bot: Participant) -> Participant:
        program = moved_program(bot.spec) or programs.get(bot.name, "")
        path = os.path.normpath(folder.resolve() / program)
        moved = program.startswith(("./", "../")) and os.path.exists(path)
        return replace(bot, spec=path) if moved else bot

    players = tuple(map(found, record.players))
    return replace(record, players=players, game_file=str(game_file(game) or ""))
