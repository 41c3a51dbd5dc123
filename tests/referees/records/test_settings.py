import re

import pytest

from arena.errors import InputError
from arena.referees.games.built_in.flood import Flood
from arena.referees.games.built_in.xonix import Xonix
from arena.referees.records.settings import choose_settings, derive_seed


@pytest.mark.parametrize(
    ("typed", "kept"),
    [(0.1, "0.1"), (".10", "0.1"), ("2s", "2"), ("10 / 10", "10/10"), ("1/3", "3"), ("OFF", "off")],
)
def test_a_time_control_has_one_spelling(typed, kept):
    assert choose_settings(Xonix, 2, time=typed).time == kept


@pytest.mark.parametrize("typed", ["10x20", "10X20", "10х20", " 10 × 20 ", (10, 20)])
def test_sizes_as_people_type_them(typed):
    assert choose_settings(Flood, 2, size=typed).size == (10, 20)


@pytest.mark.parametrize(
    ("game", "seats", "options", "said"),
    [
        (Xonix, 3, {}, "for 2 players, not 3"),
        (Flood, 1, {}, "2, 3 or 4 players"),
        (Xonix, 2, {"size": "9x9"}, "fixed board"),
        (Flood, 2, {"size": "1x9"}, "from 2 to 100"),
        (Flood, 2, {"size": "9"}, "ROWSxCOLS"),
        *[
            (Xonix, 2, {"time": t}, "time can't be")
            for t in (0, -1, "nan", "inf", "0/5", "0,1", "")
        ],
        (Xonix, 2, {"startup": float("nan")}, "startup"),
        (Xonix, 2, {"opening": -1}, "opening"),
        (Xonix, 2, {"memory": 0}, "memory"),
        (Xonix, 2, {"seed": "7"}, "seed"),
    ],
)
def test_wrong_settings_name_the_cause(game, seats, options, said):
    with pytest.raises(InputError, match=re.escape(said)):
        choose_settings(game, seats, **options)


def test_zero_is_a_seed():
    assert choose_settings(Xonix, 2, seed=0).seed == 0


def test_derived_seeds_never_change():
    # Stored games are replayed and rerun from these.
    assert derive_seed(7, 0, 0) == 873485153
