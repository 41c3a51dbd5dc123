import math
from itertools import count

import pytest

from arena.errors import RefereeError
from arena.referees.games.extended import extended
from arena.referees.match.determinism import timeline_of
from arena.views.screen.match_thread import MatchThread
from tests.referees.games.tiny import Claim
from tests.views.matches import Script, match_of


def unseeded(method):
    """A game in which one method gives something else in each instance."""
    instances = count()

    class Unseeded(Claim):
        def __init__(self, setup):
            super().__init__(setup)
            self.luck = next(instances)

        def board(self):
            return [str(self.luck)] if method == "board" else super().board()

        def scores(self):
            return [self.luck, 0] if method == "scores" else super().scores()

        def play(self, move):
            super().play("9 9" if method == "play" and self.luck else move)

    return match_of(extended(Unseeded), Script("x", ["1 2"]), Script("y", []))


@pytest.mark.parametrize("method", ["board", "scores", "play"])
def test_a_game_that_cannot_repeat_itself_is_at_fault(method):
    match = unseeded(method)
    match.run()
    with pytest.raises(RefereeError, match=r"claim plays out differently.*setup\.seed"):
        timeline_of(match)


def test_it_is_found_while_the_game_is_watched():
    with MatchThread(unseeded("play")) as thread:
        thread.play_until(math.inf)
        with pytest.raises(RefereeError, match="plays out differently"):
            while not thread.index.turns:
                thread.catch_up()
