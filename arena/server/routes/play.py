"""Playing by hand."""

from msgspec.structs import replace
from starlette.responses import Response

from arena.referees.games.extended import has_long_replies, has_secrets
from arena.referees.games.mistakes import game_code
from arena.referees.games.refereed import no_legal_moves
from arena.referees.match.opening import has_legal_moves
from arena.server.request import Route, RouteRequest, go_to
from arena.tournaments.contest.access import Audience, NotFound, Refusal
from arena.tournaments.league.settings import Config
from arena.translation import tr


def board(request: RouteRequest) -> Response:
    config = request.contest.config
    if not (view := request.hand_games.view(request.who)):
        return request.page("new_game.html", opponents=list(request.contest.house_bots()))
    by_cells = _moves_name_cells(config)
    long_replies = has_long_replies(config.game)
    return request.page("play.html", view=view, by_cells=by_cells, long_replies=long_replies)


def start(request: RouteRequest) -> Response:
    contest = request.contest
    if not has_legal_moves(contest.config.game, contest.config.settings):
        raise Refusal(no_legal_moves(contest.config.game))
    if not (opponent := contest.house_bots().get(request.text("opponent") or "random")):
        raise NotFound(tr("There is no house bot of this name."))
    request.hand_games.start(request.who, contest.config, opponent, request.number("seat") or 0)
    return go_to("/play")


def move(request: RouteRequest) -> Response:
    request.hand_games.play(request.who, request.text("move"))
    return go_to("/play")


def end(request: RouteRequest) -> Response:
    request.hand_games.end(request.who)
    return go_to("/play")


def _moves_name_cells(config: Config) -> bool:
    """Whether a move is "ROW COLUMN" of the board, so that a tap on a cell can make it."""
    game, settings = config.game, replace(config.settings, size=config.sizes[0])
    with game_code(game.name):
        state = settings.first_state(game, config.seats)
        rows = state.board()
        cells = {f"{row} {column}" for row in range(len(rows)) for column in range(len(rows[0]))}
        # A board with secrets may hold a part for each seat, with coordinates of its own.
        return not has_secrets(game) and cells.issuperset(state.legal_moves())


ROUTES = [
    Route("GET", "/play", Audience.SIGNED_IN, board, for_games=True),
    Route("POST", "/play/start", Audience.SIGNED_IN, start, runs_bots=True, for_games=True),
    Route("POST", "/play/move", Audience.SIGNED_IN, move, runs_bots=True, for_games=True),
    Route("POST", "/play/end", Audience.SIGNED_IN, end, runs_bots=True, for_games=True),
]
