"""The names that users' programs rely on. More may be added, but none of these may go.

test_api.py has the classes' own names.
"""

import inspect
from operator import attrgetter

import click
import pytest

import arena
from arena import cli
from arena.server.routes import api

SETTINGS = (
    "--seed --time --startup --memory --size --opening --option --debug --forgive-flush"
    " --sandbox --no-sandbox"
)
OPTIONS = {
    "play": f"--replay --from --delay --no-watch --step --json {SETTINGS}",
    "new": "",
    "lesson": "",
    "check": f"--json {SETTINGS}",
    "replay": "--turn --plain --html --with-logs --game",
    "rerun": "--seat --turn --input-to --wait-at --continue --against --replay --game"
    " --time --startup --memory --debug --forgive-flush --sandbox --no-sandbox"
    " --json",
    "ask": "--seed --time --startup --memory --debug --forgive-flush --sandbox --no-sandbox --json",
    "review": "--seat --with --against --game --time --startup --memory --sandbox"
    " --no-sandbox -j --jobs --json",
    "compare": "--by --elo0 --elo1 --margin0 --margin1 --alpha --beta --max-games --save --against"
    " --seats"
    f" -j --jobs --cluster --json {SETTINGS}",
    "tune": "--games --against --seats --by --check-games --save"
    f" -j --jobs --cluster --json {SETTINGS}",
    "league new": "--entries --system --from --top --rounds --deadline --seats --run -j"
    f" --opens --freeze --jobs --json {SETTINGS}",
    "league add": "",
    "league snapshot": "--note",
    "league source": "",
    "league remove": "",
    "league invite": "--url --renew --json",
    "league close": "--json",
    "league backup": "",
    "league submit": "--late --new --json",
    "league rename": "--merge",
    "league similar": "--json",
    "club new": "",
    "club invite": "--url --renew --json",
    "club rename": "--merge",
    "club table": "--places --points --json --csv --excel",
    "club site": "--max-replays",
    "club backup": "",
    "league redo": "--faults --bot --json",
    "league run": "-j --jobs --dry-run --cluster --json",
    "league table": "--json --csv --excel",
    "league games": "--bot --against --lost --faults --json",
    "league site": "--with-logs --max-replays",
    "league season": "--places --points --json --csv --excel --html",
    "serve": "--host --port --url --certificate --key --plain-http -j --jobs --cluster --sandbox"
    " --no-sandbox",
    "solve": "--explain --watch",
    "judge": "--tests --export --verify -j --jobs --time --startup --memory --debug"
    " --sandbox --no-sandbox --jury --json --csv",
    "stress": "--runs --generator --seed --time --startup --memory --debug --sandbox"
    " --no-sandbox --jury --json",
    "games": "",
    "bots": "",
    "rules": "",
    "doctor": "--json",
}
CALLS = {
    "play": "game bot; seed time startup memory size opening options debug forgive_flush sandbox"
    " replay",
    "check_game": "game; games seed options",
    "Cell": "; seat cursor text",
    "Setup": "; seats size seed options",
    "Game": "setup;",
    "Game.play": "self move;",
    "ExtendedGame": "setup;",
    "ExtendedGame.board_seen_by": "self seat;",
    "ExtendedGame.greeting_for": "self seat;",
    "ExtendedGame.closing_for": "self seat;",
    "ExtendedGame.reply_is_complete": "self lines;",
    "SimultaneousGame": "setup;",
    "SimultaneousGame.play_round": "self moves;",
    "SimultaneousGame.check_move": "self move;",
}
"""The arguments that the manual gives by position, and then those that it gives by name."""
ROUTES = {
    "GET /api/table": "ANYONE",
    "GET /api/games": "ANYONE",
    "GET /api/games/{id:id}": "ANYONE",
    "POST /api/submissions": "ENTRANTS",
    "GET /api/submissions/{id:id}": "SIGNED_IN",
    "GET /api/submissions/{id:id}/source": "SIGNED_IN",
}


@pytest.mark.parametrize("words", OPTIONS)
def test_a_commands_options(words):
    command = cli.arena
    for word in words.split():
        command = command.get_command(click.Context(command), word)
    options = [each for each in command.params if isinstance(each, click.Option)]
    spellings = {name for option in options for name in (*option.opts, *option.secondary_opts)}
    assert spellings >= set(OPTIONS[words].split())


@pytest.mark.parametrize("name", CALLS)
def test_a_python_name_takes_its_arguments(name):
    positional, named = map(str.split, CALLS[name].split(";"))
    bound = inspect.signature(attrgetter(name)(arena)).bind(*positional, **dict.fromkeys(named))
    assert (list(bound.args), list(bound.kwargs)) == (positional, named)


def test_the_servers_routes_for_scripts():
    routes = {f"{each.method} {each.path}": each.audience.name for each in api.ROUTES}
    assert routes.items() >= ROUTES.items()
