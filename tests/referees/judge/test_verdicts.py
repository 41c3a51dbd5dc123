"""A group's verdict and points."""

import pytest

from arena.referees.judge.verdicts import Group, Mark, grade

MARKS = {
    "a": Mark("accepted", 4),
    "w": Mark("wrong-answer", 0),
    "c": Mark("crash", 0),
    "b": Mark("accepted", 8),
}


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({}, ("wrong-answer", 12)),
        ({"stops": True, "verdict": "worst_error"}, ("wrong-answer", 4)),
        ({"verdict": "worst_error", "total": "avg"}, ("crash", 3)),
        ({"verdict": "always_accept", "total": "max"}, ("accepted", 8)),
        ({"any_accepts": True, "total": "min"}, ("accepted", 0)),
        ({"only_last": True}, ("accepted", 8)),
        ({"total": "pass-fail", "most": 50}, ("wrong-answer", 0)),
    ],
)
def test_ways_to_combine(options, expected):
    assert grade(Group(name="", members="awcb", **options), MARKS)[""] == expected


def test_a_group_needs_all_that_its_needs_do_even_in_a_circle():
    groups = [
        Group(name="1", members="w", needs=["3"]),
        Group(name="2", members="a", needs=["1"]),
        Group(name="3", members="b", needs=["2"]),
    ]
    assert grade(Group(name="", members=groups), MARKS)[""].points == 0
