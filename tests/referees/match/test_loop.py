import pytest

from arena import ArenaError
from arena.referees.games.built_in.flood import Flood
from arena.referees.games.built_in.xonix import Xonix
from arena.referees.games.extended import extended
from arena.referees.match.loop import Match
from arena.referees.records.record import Participant
from arena.referees.records.settings import choose_settings
from arena.referees.records.timeline import Timeline
from tests.referees.games.tiny import Claim


class Scripted:
    def __init__(self, *moves):
        self.moves, self.seen, self.closed = list(moves), [], False

    def ask(self, position):
        self.seen.append(position)
        return self.moves.pop(0), 0.25, f"move {len(self.seen)}"

    def describe(self):
        return Participant(name="scripted")

    def close(self):
        self.closed = True


def test_a_third_game_steps_and_is_redrawn_from_its_record():
    players = [Scripted("0 2", "1 2", "0 0"), Scripted("0 1", "1 1", "1 0")]
    with Match(extended(Claim), choose_settings(extended(Claim), 2), players) as match:
        assert match.step() == (1, 0, "0 2", 0.25, "move 1", None)
        assert [turn.number for turn in match] == [2, 3, 4, 5, 6]
    record = match.record()
    assert (record.scores, record.ranks) == ((7, 5), (1, 2))
    assert all(player.closed for player in players)
    timeline = Timeline.of(extended(Claim), record)
    assert timeline.frames[-1].board == ("aba", "bba")
    assert timeline.changed(3) == {(1, 2)}
    assert list(timeline.positions())[1::2] == players[1].seen


def opening(game, seed, history=(), turns=6):
    settings = choose_settings(game, 2, seed=seed, opening=3)
    match = Match(game, settings, [Scripted(), Scripted()], history)
    return [match.step() for _ in range(turns)]


@pytest.mark.parametrize("game", [Xonix, Flood])
def test_an_opening_comes_from_the_seed_and_asks_nobody(game):
    assert opening(game, 0) == opening(game, 0)
    assert len({tuple(opening(game, seed)) for seed in range(10)}) > 5
    assert all(turn.move != "S" and turn.seconds == 0 for turn in opening(game, 0))


def test_a_match_goes_on_from_its_history_with_the_same_opening():
    whole = opening(Xonix, 4)
    assert opening(Xonix, 4, history=whole[:3], turns=3) == whole[3:]


def test_opening_moves_count_toward_the_length():
    settings = choose_settings(Xonix, 2, seed=1, opening=2)
    record = Match(Xonix, settings, [Scripted(*"U" * 498), Scripted(*"D" * 498)]).run()
    assert (record.turns, record.asked(1)[0]) == (1000, 6)


def test_a_game_that_gives_the_turn_to_nobody_real_is_arenas_failure():
    class Lost(Claim):
        def play(self, move):
            self.to_move = 2

    with pytest.raises(ArenaError, match="gave the turn to 2") as failure:
        Match(
            extended(Lost), choose_settings(extended(Lost), 2), [Scripted("0 0"), Scripted()]
        ).run()
    assert failure.value.exit_code == 3
