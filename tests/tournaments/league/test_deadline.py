from datetime import UTC, datetime
from pathlib import Path

import pytest

from arena.errors import InputError
from arena.tournaments.league.settings import read_config
from tests.tournaments.leagues import write


def deadline(value):
    write("L/league.toml", f'game = "xonix"\ndeadline = {value}\n')
    return read_config(Path("L")).deadline


@pytest.mark.parametrize(
    "value",
    ['"2027-01-31 18:00"', '" 2027-01-31T18:00:00 "', "2027-01-31 18:00:00", '"31.01.2027 18:00"'],
)
def test_a_time_is_local(value):
    assert deadline(value) == datetime(2027, 1, 31, 18).astimezone()


@pytest.mark.parametrize(
    "value", ['"2027-01-31 12:00+03:00"', '"2027-01-31 12:00 +0300"', '"2027-01-31 9:00Z"']
)
def test_unless_it_has_an_offset(value):
    assert deadline(value) == datetime(2027, 1, 31, 9, tzinfo=UTC)


@pytest.mark.parametrize(
    "value", ['"2027-01-31"', '"2027-02-30 18:00"', '"soon"', "5", "true", '"0001-01-01 00:00+09"']
)
def test_anything_else_is_refused_with_its_line(value):
    with pytest.raises(InputError, match="line 2: deadline can't be"):
        deadline(value)
