"""A replay keeps only the moves, so a game that can't repeat itself from them is at fault."""

from msgspec.structs import replace

from arena.errors import InputError, RefereeError
from arena.messages import joined, msg
from arena.referees.games.extended import Rules
from arena.referees.games.loading import game_file
from arena.referees.games.mistakes import game_code
from arena.referees.match.loop import Match
from arena.referees.records.timeline import Timeline

REMEDY = msg(
    "A game must draw all chance from random.Random(setup.seed), and keep no state elsewhere."
)


def timeline_of(match: Match) -> Timeline:
    """The match so far, rebuilt from its moves as a replay would be."""
    record = match.record()
    if match.refereed:  # The transcript itself, so that the timeline can grow with the match.
        record = replace(record, transcript=match.refereed.transcript)
    try:
        timeline = Timeline.of(match.game, record)
    except InputError:
        raise unrepeatable(match.game) from None
    with game_code(match.game.name):
        if timeline.frames[-1].board != tuple(match.state.board()):
            raise unrepeatable(match.game)
    return timeline


def unrepeatable(game: Rules) -> RefereeError:
    name = game_file(game) or game.name
    failure = msg("The game {game} plays out differently from the same moves.", game=name)
    return RefereeError(joined(failure, REMEDY))
