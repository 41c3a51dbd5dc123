"""Playing for a mistake, in a race that sound play would lose.

Whoever is a step ahead can mirror the other along the border, and keep the lead. But a bot that
looks only one move ahead can be led astray, and because its replies can be foreseen, a beam
search sees far enough to find out how.
"""

from time import process_time

from race import Position, after, lead, moves

WIDTH = 12
"""How many lines the beam keeps from one round to the next."""
MAX_ROUNDS = 14


def obvious_replies(position: Position) -> tuple[list[Position], int]:
    """Where the steps that look best at a glance lead, and the other side's lead there."""
    options = [after(position, move) for move in moves(position) if move != position[0]]
    leads = {option: lead(option) for option in options or [after(position, position[0])]}
    least = min(leads.values())
    return [option for option in leads if leads[option] == least], least


def gambit(position: Position, deadline: float) -> int:
    """The first move of a line that takes the lead against obvious replies, or 0."""
    beam = [(position, 0)]
    best_lead = best_move = 0
    for _ in range(MAX_ROUNDS):
        # One line for each pair of cursors, or the beam would fill with near copies.
        lines: dict[tuple[int, int], tuple[int, Position, int]] = {}
        for start, first_move in beam:
            if process_time() > deadline:
                return best_move
            for move in moves(start):
                (end, *_), value = obvious_replies(after(start, move))
                if end[:2] not in lines or value > lines[end[:2]][0]:
                    lines[end[:2]] = value, end, first_move or move
        ranked = sorted(lines.values(), key=lambda line: -line[0])[:WIDTH]
        beam = [(end, first_move) for _, end, first_move in ranked]
        if ranked[0][0] > best_lead:
            best_lead, _, best_move = ranked[0]
    return best_move
