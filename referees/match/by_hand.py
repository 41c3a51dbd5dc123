"""What playing by hand needs of a match, in the terminal and in the browser."""

from arena.messages import AnyText, msg, text_of
from arena.referees.games.base import IllegalMove, UnreadableMove
from arena.referees.games.mistakes import game_code
from arena.referees.games.moves import after_moves
from arena.referees.match.loop import Match


def refusal(match: Match, move: str) -> AnyText:
    """Why the rules refuse this move of the seat to move, or "". The match is left as it is."""
    letters = match.game.letters
    if not move or (letters and move not in tuple(letters)):
        return msg("{move} is not a move", move=move)
    if match.refereed:
        listed = move in map(tidy_move, match.refereed.legal_moves())
        return "" if listed else msg("{move} is not allowed", move=move)
    with game_code(match.game.name):
        # The copy is made from the moves, since a game need not be one that Python can copy.
        start = match.settings.first_state(match.game, len(match.players))
        try:
            after_moves(start, match.record().moves).play(move)
        except IllegalMove as refused:
            return text_of(refused) or msg("{move} is not allowed", move=move)
        except UnreadableMove as refused:
            return text_of(refused) or msg("{move} is not a move", move=move)
    return ""


def tidy_move(typed: str) -> str:
    """What a person typed, as it would be read from a bot: no blank lines, and single spaces."""
    return "\n".join(filter(None, (" ".join(line.split()) for line in typed.splitlines())))
