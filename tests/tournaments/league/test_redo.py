from pathlib import Path

from tests.support import arena, arena_json
from tests.tournaments.leagues import QUICK, game_ids, results, walker


def test_games_are_played_again_and_their_old_records_stay(played):
    before = results()
    assert arena_json("league", "redo", "L", 2, "L:5") == {"games": [2, 5]}
    assert game_ids() == [1, 3, 4, 6]
    arena("league", "run", "L")
    assert game_ids() == [1, 3, 4, 6, 7, 8] and results() == before
    arena("replay", "L:2")
    for wrong in ([], [1, 2], ["x"], ["--bot", "nobody"]):
        arena("league", "redo", "L", *wrong, code=2)
    assert len(arena_json("league", "redo", "L", "--bot", "a")["games"]) == 4


def test_only_games_with_faults_are_chosen():
    flaky = walker("flaky.py", before_move=f"assert os.path.exists({str(Path.cwd() / 'fixed')!r})")
    arena(
        "league",
        "new",
        "L",
        "flood",
        walker("a.py"),
        walker("b.py", "DLUR"),
        flaky,
        *QUICK,
        "--run",
    )
    assert len(arena_json("league", "redo", "L", "--faults", "--bot", "a")["games"]) == 2
    assert len(arena_json("league", "redo", "L", "--faults")["games"]) == 2
    Path("fixed").touch()
    assert [row["faults"] for row in arena_json("league", "run", "L")["standings"]] == [0, 0, 0]
