"""Comparing words in chunks gives what comparing the whole texts would."""

import io
from unittest.mock import patch

import pytest
from hypothesis import given
from hypothesis import strategies as st

from arena.referees.judge import comparers
from arena.referees.judge.comparers import WordComparer

TEXTS = st.lists(st.sampled_from([b"a", b"aaaaa", b"+", b" ", b"\n", b"\r\n"])).map(b"".join)


def mistake(got, answer, **options):
    return WordComparer(**options).mistake(io.BytesIO(got), io.BytesIO(answer), "utf-8")


@given(TEXTS, TEXTS, st.integers(0, 9))
def test_where_the_chunks_end_makes_no_difference(one, other, shift):
    with patch.object(comparers, "_CHUNK", 4):
        assert not mistake(b" " * shift + one, one)
        assert (not mistake(one, other)) == (one.split() == other.split())
        assert (not mistake(one, other, exact_spaces=True)) == (one == other)


@pytest.mark.parametrize(
    ("got", "answer", "right"),
    [
        (b"3.14e-2", b"0.0314", True),
        (b"1000001", b"1000000", True),
        (b"1.1", b"1", False),
        (b"nan", b"1", False),
        (b"inf", b"1e999", False),
        (b"1", b"1e999", False),
        (b"1_0", b"10", False),
        (b"nan", b"nan", True),
    ],
)
def test_a_tolerance_is_for_decimal_numbers(got, answer, right):
    assert (not mistake(got, answer, absolute=1e-5, relative=1e-5)) == right
