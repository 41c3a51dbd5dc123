"""A game as the replay page plays it: the first board, and what each turn changed.

The page needs no rules. Its data and script are written together, so the format may change.
"""

from collections.abc import Collection, Mapping, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from arena.referees.games.base import PLAIN_TEXT, Cell, Effect
from arena.referees.games.built_in.flood import Flood
from arena.referees.records.faults import Fault
from arena.referees.records.record import Record
from arena.referees.records.timeline import Timeline
from arena.tournaments.results.summary import winners
from arena.translation import tr
from arena.views.annotations import read_log
from arena.views.colours import seat_colour
from arena.views.notes import seat_name
from arena.views.status import verdict_text
from arena.views.text import printable

Board = Sequence[str]


class SeatExit(NamedTuple):
    """How a seat left the game, unless it simply played until the end."""

    turn: int
    text: str
    is_fault: bool


def seat_exits(record: Record, timeline: Timeline) -> list[SeatExit | None]:
    walled_in = timeline.last.walled_in if isinstance(timeline.last, Flood) else {}

    def exit(seat: int, fault: Fault | None) -> SeatExit | None:
        if fault:
            what = verdict_text(fault.status)
            return SeatExit(fault.turn, tr("turn {turn}: {what}", turn=fault.turn, what=what), True)
        turn = walled_in.get(seat)
        return SeatExit(turn, tr("walled in after turn {turn}", turn=turn), False) if turn else None

    return [exit(*each) for each in enumerate(record.faults)]


def replay_data(
    record: Record,
    timeline: Timeline,
    exits: Sequence[SeatExit | None],
    *,
    logs: bool,
    withheld: Collection[int],
) -> dict[str, Any]:
    """The page's data. Without `logs` it holds nothing that a bot wrote but its moves."""
    frames, game = timeline.frames, timeline.game
    viewers = [None, *range(len(frames[0].views))]
    boards = _same_size([frame.seen_by(seat) for seat in viewers for frame in frames])
    rows, columns = len(boards[0]), len(boards[0][0])
    symbols: dict[str, int] = {}
    spectators, *views = (
        _view(boards[first : first + len(frames)], symbols)
        for first in range(0, len(boards), len(frames))
    )
    scores = list(zip(*[frame.scores for frame in frames], strict=True))
    first = winners(record.ranks) if frames[-1].to_move is None else []
    won = first if len(first) < len(record.players) else []
    return {
        "rows": rows,
        "columns": columns,
        "legend": [_look(symbol, game.legend) for symbol in symbols],
        **spectators,
        "views": views,
        "asText": game.legend is PLAIN_TEXT,
        "midRound": [number for number, frame in enumerate(frames) if frame.mid_round],
        "players": [
            {
                "name": printable(player.name),
                "colour": seat_colour(seat),
                "seat": tr("seat {seat}", seat=seat_name(game, seat)),
                "exit": (exit := exits[seat]) and exit._asdict(),
                "won": seat in won,
                "withheld": seat in withheld,
            }
            for seat, player in enumerate(record.players)
        ],
        "seats": record.seats,
        "moves": _moves(record.moves),
        "micros": record.micros,
        "opening": record.settings.opening,
        # Differences are shorter than totals, which counts in a site of a thousand games.
        "gains": [[now - was for was, now in pairwise((0, *column))] for column in scores],
        "captures": [n for n, frame in enumerate(frames) if frame.effect is Effect.CAPTURE],
        "ignored": [n for n, frame in enumerate(frames) if frame.effect is Effect.IGNORED],
        "faults": {fault.turn: verdict_text(fault.status) for fault in record.faults if fault},
        "notes": _notes(record.logs, rows, columns) if logs else {},
    }


def _same_size(boards: list[Board]) -> list[Board]:
    """Pad the boards of a game whose board grows or shrinks, or differs between views."""
    sizes = {(len(board), len(board[0])) for board in boards}
    if len(sizes) == 1:
        return boards
    rows, columns = map(max, zip(*sizes, strict=True))
    return [
        [row.ljust(columns) for row in (*board, *[""] * (rows - len(board)))] for board in boards
    ]


def _view(boards: list[Board], symbols: dict[str, int]) -> dict[str, object]:
    """The game as a spectator or one seat sees it. Adds to `symbols`."""
    start = [symbols.setdefault(symbol, len(symbols)) for symbol in "".join(boards[0])]
    return {"start": start, "changes": _changes(boards, symbols)}


def _changes(boards: list[Board], symbols: dict[str, int]) -> list[list[int]]:
    """For each turn, `symbol * cells + cell` for every cell it changed. Adds to `symbols`."""
    columns = len(boards[0][0])
    cells = len(boards[0]) * columns
    firsts = range(0, cells, columns)
    return [
        [
            symbols.setdefault(now, len(symbols)) * cells + cell
            for first, old, new in zip(firsts, before, after, strict=True)
            if old != new
            for cell, was, now in zip(range(first, first + columns), old, new, strict=True)
            if was != now
        ]
        for before, after in pairwise(boards)
    ]


def _look(symbol: str, legend: Mapping[str, Cell]) -> tuple[int | None, bool, str]:
    cell = legend.get(symbol) or Cell(text=symbol)
    return cell.seat, cell.cursor, printable(cell.text).strip()


def _moves(moves: Sequence[str]) -> Sequence[str]:
    """One string if each move is a letter: the script indexes both forms alike."""
    spelt = {move: printable(move) or " " for move in set(moves)}
    texts = [spelt[move] for move in moves]
    letters = all(len(text) == 1 and text.isascii() for text in spelt.values())
    return "".join(texts) if letters else texts


def _notes(logs: Mapping[int, str], rows: int, columns: int) -> dict[int, object]:
    """By turn: the log's text, its marks and its plots."""
    notes: dict[int, object] = {}
    for number, log in logs.items():
        text, marks, plots = read_log(log, rows, columns)
        notes[number] = (
            printable(text),
            [mark._replace(label=printable(mark.label)) for mark in marks],
            [(printable(name), value) for name, value in plots.items()],
        )
    return notes
