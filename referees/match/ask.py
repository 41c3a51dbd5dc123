"""Asking a bot for one move, and a folder of positions whose right moves are known."""

from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from arena.errors import InputError
from arena.messages import msg
from arena.referees.games.base import IllegalMove, UnreadableMove
from arena.referees.games.extended import Rules
from arena.referees.games.loading import game_code
from arena.referees.match.loop import refused
from arena.referees.match.positions import Position, typed_position
from arena.referees.players.bot import Bot
from arena.referees.process.backend import Backend
from arena.referees.programs.building.results import Built
from arena.referees.programs.finding.file_kinds import is_junk, list_folder
from arena.referees.records.faults import Fault, Forfeit, Status
from arena.referees.records.settings import Settings


class Answer(NamedTuple):
    position: Position
    move: str | None
    """None if the bot gave none."""
    seconds: float
    log: str
    fault: Fault | None = None

    @property
    def status(self) -> Status:
        return self.fault.status if self.fault else Status.OK

    @property
    def passed(self) -> bool:
        allowed = self.position.allowed
        # An allowed move of several lines is written on one.
        return not self.fault and (not allowed or " ".join((self.move or "").split()) in allowed)


def ask(
    game: Rules, settings: Settings, position: Position, built: Built, backend: Backend
) -> Answer:
    """Start the bot, send it the position, and check its move by the rules where they can."""
    if built.reads_legal_moves and not position.start:
        raise InputError(msg("random needs the game's legal moves. Give REPLAY@TURN."))
    with closing(Bot(built, game, settings, position.seat, backend)) as bot:
        if position.start:
            with game_code(game.name):
                seats = position.start.seats
                greeting = settings.new_game(game, seats).greeting_for(position.seat)
                bot.follow(settings.first_state(game, seats), greeting)
        try:
            move, seconds, log = bot.ask(position.text)
        except Forfeit as forfeit:
            return Answer(position, None, forfeit.seconds, forfeit.log, forfeit.fault)
    if position.start:
        with game_code(game.name):
            try:
                settings.first_state(game, position.start.seats).play(move)
            except (IllegalMove, UnreadableMove) as refusal:
                return Answer(position, move, seconds, log, refused(move, refusal, log))
    return Answer(position, move, seconds, log)


def read_positions(game: Rules, folder: Path) -> list[Position]:
    """The `.txt` files in a folder and below it. Each must say which moves are allowed."""
    positions = [typed_position(game, path) for path in _position_files(folder)]
    if not positions:
        raise InputError(msg("{folder} has no positions. Each is a .txt file.", folder=folder))
    for position in positions:
        if not position.allowed:
            message = msg(
                "{file} doesn't say which moves are right. Add a line such as: allowed: {example}",
                file=position.name,
                example=" ".join(game.letters[:2]) or "MOVE, MOVE",
            )
            raise InputError(message)
    return positions


def _position_files(folder: Path) -> list[Path]:
    paths = [path for path in list_folder(folder) if not is_junk(path.name)]
    files = [path for path in paths if path.suffix.lower() == ".txt" and path.is_file()]
    subfolders = [path for path in paths if path.is_dir() and not path.is_symlink()]
    return files + [file for subfolder in subfolders for file in _position_files(subfolder)]
