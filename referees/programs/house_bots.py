"""The opponents that a name stands for: arena's own, a game's house bots, and `random`."""

from pathlib import Path

from arena.referees.games.extended import Rules
from arena.referees.games.loading import BUILT_IN, game_folder
from arena.referees.games.problem_task import problem_of
from arena.referees.programs.program import Program

GameOrName = Rules | str
"""A name is enough for a game that has no house bots of its own."""

BUNDLED = Path(__file__).parents[2] / "bots"
RANDOM_MOVER = BUNDLED / "any" / "random_mover.py"
_RUNGS = ("random", "greedy", "voronoi", "champion")


def bundled_bots(game: GameOrName | None) -> dict[str, Path]:
    """Each opponent's file or folder, by name, weakest first. Every game has a `random`."""
    if not game or (not isinstance(game, str) and problem_of(game)):
        return {}
    name = game if isinstance(game, str) else game.name
    bots = {"random": RANDOM_MOVER}
    if name in BUILT_IN:
        bots = {rung: BUNDLED / name / f"{rung}_bot.py" for rung in _RUNGS}
    if not isinstance(game, str):
        bots |= {bot: game_folder(game) / path for bot, path in game.house_bots.items()}
    return bots


def is_random_mover(program: Program) -> bool:
    """Whether it is the `random` that plays any game, from the legal moves."""
    return program.recipe.bundled and program.recipe.main == RANDOM_MOVER.name
