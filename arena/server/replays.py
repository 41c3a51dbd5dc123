"""The static site's replay page, for a record that the contest has stripped for its viewer."""

from msgspec.structs import replace
from starlette.responses import HTMLResponse, Response

from arena.referees.records.timeline import Timeline
from arena.server.rendering import bot_address
from arena.server.visit import Visit
from arena.tournaments.contest.games.results import Shown
from arena.web.replay_page import Place, replay_page


def replay_response(visit: Visit, shown: Shown, title: str) -> Response:
    record = shown.record
    bots = [bot_address(bot.name) for bot in record.players]
    place = Place(visit.site.name, title, bots, visit.languages)
    players = tuple(
        replace(bot, name=f"{bot.name} v{version}") if version else bot
        for bot, version in zip(record.players, shown.versions, strict=True)
    )
    record = replace(record, players=players)
    timeline = Timeline.of(visit.contest.config.game, record)
    withheld = set(range(len(players))) - shown.own
    page = replay_page(record, timeline, None, logs=True, place=place, withheld=withheld)
    return HTMLResponse(page)
