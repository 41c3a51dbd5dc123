"""A game whose rules are in a referee program, which `referees/external` runs.

Such a game can't be recomputed from its moves, so it keeps a `Transcript` of what the referee said,
and its replay holds that. A game that is given a transcript follows it, and runs nothing while the
moves are the same. At the first other move it starts the referee, if it has one, and brings that
to the same point. Otherwise it is cut short there.
"""

from collections.abc import Mapping, Sequence
from typing import ClassVar, Protocol

from msgspec import Struct

from arena.errors import InputError
from arena.messages import AnyText, msg, msg_plural
from arena.referees.games.base import (
    PLAIN_TEXT,
    Cell,
    Setup,
    UnreadableMove,
    is_score,
    rank_seats,
    text_board,
)
from arena.referees.games.extended import ExtendedGame, Rules

BLANK = " "
"""The move that is one empty line, since an empty move stands for a fault."""
_SHOWN_LINES = 80


class Ending(Struct, frozen=True, omit_defaults=True):
    ranks: tuple[int, ...]
    closings: tuple[str, ...] = ()
    """For each seat, what it was sent after its last move."""
    refused: dict[int, str] = {}
    """Why the referee put a seat out, by the index of the step that the seat answered last."""


class Step(Struct, frozen=True, omit_defaults=True, gc=False):
    """All that the referee said between one move and the next. Part of the replay format."""

    answer: str
    """The move that led here. It is empty for a fault, and in the first step."""
    seat: int | None
    """Who is asked, or None at the end."""
    position: str = ""
    lines: int = 1
    """How many lines the reply must have."""
    # These three are None where they stay as they were.
    board: str | None = None
    scores: tuple[int | float, ...] | None = None
    moves: str | None = None
    """The legal moves, each of `lines` lines."""
    remarks: str = ""
    """What the referee said for people to read."""
    limit_ms: int = 0
    """The time for the reply, if the referee sets it."""
    answer_ms: int = 0
    """How long the referee was told that `answer` took."""
    ending: Ending | None = None


class Transcript(Struct, frozen=True):
    seed: int
    """The one that the referee was given."""
    colours: tuple[str, ...]
    steps: list[Step]

    def is_sound(self, seats: int) -> bool:
        def is_sound(step: Step) -> bool:
            if step.scores is not None and not (
                len(step.scores) == seats and all(map(is_score, step.scores))
            ):
                return False
            if end := step.ending:
                whole = len(end.ranks) == seats and len(end.closings) in (0, seats)
                return whole and step.seat is None
            return step.seat in range(seats) and step.lines > 0 and 0 <= step.limit_ms < 2**31

        return bool(self.steps) and all(map(is_sound, self.steps))


class Referee(Protocol):
    """A running referee. It stops itself at the end, or as it fails with a RefereeError."""

    def begin(self) -> Step: ...

    def answer(self, move: str, milliseconds: int) -> Step:
        """An empty move says that the seat has failed, and it is asked no more."""

    def close(self) -> None: ...


class RefereeProgram(Protocol):
    sets_times: bool
    """Whether it gives each turn its time limit."""

    def build(self, *, sandbox: bool) -> object:
        """Raises InputError if it doesn't build."""

    def lists_moves(self, setup: Setup) -> bool: ...

    def start(self, setup: Setup) -> Referee: ...


class RefereedGame(ExtendedGame):
    """Its subclasses are made from a game.toml, or by `following`."""

    program: ClassVar[RefereeProgram | None] = None
    recorded: ClassVar[Transcript | None] = None
    colours: ClassVar[tuple[str, ...]] = ()
    """The characters of the board that belong to each seat."""
    file: ClassVar[str] = ""
    version: ClassVar[str] = ""
    source: ClassVar[bytes] = b""
    """Its game.toml with the referee packed in, from which any machine can load it."""

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.transcript = Transcript(setup.seed, self.colours, [])
        self.refused: dict[int, str] = {}
        """Why the referee put a seat out for its last move. It may say so only turns later."""
        self.answer_ms = 0
        """What the referee will be told that the next move took."""
        self.cut_short: AnyText = ""
        """Why the game could not go on from its transcript, if it could not."""
        self._steps = self.transcript.steps
        self._referee: Referee | None = None
        self._board: str | None = None
        self._moves = ""
        self._scores: Sequence[float] = (0,) * setup.seats
        if self.recorded and self.recorded.seed == setup.seed:
            self._ahead = self.recorded.steps
            self._take(self._ahead[0])
        else:
            self._referee = self._start_referee()
            self._take(self._referee.begin())

    @property
    def has_board(self) -> bool:
        return self._board is not None

    def position(self) -> str:
        return self.step.position

    def legal_moves(self) -> list[str]:
        if not self._moves:
            raise InputError(no_legal_moves(type(self)))
        lines, each = self._moves.removesuffix("\n").split("\n"), self.step.lines
        return ["\n".join(lines[at : at + each]) or BLANK for at in range(0, len(lines), each)]

    def reply_is_complete(self, lines: Sequence[str]) -> bool:
        return len(lines) >= self.step.lines

    def play(self, move: str) -> None:
        if move.count("\n") + 1 != self.step.lines:
            raise UnreadableMove(
                msg_plural("a move has {n} line now", "a move has {n} lines now", self.step.lines)
            )
        # A referee that passes a move on to the other bots would seem to give this command.
        if "###" in move and "\n###" in f"\n{move}":
            raise UnreadableMove(msg("only the referee may start a line with ###"))
        if self._referee:
            self._take(self._referee.answer(move, self.answer_ms))
        else:
            self._follow(move)

    def forfeit(self) -> None:
        if self._referee:
            self._take(self._referee.answer("", 0))
        else:
            self._follow("")

    def scores(self) -> Sequence[float]:
        return self._scores

    def ranks(self) -> Sequence[int]:
        return self.step.ending.ranks if self.step.ending else rank_seats(self._scores, ())

    def board(self) -> list[str]:
        """Where the referee draws none: what the last seat was sent, and what it answered."""
        if self._board is not None:
            return text_board(self._board)
        asked = self._steps[-2:][0]
        sent = asked.position.splitlines()
        sent[_SHOWN_LINES:] = ["…"] * (len(sent) > _SHOWN_LINES)
        rows = [f"{asked.seat} < {line}" for line in sent]
        rows += [f"{asked.seat} > {line}" for line in self.step.answer.splitlines()]
        return text_board("\n".join([*rows, self.step.remarks]))

    def closing_for(self, seat: int) -> str:
        ending = self.step.ending
        return ending.closings[seat] if ending and ending.closings else ""

    def close(self) -> None:
        if self._referee:
            self._referee.close()

    def _take(self, step: Step) -> None:
        self._steps.append(step)
        self.step, self.to_move = step, step.seat
        if step.board is not None:
            self._board = step.board
        if step.scores is not None:
            self._scores = step.scores
        if step.moves is not None:
            self._moves = step.moves
        if step.ending:
            self._note_refusals(step.ending.refused)

    def _note_refusals(self, reasons: Mapping[int, str]) -> None:
        for index, reason in reasons.items():
            if 0 <= index < len(self._steps) - 1 and (seat := self._steps[index].seat) is not None:
                self.refused[seat] = reason

    def _follow(self, move: str) -> None:
        index = len(self._steps)
        if index < len(self._ahead) and self._ahead[index].answer == move:
            self._take(self._ahead[index])
            if ending := self._ahead[-1].ending:
                self._note_refusals(ending.refused)
            return
        try:
            self._referee = self._caught_up()
        except InputError as error:
            self.cut_short = error.text
            ranks = rank_seats(self._scores, () if move else (self.to_move,))
            self._take(Step(move, None, ending=Ending(tuple(ranks))))
        else:
            self._take(self._referee.answer(move, self.answer_ms))

    def _start_referee(self) -> Referee:
        check_playable(type(self))
        assert self.program
        return self.program.start(self.setup)

    def _caught_up(self) -> Referee:
        referee = self._start_referee()
        for index, then in enumerate(self._steps):
            now = referee.answer(then.answer, then.answer_ms) if index else referee.begin()
            if (now.seat, now.position) != (then.seat, then.position):
                referee.close()
                raise InputError(not_repeated(type(self)))
        return referee


def following(game: Rules, transcript: Transcript, **attributes: object) -> Rules:
    """The game, made to follow a transcript, which may still be growing."""
    drawn = {"colours": transcript.colours, "legend": legend_of(transcript.colours)}
    base = game if issubclass(game, RefereedGame) else RefereedGame
    own = {"recorded": transcript, "__doc__": game.__doc__, **drawn, **attributes}
    return type(base.__name__, (base,), own)


def legend_of(colours: Sequence[str]) -> Mapping[str, Cell]:
    owned = {
        symbol: Cell(seat=seat, text=symbol) for seat, own in enumerate(colours) for symbol in own
    }
    return {".": Cell()} | owned if owned else PLAIN_TEXT


def referee_of(game: Rules) -> RefereeProgram | None:
    return game.program if issubclass(game, RefereedGame) else None


def check_playable(game: Rules) -> None:
    """Refuse a game that is known only from its replay."""
    if issubclass(game, RefereedGame) and not game.program:
        raise InputError(
            msg(
                "Playing on from a replay of {game} needs its referee: add --game and its"
                " game.toml.",
                game=game.name,
            )
        )


def no_legal_moves(game: Rules) -> AnyText:
    return msg(
        "The referee of {game} lists no legal moves, which `random`, random openings and play by"
        " hand need. A referee of your own can list them after a line ###Moves.",
        game=game.name,
    )


def not_repeated(game: Rules) -> AnyText:
    return msg(
        "The referee of {game} doesn't repeat the recorded game from its seed and moves, so that"
        " game can't go on. The referee has changed, or it doesn't draw its chance from the seed.",
        game=game.name,
    )
