"""The show: a knockout presented one tie at a time, on one page that holds all its games."""

from collections.abc import Sequence

from arena.referees.games.extended import Rules
from arena.referees.records.record import Record
from arena.referees.records.timeline import Timeline
from arena.tournaments.league.league import CountedGame, League
from arena.tournaments.league.snapshot import Bracket, Pairing, read_bracket
from arena.tournaments.results.summary import POINTS, outcomes
from arena.translation import tr
from arena.views.notes import decision, outcome, stage_title, tie_title
from arena.views.text import one_line, short_names
from arena.web.render import LanguageLink, render
from arena.web.replay_data import replay_data, seat_exits

NAME_ROOM = 22
"""The letters of a name that fit in the bracket."""


def show_page(
    league: League, title: str, *, root: str | None = "", languages: Sequence[LanguageLink] = ()
) -> str | None:
    """None unless the league is a knockout with a bracket. It holds no bot's log.

    `root` leads to the folder that has assets/ in it. With None, the page carries its own.
    """
    bracket = read_bracket(league)
    if not bracket:
        return None
    names = [one_line(name) for name in league.names]
    data = {
        "short": dict(zip(names, short_names(names, NAME_ROOM), strict=True)),
        "stages": [
            {
                "title": stage_title(bracket, stage),
                "ties": [_tie(league, bracket, stage, tie) for tie in ties],
            }
            for stage, ties in enumerate(bracket)
        ],
    }
    return render(
        "show.html", root=root, league=title, game=league.game.name, data=data, languages=languages
    )


def _tie(league: League, bracket: Bracket, stage: int, tie: Pairing) -> dict[str, object]:
    names = [side.name if side else None for side in tie.sides]
    games = tie.games if tie.winner else ()
    titles = _game_titles(games, league.rounds)
    return {
        "title": tie_title(bracket, stage, tie),
        "third": tie.third_place,
        "sides": [side and {**vars(side), "name": one_line(side.name)} for side in tie.sides],
        "winner": names.index(tie.winner) if tie.winner else None,
        "decision": decision(tie),
        "games": [
            {
                "title": title,
                "seats": [game.names.index(name) for name in names],
                **_game(league.game, league.record(game)),
            }
            for game, title in zip(games, titles, strict=True)
        ],
    }


def _game_titles(games: tuple[CountedGame, ...], rounds: int) -> list[str]:
    """Extra games are counted apart, since a total with them would tell that the tie is level."""
    regular = sum(game.round <= rounds for game in games)
    return [
        tr("Game {number} of {games}", number=number, games=regular)
        if number <= regular
        else tr("Extra game {number}", number=number - regular)
        for number in range(1, len(games) + 1)
    ]


def _game(rules: Rules, record: Record) -> dict[str, object]:
    timeline = Timeline.of(rules, record)
    exits = seat_exits(record, timeline)
    seats = zip(record.players, exits, strict=True)
    return {
        "replay": replay_data(record, timeline, exits, logs=False, withheld=()),
        "outcome": one_line(outcome(record, timeline)),
        "forfeits": [one_line(f"{bot.name}, {at.text}") for bot, at in seats if at and at.is_fault],
        "points": [POINTS[result] for result in outcomes(record.ranks)],
    }
