from pathlib import Path

import psutil

from tests.server.serving import serving
from tests.support import arena_json, wait_for
from tests.tournaments.contests import FOLDER, new_duel, points, saying
from tests.tournaments.leagues import alive, game_ids


def test_a_killed_server_leaves_no_process_and_goes_on_with_nothing_lost_or_doubled(tmp_path):
    new_duel("--rounds", 2)
    held = f"while [ -e {tmp_path}/hold ]; do touch {tmp_path}/held-$$; sleep 0.05; done"
    with serving(FOLDER, "--no-sandbox") as server:
        ann, bob = server.invite("ann", "bob")
        server.submit(ann, "bot.sh", saying(7, held))
        server.settled_table(2)
        Path("hold").touch()
        arena_json("league", "redo", FOLDER, 1)
        sent = server.ask("POST", "/api/submissions", bob, file=("bot.sh", saying(3, held)))
        assert sent.status == 202
        wait_for(lambda: len(list(tmp_path.glob("held-*"))) == 2)  # a game and a check
        children = psutil.Process(server.process.pid).children(recursive=True)
        server.process.kill()
        wait_for(lambda: not any(alive(child.pid) for child in children))

    Path("hold").unlink()
    with serving(FOLDER, "--no-sandbox") as server:
        table = server.settled_table(3)
        assert points(table) == {"ann": 8, "five": 4, "bob": 0}
        assert [row["faults"] for row in table["standings"]] == [0, 0, 0]
        assert server.get(f"/api/submissions/{sent.json['id']}/source", bob).body == saying(3, held)
    assert game_ids() == list(range(2, 14))
