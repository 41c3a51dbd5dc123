from hypothesis import given, settings
from hypothesis import strategies as st

from arena.views.text import short_names


def test_namesakes_keep_the_word_that_differs():
    names = [
        "Константинопольский Александр",
        "Константинопольский Алексей",
        "Иванова Мария Петровна",
    ]
    assert short_names(names, 14) == ["Конс…Александр", "Конста…Алексей", "Иванова Мария…"]


@settings(derandomize=True, database=None, deadline=None)
@given(st.lists(st.text("ab ", max_size=12).map(lambda end: "x" * 9 + end), unique=True))
def test_names_always_stay_distinct(names):
    short = short_names(names, 10)
    assert len(set(short)) == len(names)
    assert all(len(brief) <= 10 or brief in names for brief in short)
