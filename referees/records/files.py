"""Replay files: writing, reading and validating them, and keeping the recent ones."""

import contextlib
import fnmatch
import os
import re
import time
import zlib
from pathlib import Path

import msgspec

from arena import textfiles
from arena.errors import InputError, RefereeError, os_reason
from arena.messages import AnyText, msg
from arena.referees.games.extended import Rules
from arena.referees.games.loading import BUILT_IN, game_names, load_game, named_game
from arena.referees.games.openspiel import PREFIX as OPENSPIEL
from arena.referees.games.refereed import RefereedGame, following
from arena.referees.records.record import FORMAT, MAX_TURNS, VERSION, Record
from arena.referees.records.settings import choose_settings
from arena.user_dirs import state_folder

MAX_BYTES = 128 << 20
KEEP_RECENT = 100
KEEP_DAYS = 30
_MARK = re.compile(rb'"format":\s*"%s"' % FORMAT.encode())


class _Header(msgspec.Struct):
    format: str = ""
    version: int = 0
    # Left unparsed, so that an absurd number of turns is refused before it fills the memory.
    seats: msgspec.Raw = msgspec.Raw(b"")
    micros: msgspec.Raw = msgspec.Raw(b"")


def encode(record: Record) -> bytes:
    try:
        return msgspec.json.encode(record)
    except UnicodeEncodeError:  # a file name that isn't UTF-8
        import json

        text = json.dumps(msgspec.to_builtins(record), ensure_ascii=False)
        return text.encode(errors="replace")


def decode(data: bytes, origin: str) -> Record:
    """`data` is UTF-8, and `origin` names the replay in errors."""
    try:
        header = msgspec.json.decode(data, type=_Header)
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        if FORMAT.encode() in data[:200]:
            cut = "truncated" in str(error) or not data.rstrip().endswith(b"}")
            if cut:
                raise InputError(msg("The replay {origin} is truncated.", origin=origin)) from error
            raise _damaged(origin, error) from error
        header = _Header()
    if not data:
        raise InputError(msg("{origin} is not an arena replay: it is empty.", origin=origin))
    if header.format != FORMAT:
        raise InputError(msg("{origin} is not an arena replay.", origin=origin))
    if header.version > VERSION:
        raise InputError(
            msg(
                "The replay {origin} is from a newer arena (format {version}; this one reads"
                " up to {known}): upgrade to open it.",
                origin=origin,
                version=header.version,
                known=VERSION,
            )
        )
    if max(bytes(column).count(b",") for column in (header.seats, header.micros)) >= MAX_TURNS:
        raise InputError(
            msg(
                "The replay {origin} is too large: it has over {limit:,} turns.",
                origin=origin,
                limit=MAX_TURNS,
            )
        )
    try:
        record = msgspec.json.decode(data, type=Record)
    except (msgspec.DecodeError, UnicodeError) as error:
        raise _damaged(origin, error) from error
    if flaw := _flaw(record):
        raise _damaged(origin, flaw)
    return record


def pack_record(record: Record) -> bytes:
    """A replay as databases keep it."""
    return zlib.compress(encode(record), level=1)


def unpack_record(packed: bytes, origin: str) -> Record:
    try:
        return decode(zlib.decompressobj().decompress(packed, MAX_BYTES), origin)
    except zlib.error as error:
        raise _damaged(origin, error) from error


def read_replay(path: Path) -> Record:
    # An editor or a PowerShell redirect may have saved it again in another encoding.
    text = textfiles.read_text(path, MAX_BYTES, msg("the replay {path}", path=path))
    return decode(text.encode(), str(path))


def game_of(record: Record, spec: Rules | str | None = None) -> Rules:
    """The record's game. A game file is loaded only as `spec`, which the user must have named."""
    if spec is not None:
        game = load_game(spec) if isinstance(spec, str) else spec
    elif record.transcript:
        game = recorded_game(record)
    elif record.game_file:
        raise InputError(
            msg(
                "The replay is of {game!r}, a game in a file, and arena runs such a file only"
                " if you name it: add --game FILE. It was played with {game_file!r}.",
                game=record.game,
                game_file=record.game_file,
            )
        )
    elif (
        record.game in BUILT_IN or record.game.startswith(OPENSPIEL) or record.game in game_names()
    ):
        game = named_game(record.game)
    else:
        raise InputError(
            msg("The replay is of the game {game!r}, which isn't installed.", game=record.game)
        )
    if game.name != record.game:
        raise InputError(
            msg(
                "The replay is of the game {game!r}, not {name!r}.",
                game=record.game,
                name=game.name,
            )
        )
    if bool(record.transcript) != issubclass(game, RefereedGame):
        raise InputError(msg("The replay is of another game named {game!r}.", game=record.game))
    try:
        choose_settings(game, len(record.players), **msgspec.structs.asdict(record.settings))
    except InputError as error:
        raise InputError(msg("The replay is damaged: {reason}", reason=error)) from error
    return game


def recorded_game(record: Record) -> Rules:
    """A refereed game as far as its replay knows it, with no referee to run."""
    assert record.transcript
    settings = record.settings
    return following(
        RefereedGame,
        record.transcript,
        name=record.game,
        version=record.game_version,
        seats=(len(record.players),),
        time=settings.time if settings.time != "off" else RefereedGame.time,
        default_options=settings.options,
    )


def check_writable(path: Path) -> None:
    """Before a game is played, refuse a path that can't be written or holds another file."""
    if path.is_dir():
        raise InputError(msg("Can't save the replay as {path}: that is a folder.", path=path))
    if not path.parent.is_dir():
        raise InputError(
            msg(
                "Can't save the replay as {path}: there is no folder {parent}.",
                path=path,
                parent=path.parent,
            )
        )
    if not os.access(path if path.exists() else path.parent, os.W_OK):
        raise InputError(msg("Can't save the replay as {path}: permission denied.", path=path))
    textfiles.refuse_other_kind(path, lambda file: bool(_MARK.search(file.read(200))))


def write_replay(record: Record, path: Path) -> None:
    try:
        textfiles.write_bytes(path, encode(record) + b"\n")
    except OSError as error:
        raise RefereeError(
            msg("Can't save the replay as {path}: {reason}.", path=path, reason=os_reason(error))
        ) from error


def _damaged(origin: str, flaw: object) -> InputError:
    return InputError(msg("The replay {origin} is damaged: {flaw}.", origin=origin, flaw=flaw))


def _flaw(record: Record) -> AnyText | None:
    seats = len(record.players)
    if not seats == len(record.scores) == len(record.ranks) == len(record.faults):
        return msg("its players, scores, ranks and faults differ in number")
    if not record.turns == len(record.seats) == len(record.micros):
        return msg("its seats, moves and times differ in number")
    if any(not 0 <= seat < seats for seat in record.seats):
        return msg("a turn belongs to no seat")
    if any(not 0 <= micros < 10**15 for micros in record.micros):
        return msg("a turn has an impossible time")
    if any(not 1 <= number <= record.turns for number in record.logs):
        return msg("a log belongs to no turn")
    moveless = {(record.seats[at], at + 1) for at, move in enumerate(record.moves) if not move}
    faults = {(seat, fault.turn) for seat, fault in enumerate(record.faults) if fault}
    if record.transcript:
        if not record.transcript.is_sound(seats):
            return msg("what its referee said is impossible")
        # A move that the referee refused is kept.
        moveless |= faults & {(seat, at + 1) for at, seat in enumerate(record.seats)}
    if moveless != faults:
        return msg("its faults don't match its moves")
    return None


def keep_recent(record: Record) -> Path:
    """Save among the recent replays, and drop those that are neither among the latest nor young."""
    folder = state_folder() / "replays"
    # Names sort by age, whatever the time zone.
    seconds, nanoseconds = divmod(time.time_ns(), 10**9)
    stamp = time.strftime("%Y%m%d-%H%M%S", time.gmtime(seconds))
    path = folder / f"{stamp}-{nanoseconds // 1000:06}.json"
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise RefereeError(
            msg(
                "Can't make {folder} for the replay: {reason}. Give --replay FILE.",
                folder=folder,
                reason=os_reason(error),
            )
        ) from error
    write_replay(record, path)
    too_old = time.strftime("%Y%m%d", time.gmtime(seconds - KEEP_DAYS * 24 * 3600))
    for old in _recent(folder)[:-KEEP_RECENT]:
        if old < too_old:
            with contextlib.suppress(OSError):  # It may be open elsewhere.
                (folder / old).unlink()
    return path


def save_played(record: Record, path: Path | None) -> Path:
    """Save a game from `play`, at `path` if there is one, and make it `last`."""
    if path is None:
        path = keep_recent(record)
    else:
        write_replay(record, path)
    with contextlib.suppress(OSError):
        state_folder().mkdir(parents=True, exist_ok=True)
        textfiles.write_bytes(state_folder() / "last", bytes(path.absolute()))
    return path


def last_replay() -> Path:
    try:
        return Path(os.fsdecode((state_folder() / "last").read_bytes()))
    except OSError as error:
        raise InputError(msg("There is no last replay yet: play a game first.")) from error


def _recent(folder: Path) -> list[str]:
    return sorted(fnmatch.filter(os.listdir(folder), "[0-9]*-[0-9]*-[0-9]*.json"))
