import pytest

from arena.errors import InputError
from arena.tournaments.lab.parameters import Parameter, parse_parameters


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("depth=1..9", Parameter("depth", 1, 9, 5, True)),
        ("w=-1.0..1", Parameter("w", -1, 1, 0, False)),
        ("w = 0,5 .. 1,5 : 0,75", Parameter("w", 0.5, 1.5, 0.75, False)),
        ("Rate_2=1e-7..3e-7", Parameter("Rate_2", 1e-7, 3e-7, 2e-7, False)),
    ],
)
def test_a_parameter_is_read_as_people_type_it(typed, expected):
    assert parse_parameters([typed]) == (expected,)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        (["{w}"], "goes in quotes"),
        (["вес=1..2"], "Latin letters"),
        (["w=0...5"], "NAME=LOW..HIGH"),
        (["w=nan..1"], "NAME=LOW..HIGH"),
        (["w=0..1e999"], "must be within"),
        (["w=2..2"], "LOW must be less"),
        (["w=0..1:2"], "START must be"),
        (["w=0..1:0.5"], "write w=0.0..1.0:0.5"),
        (["w=0..1", "W=0..1"], "given twice"),
        ([f"w{n}=0..1" for n in range(21)], "At most 20"),
    ],
)
def test_a_wrong_one_gets_the_cause(typed, cause):
    with pytest.raises(InputError, match=cause):
        parse_parameters(typed)


def test_values_are_short_and_have_no_exponent():
    tiny, plain, whole = parse_parameters(["a=0..3e-7", "b=-1.0..1.0", "c=-3..3"])
    assert tiny.text(tiny.value(1 / 7)) == "0.0000000429"
    assert [plain.text(plain.value(share)) for share in (0.49999999, 1 / 3)] == ["0.0", "-0.333"]
    assert [whole.text(whole.value(0.4, rounding)) for rounding in (0.1, 0.9)] == ["-1", "0"]
