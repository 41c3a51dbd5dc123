"""Comparing words in chunks gives what comparing the whole texts would."""

import io
from unittest.mock import patch

import pytest
from hypothesis import given
from hypothesis import strategies as st

from arena.referees.judge import comparers
from arena.referees.judge.comparers import WordComparer

TEXTS = st.lists(st.sampled_from([b"a", b"aaaaa", b"+", b" ", b"\n", b"\r\n"])).map(b"".join)


def mistake(got, answer, encoding="utf-8", **options):
    return WordComparer(**options).mistake(io.BytesIO(got), io.BytesIO(answer), encoding)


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
        (b"1e99999999999999999999", b"1", False),
        (b"1e9999999", b"2e9999999", False),
    ],
)
def test_a_tolerance_is_for_decimal_numbers(got, answer, right):
    assert (not mistake(got, answer, absolute=1e-5, relative=1e-5)) == right


@given(st.integers(1, 10**15), st.integers(1, 9), st.sampled_from([-1, 1]))
def test_an_error_of_exactly_the_tolerance_is_allowed_and_no_more(number, digits, sign):
    def is_right(got, **tolerance):
        return not mistake(
            f"{got}e-{digits + 3}".encode(), f"{number}e-{digits}".encode(), **tolerance
        )

    absolute = float(f"1e-{digits}")
    assert is_right(1000 * (number + sign), absolute=absolute)
    assert not is_right(1000 * (number + sign) + sign, absolute=absolute)
    assert is_right(number * (1000 + sign), relative=0.001)
    assert not is_right(number * (1000 + sign) + sign, relative=0.001)


@pytest.mark.parametrize("printed_in", ["utf-8", "cp1251"])
@pytest.mark.parametrize("saved_in", ["utf-8", "cp1251"])
@pytest.mark.parametrize("word", ["Да", "Нет", "Я", "невозможно", "Ёж"])
def test_text_is_compared_whatever_its_encodings(printed_in, saved_in, word):
    def is_right(got, **options):
        return not mistake(got.encode(printed_in), word.encode(saved_in), printed_in, **options)

    assert is_right(word, as_text=True) and not is_right("Ю", as_text=True)
    assert is_right(word.swapcase(), as_text=True, ignore_case=True)
    assert not is_right(word.swapcase(), as_text=True)
    assert is_right(word) == (printed_in == saved_in)
