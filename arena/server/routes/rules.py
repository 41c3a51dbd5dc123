"""The rules with their pictures, and the starters."""

import time
from functools import lru_cache
from pathlib import Path

from starlette.responses import Response

from arena.referees.games.base import Game
from arena.referees.games.examples import statement_examples
from arena.referees.games.loading import rules_text
from arena.referees.programs.starters import starter_files, starter_source
from arena.referees.programs.toolchain_survey import is_installed
from arena.server.examples import sample_turn
from arena.server.routes.api import download
from arena.server.visit import Audience, Route, Visit
from arena.tournaments.contest.refusals import NotFound
from arena.translation import tr


def rules(visit: Visit) -> Response:
    config = visit.contest.config
    return visit.page(
        "rules.html",
        statement=rules_text(config.game),
        examples=statement_examples(config.game),
        sample=sample_turn(config),
        starters=starters(visit),
    )


def starters(visit: Visit) -> dict[str, Path]:
    """By the language's name. One that this machine can't build would only be rejected."""
    return _buildable_starters(visit.contest.config.game, minute=int(time.monotonic() / 60))


@lru_cache(maxsize=1)
def _buildable_starters(game: type[Game], minute: int) -> dict[str, Path]:
    """Searching PATH for every compiler is too slow to do for each page."""
    files = starter_files(game)
    return {language.name: file for language, file in files.items() if is_installed(language)}


def chosen_starter(visit: Visit) -> tuple[str, bytes]:
    if file := starters(visit).get(visit.text("language")):
        return f"bot{file.suffix}", starter_source(file)
    raise NotFound(tr("There is no starter in this language."))


ROUTES = [
    Route("GET", "/rules", Audience.ANYONE, rules),
    Route("GET", "/starter", Audience.ANYONE, lambda visit: download(*chosen_starter(visit))),
]
