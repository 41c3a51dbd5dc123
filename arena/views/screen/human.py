"""A person as a player. The match asks on its own thread, and the live board passes keys in."""

from collections.abc import Sequence
from queue import SimpleQueue

from arena.errors import RefereeError
from arena.referees.games.base import Game, IllegalMove, UnreadableMove
from arena.referees.games.loading import game_code
from arena.referees.match.loop import Match
from arena.referees.records.record import Participant
from arena.views.screen.keys import latin

HUMAN = "human"
QUIT = "q"
ARROWS = {"left": "L", "right": "R", "up": "U", "down": "D"}
MAX_LINE = 200


class Human:
    """Has no clock, and can't forfeit: a move that the rules refuse is asked for again."""

    def __init__(self, name: str = HUMAN) -> None:
        self.name = name
        self.waiting = False
        self.position = ""
        """The latest position that the seat was sent."""
        self.typed = ""
        self.complaint = ""
        self.quit = False
        """The person has entered `q`, in a game whose moves are whole lines."""
        self._moves: SimpleQueue[str | None] = SimpleQueue()

    def ask(self, position: str) -> tuple[str, float, str]:
        self.position, self.waiting = position, True
        move = self._moves.get()
        if move is None:
            raise RefereeError("The game was stopped.")
        return move, 0.0, ""

    def describe(self) -> Participant:
        return Participant(name=self.name, spec=HUMAN)

    def close(self) -> None:
        pass

    def interrupt(self) -> None:
        self._moves.put(None)

    def press(self, key: str, match: Match) -> None:
        """Take a key. Call it only while `waiting`, when the match is paused."""
        letters = match.game.letters
        move = _letter(key, letters) if letters else self._edit(key)
        if not move:
            return
        self.complaint = _refusal(match, move)
        self.quit = bool(self.complaint) and latin(move) == QUIT
        if not self.complaint:
            self.waiting = False
            self._moves.put(move)

    def _edit(self, key: str) -> str:
        """The line, once it is entered."""
        if key == "enter":
            line, self.typed = self.typed.strip(), ""
            return line
        if key == "backspace":
            self.typed = self.typed[:-1]
        elif len(key) == 1 and key.isprintable():
            self.typed = (self.typed + key)[:MAX_LINE]
        return ""


def besides_the_board(position: str, board: Sequence[str]) -> list[str]:
    """A position without the lines that have the board's shape: a die, say, or a hand of cards."""
    lines, shape = position.splitlines(), list(map(len, board))
    lengths = list(map(len, lines))
    for top in range(len(lines) - len(shape), -1, -1):
        if lengths[top : top + len(shape)] == shape:
            return lines[:top] + lines[top + len(shape) :]
    return lines


def _letter(key: str, letters: str) -> str:
    meant = (ARROWS.get(key), key, key.swapcase(), latin(key), latin(key).swapcase())
    return next((letter for letter in meant if letter and letter in tuple(letters)), "")


def _refusal(match: Match, move: str) -> str:
    """Why the rules refuse a move, if they do."""
    with game_code(match.game.name):
        try:
            _copy(match).play(move)
        except IllegalMove as refusal:
            return str(refusal) or f"{move} is not allowed"
        except UnreadableMove as refusal:
            return str(refusal) or f"{move} is not a move"
    return ""


def _copy(match: Match) -> Game:
    """Made from the moves, since a game's state need not be one that Python can copy."""
    record = match.record()
    history = map(record.turn, range(1, record.turns + 1))
    return Match(match.game, match.settings, match.players, history).state
