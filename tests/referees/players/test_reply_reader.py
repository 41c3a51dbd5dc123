"""Properties of the reply reader, for any output that comes in any pieces."""

from itertools import pairwise
from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from arena.referees.players.replies import BOM, MAX_LINE, MAX_WORD, LongReplies, Replies, Reply

seeded = settings(derandomize=True, max_examples=150, deadline=None, database=None)
either_kind = pytest.mark.parametrize("letters", ["LRUD", ""])

PARTS = [b"D", b"L", b"1 2", b" ", b"\t", b"\n", b"\r\n", BOM, b"\xff", "ход".encode(), b"x" * 600]
outputs = st.lists(st.sampled_from(PARTS) | st.binary(max_size=3), max_size=12).map(b"".join)
cuts = st.lists(st.integers(0, 40), max_size=6)
gaps = st.text(" \t\r\n", max_size=3)
words = st.text("abD1-ход", min_size=1, max_size=8)


def read(replies, output, places=()):
    """The replies up to the first that is too long, which ends a game."""
    taken = []
    for start, end in pairwise([0, *sorted(places), None]):
        replies.feed(output[start:end])
        while replies.held and (replies.complete() or end is None):
            taken.append(replies.take())
            if taken[-1].too_long:
                return taken
    return taken


@either_kind
@seeded
@given(outputs, cuts)
def test_how_output_is_split_changes_no_reply(letters, output, places):
    assert read(Replies(letters), output, places) == read(Replies(letters), output)


@either_kind
@seeded
@given(outputs)
def test_any_bytes_give_replies_that_are_short_text(letters, output):
    for reply in read(Replies(letters), output):
        assert 0 < len(reply.text.encode()) <= 4 * (MAX_WORD if letters else MAX_LINE)
        assert "\n" not in reply.text


@seeded
@given(st.lists(st.tuples(gaps, words)), cuts)
def test_words_are_read_whatever_the_spacing(spaced, places):
    output = "".join(f"{gap}{word} " for gap, word in spaced).encode()
    assert read(Replies("LRUD"), output, places) == [Reply(word) for _, word in spaced]


@either_kind
@seeded
@given(st.text("DL1 \t\r", max_size=4), st.sampled_from(["", "\n", "\r\n"]))
def test_the_usual_reply_is_read_as_any_other_would_be(letters, text, end):
    output = (text + end).encode()
    move = Replies(letters).usual(output)
    assert move is None or read(Replies(letters), output) == [Reply(move)]


@seeded
@given(st.lists(st.tuples(gaps, words, words), max_size=4), cuts)
def test_a_long_reply_ends_where_the_game_says(pairs, places):
    replies = LongReplies()
    replies.state = SimpleNamespace(name="pairs", reply_is_complete=lambda lines: len(lines) == 2)
    output = "".join(f"{first}\r\n{gap}{second}\n" for gap, first, second in pairs).encode()
    assert read(replies, output, places) == [Reply(f"{a}\n{b}") for _, a, b in pairs]


def test_a_stray_byte_is_spelt_out_and_spoils_nothing_else():
    assert read(Replies("LRUD"), "вниз".encode() + b"\xff\n") == [Reply(r"вниз\xff")]
