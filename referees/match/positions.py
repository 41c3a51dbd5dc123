"""A position, typed into a file or taken from a replay, and asking a bot for its move there."""

import re
from contextlib import closing
from pathlib import Path
from typing import Any, NamedTuple

from msgspec.structs import replace

from arena.errors import InputError
from arena.messages import msg
from arena.referees.games.base import IllegalMove, UnreadableMove
from arena.referees.games.extended import Rules
from arena.referees.games.loading import BUILT_IN
from arena.referees.games.mistakes import game_code
from arena.referees.games.refereed import RefereedGame, not_repeated, referee_of
from arena.referees.match.loop import refused
from arena.referees.players.bot import Bot
from arena.referees.process.backend import Backend
from arena.referees.programs.building.results import Built
from arena.referees.programs.finding.file_kinds import is_junk, list_folder
from arena.referees.records.faults import Fault, Forfeit, Status
from arena.referees.records.settings import Settings, choose_settings
from arena.referees.records.start import Start, read_position
from arena.referees.records.timeline import Timeline
from arena.textfiles import read_text

MAX_BYTES = 1 << 20
_ALLOWED = re.compile(r"(?im)^[^\S\n]*allowed[^\S\n]*:(.*)$")
_LISTED = re.compile(r"(?:\([^()]*\)|\[[^][]*\]|[^,])+")
"""A move in a list. A comma in brackets, as in o(1,2), is part of it."""


class Position(NamedTuple):
    name: str
    text: str
    """What the seat to move is sent."""
    seat: int
    start: Start | None
    """None for the text of a custom game's position, from which its rules can't go on."""
    settings: dict[str, Any]
    """The settings that are part of the position, such as the board's size."""
    allowed: tuple[str, ...] = ()
    """The moves that its file says are right, if it says."""

    def choose_settings(self, game: Rules, seats: int, **given: Any) -> Settings:
        """As `choose_settings`, for a game from this position."""
        if self.start and self.start.seats != seats:
            message = msg(
                "{name} has {players} players: give a bot for each, in seat order.",
                name=self.name,
                players=self.start.seats,
            )
            raise InputError(message)
        if "options" in self.settings and given.get("typed_options"):
            raise InputError(msg("The position decides --{option}: leave it out.", option="option"))
        if chosen := [key for key in self.settings if given.get(key)]:
            message = msg("The position decides --{option}: leave it out.", option=chosen[0])
            raise InputError(message)
        settings = choose_settings(game, seats, **given | self.settings, start=self.start)
        if self.start and referee_of(game):
            state = settings.first_state(game, seats)
            if (state.to_move, state.position()) != (self.seat, self.text):
                raise InputError(not_repeated(game))
        return settings


def typed_position(game: Rules, path: Path) -> Position:
    text = re.sub("\r+\n?", "\n", read_text(path, MAX_BYTES))
    listed = ",".join(_ALLOWED.findall(text))
    # The line is emptied and not removed, so that errors give the right line numbers.
    text = _ALLOWED.sub("", text)
    allowed = _allowed_moves(game, listed, path)
    if game not in BUILT_IN.values():
        return Position(str(path), text.strip("\n") + "\n", 0, None, {}, allowed)
    state = read_position(game, text, str(path))
    start = Start(seats=state.setup.seats, position=state.position())
    settings = {"size": state.setup.size}
    return Position(str(path), start.position, state.to_move or 0, start, settings, allowed)


def recorded_position(timeline: Timeline, turn: int, name: str) -> Position:
    """The position after a turn."""
    if timeline.frames[turn].to_move is None:
        raise InputError(msg("The game is over after turn {turn}. Give an earlier one.", turn=turn))
    start, settings = start_after(timeline, turn), timeline.settings
    fixed = {"size": settings.size, "options": settings.options}
    with game_code(timeline.game.name):
        state = replace(settings, start=start).first_state(timeline.game, start.seats)
        return Position(name, state.position(), state.to_move or 0, start, fixed)


def start_after(timeline: Timeline, turn: int) -> Start:
    """A built-in game's position is all that a bot needs, but a custom game's may not be."""
    seats, settings = len(timeline.frames[0].scores), timeline.settings
    moves = [frame.turn.move for frame in timeline.frames[: turn + 1] if frame.turn]
    before = settings.start or Start(seats=seats)
    return replace(
        before,
        moves=(*before.moves, *moves),
        seed=settings.seed if before.seed is None else before.seed,
        reminded=() if timeline.game in BUILT_IN.values() else tuple(range(seats)),
    )


def _allowed_moves(game: Rules, listed: str, path: Path) -> tuple[str, ...]:
    if not game.letters:
        return tuple(" ".join(move.split()) for move in _LISTED.findall(listed) if move.strip())
    moves = [
        word if word in game.letters else word.swapcase() for word in re.findall(r"[^\s,;]", listed)
    ]
    if unknown := [move for move in moves if move not in game.letters]:
        message = msg(
            "{file} allows {move!r}, which is not a move. The moves are {letters}.",
            file=path,
            move=unknown[0].swapcase(),
            letters=", ".join(game.letters),
        )
        raise InputError(message)
    return tuple(moves)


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
            fault = bot.with_error_line(forfeit.fault, position.text, tuple)
            return Answer(position, None, forfeit.seconds, forfeit.log, fault)
    if position.start:
        with game_code(game.name):
            try:
                state = settings.first_state(game, position.start.seats)
                state.play(move)
                if isinstance(state, RefereedGame) and position.seat in state.refused:
                    raise IllegalMove(state.refused[position.seat])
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
