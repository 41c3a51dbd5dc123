"""The rules with their pictures, and the starters."""

from starlette.responses import Response

from arena.referees.games.built_in.examples import statement_examples
from arena.referees.games.loading import rules_text
from arena.server.examples import sample_turn
from arena.server.routes.api import download
from arena.server.visit import Audience, Route, Visit
from arena.starters import starter_source
from arena.tournaments.contest.refusals import NotFound
from arena.translation import tr


def rules(visit: Visit) -> Response:
    config = visit.contest.config
    return visit.page(
        "rules.html",
        statement=rules_text(config.game),
        examples=statement_examples(config.game),
        sample=sample_turn(config),
        starters=visit.site.starters.get(),
    )


def chosen_starter(visit: Visit) -> tuple[str, bytes]:
    starters = visit.site.starters.get()
    if file := starters.get(visit.text("language")):
        return f"bot{file.suffix}", starter_source(file)
    raise NotFound(tr("There is no starter in this language."))


ROUTES = [
    Route("GET", "/rules", Audience.ANYONE, rules),
    Route("GET", "/starter", Audience.ANYONE, lambda visit: download(*chosen_starter(visit))),
]
