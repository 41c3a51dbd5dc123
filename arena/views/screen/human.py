"""A person as a player. The match asks on its own thread, and the live board passes keys in."""

from collections.abc import Sequence
from queue import SimpleQueue

from arena.errors import RefereeError
from arena.referees.games.extended import ExtendedGame
from arena.referees.games.refereed import RefereedGame
from arena.referees.match.by_hand import refusal, tidy_move
from arena.referees.match.loop import Match
from arena.referees.players.replies import is_whole_reply
from arena.referees.records.record import Participant
from arena.translation import tr, worded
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
        self.greeting = ""
        self.lines: list[str] = []
        """Those entered so far, of a move that has several."""
        self.typed = ""
        self.complaint = ""
        self.quit = False
        """The person has entered `q`, in a game whose moves are whole lines."""
        self._moves: SimpleQueue[str | None] = SimpleQueue()

    def ask(self, position: str) -> tuple[str, float, str]:
        self.position, self.waiting = position, True
        move = self._moves.get()
        if move is None:
            raise RefereeError(tr("The game was stopped."))
        return move, 0.0, ""

    def follow(self, state: ExtendedGame, greeting: str) -> None:
        self.greeting = greeting
        if isinstance(state, RefereedGame):
            state.legal_moves()  # Without them, say so before the board is drawn.

    def tell(self, closing: str) -> str:
        return ""

    def describe(self) -> Participant:
        return Participant(name=self.name, spec=HUMAN)

    def close(self) -> None:
        pass

    def interrupt(self) -> None:
        self._moves.put(None)

    def press(self, key: str, match: Match) -> None:
        """Take a key. Call it only while `waiting`, when the match is paused."""
        letters = match.game.letters
        move = _letter(key, letters) if letters else self._edit(key, match.state)
        if not move:
            return
        self.complaint = worded(refusal(match, move))
        self.quit = bool(self.complaint) and latin(move.rpartition("\n")[2]) == QUIT
        if not self.complaint:
            self.waiting = False
            self._moves.put(move)

    def _edit(self, key: str, state: ExtendedGame) -> str:
        """The move, once it is entered. An empty line ends a move of several lines early."""
        if key == "enter":
            line, self.typed, self.complaint = tidy_move(self.typed), "", ""
            self.lines += [line] if line else []
            if line and latin(line) != QUIT and not is_whole_reply(state, self.lines):
                return ""
            move, self.lines = "\n".join(self.lines), []
            return move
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
