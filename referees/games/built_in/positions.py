"""Positions of the built-in games, as people type them. An impossible one is an InputError."""

from collections.abc import Callable

from arena.messages import msg
from arena.referees.games.built_in import flood, xonix
from arena.referees.games.built_in.flood import Flood
from arena.referees.games.built_in.xonix import Xonix
from arena.referees.games.extended import ExtendedGame, Rules
from arena.referees.puzzles.input_lines import Lines, named, quoted

Rows = dict[int, str]
"""A board's rows, by the number of their line."""

# On a Russian keyboard these look like the Latin letters, and like the digit 3.
_LOOK_ALIKES = str.maketrans("АВСасЗз·", "ABCac33.")


def _read_xonix(lines: Lines) -> ExtendedGame:
    rows = _read_board(lines, xonix.SIDE, xonix.SIDE, ".1234")
    for cursor in "34":
        if not _stands_on_board(lines, rows, cursor):
            cause = msg("the board has no cursor {cursor}.", cursor=cursor)
            raise lines.error(cause, min(rows))
    board = list(rows.values())
    if "." not in "".join(board):
        raise lines.error(msg("no cell is free, so the game is over."), min(rows))
    if place := xonix.uncaptured(board):
        cause = msg(
            "the free cell in column {column} is enclosed, so it would have been taken.",
            column=place[1] + 1,
        )
        raise lines.error(cause, list(rows)[place[0]])
    return Xonix.at(board)


def _read_flood(lines: Lines) -> ExtendedGame:
    height, width = lines.numbers(msg("rows"), msg("columns"))
    if height not in Flood.sides or width not in Flood.sides:
        least, most = Flood.sides[0], Flood.sides[-1]
        raise lines.error(msg("each side must be from {least} to {most}.", least=least, most=most))
    typed = lines.take(msg("the letter of the player to move"))
    mover, movers_line = typed.translate(_LOOK_ALIKES).upper(), lines.number
    if mover not in tuple(flood.PLAYERS):
        cause = msg("expected the letter of the player to move, not {text}.", text=quoted(typed))
        raise lines.error(cause)
    rows = _read_board(lines, height, width, "." + flood.PLAYERS + flood.PLAYERS.lower())
    if mover not in [letter for letter in flood.PLAYERS if _stands_on_board(lines, rows, letter)]:
        cause = msg("{letter} is to move, but doesn't stand on the board.", letter=mover)
        raise lines.error(cause, movers_line)
    present = set("".join(rows.values()).upper()) - {"."}
    seats = max(min(Flood.seats), flood.PLAYERS.index(max(present)) + 1)
    if missing := sorted(set(flood.PLAYERS[:seats]) - present):
        cause = msg("{letter} has no cell. Every player starts on one.", letter=missing[0])
        raise lines.error(cause, min(rows))
    game = Flood.at(list(rows.values()), seats, flood.PLAYERS.index(mover))
    if not game.legal_moves():
        cause = msg("{letter} has no free neighbour, so it would be out.", letter=mover)
        raise lines.error(cause, movers_line)
    return game


READERS: dict[Rules, Callable[[Lines], ExtendedGame]] = {Xonix: _read_xonix, Flood: _read_flood}


def _read_board(lines: Lines, height: int, width: int, characters: str) -> Rows:
    """The rest of the input."""
    rows: Rows = {}
    for number in range(1, height + 1):
        typed = "".join(lines.take(msg("row {row} of {rows}", row=number, rows=height)).split())
        rows[lines.number] = row = typed.translate(_LOOK_ALIKES)
        if unknown := row.lstrip(characters):
            column = len(row) - len(unknown)
            cause = msg(
                "unknown character {character} in column {column}: a cell is one of {known}",
                character=named(typed[column]),
                column=column + 1,
                known=" ".join(characters),
            )
            raise lines.error(cause)
        if len(row) != width:
            cause = msg(
                "this row's length is {n:,}, and the width is {width}.", n=len(row), width=width
            )
            raise lines.error(cause)
    if next(lines, None):
        raise lines.error(msg("one row too many: the height is {height}.", height=height))
    return rows


def _stands_on_board(lines: Lines, rows: Rows, character: str) -> bool:
    """Whether a character is on the board. It is an error for it to be there twice."""
    places = [number for number, row in rows.items() for _ in range(row.count(character))]
    if len(places) > 1:
        cause = msg("a second {character}: a player stands on one cell.", character=character)
        raise lines.error(cause, places[1])
    return bool(places)
