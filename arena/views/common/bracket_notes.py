"""A knockout in words, for the terminal, the site and the show."""

from arena.messages import translatable
from arena.tournaments.league.overviews.bracket import Bracket, Pairing
from arena.tournaments.systems.knockout import Decider
from arena.translation import tr

_LAST_STAGES = [translatable("Final"), translatable("Semi-finals"), translatable("Quarter-finals")]
_DECIDERS = {
    Decider.BYE: translatable("A bye"),
    Decider.GAMES: translatable("Won on games"),
    Decider.FORFEITS: translatable("Won on fewer forfeits"),
    Decider.MARGIN: translatable("Won on score margin, by {margin:,.10g}"),
    Decider.EXTRA_GAMES: translatable("Won in extra games"),
    Decider.SEEDING: translatable("Won on seeding"),
}


def stage_title(bracket: Bracket, stage: int) -> str:
    later = len(bracket) - 1 - stage
    if later < len(_LAST_STAGES):
        return tr(_LAST_STAGES[later])
    return tr("Round of {bots}", bots=2 ** (later + 1))


def tie_title(bracket: Bracket, stage: int, tie: Pairing) -> str:
    return tr("Third place") if tie.third_place else stage_title(bracket, stage)


def decision(tie: Pairing) -> str:
    """What decided a tie, or nothing while it is open."""
    level = len({side.points for side in tie.sides if side}) == 1
    if tie.decided_by is Decider.EXTRA_GAMES and level:
        return tr("Won on margin in extra games")
    return tr(_DECIDERS[tie.decided_by], margin=tie.margin) if tie.decided_by else ""
