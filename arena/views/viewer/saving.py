"""Saving the position on show, for `arena ask` and `arena play --from`."""

from itertools import count
from pathlib import Path

from arena.errors import cant_write
from arena.referees.games.loading import BUILT_IN
from arena.referees.match.positions import recorded_position
from arena.referees.records.timeline import Timeline
from arena.textfiles import write_bytes
from arena.translation import tr, worded


def save_position(timeline: Timeline, turn: int) -> str:
    """Write the position after a turn to a new file in the current folder, and say so."""
    if timeline.frames[turn].to_move is None:
        return tr("The game is over here: step back to a position with a move to make.")
    stem = f"{timeline.game.name.replace(':', '-')}-turn-{turn}"
    paths = (Path(f"{stem}-{copy}.txt" if copy > 1 else f"{stem}.txt") for copy in count(1))
    path = next(path for path in paths if not path.exists())
    position = recorded_position(timeline, turn, path.name)
    try:
        write_bytes(path, (timeline.greeting(position.seat) + position.text).encode())
    except OSError as error:
        return worded(cant_write(path, error))
    if timeline.game not in BUILT_IN.values():
        return tr("Saved as {file}, for arena ask.", file=path)
    return tr("Saved as {file}, for arena ask and arena play --from.", file=path)
