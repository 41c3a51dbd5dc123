import json
import re
from typing import Annotated

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from msgspec import Struct

from arena.errors import InputError
from arena.textfiles import decode
from arena.tomlfiles import Hint, TomlFile


class Bot(Struct, forbid_unknown_fields=True):
    name: Annotated[str, Hint("text in quotes", '"ann"')]


class Club(Struct, forbid_unknown_fields=True):
    rounds: Annotated[int, Hint("a number", "3")] = 1
    tags: Annotated[tuple[str, ...], Hint("a list", '["new"]')] = ()
    bots: Annotated[tuple[Bot, ...], Hint("sections", '[{ name = "ann" }]')] = ()


def read(text):
    return TomlFile(text, "club.toml").convert(Club)


def lines_of(club):
    lines = ["# Кружок", f"rounds = {club.rounds}"]
    for bot in club.bots:
        lines += ["", "[[bots]]", f"name = {json.dumps(bot.name, ensure_ascii=False)}"]
    return lines


bots = st.builds(Bot, st.text('aЖя #="\\[]', max_size=8))
clubs = st.builds(Club, st.integers(0, 99), st.just(()), st.lists(bots, max_size=3).map(tuple))
endings = st.sampled_from(["\n", "\r\n", "\r"])


@given(clubs, endings, st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1251"]))
def test_a_file_reads_the_same_however_it_was_saved(club, ending, encoding):
    assert read(decode(ending.join(lines_of(club)).encode(encoding))) == club


@given(clubs, endings, st.sampled_from(["{} = 1.5", "{}: 1", "{} = “a”", "x{} = 1"]), st.data())
def test_an_error_names_the_line_of_the_mistake(club, ending, mistake, data):
    lines = lines_of(club)
    at = data.draw(st.sampled_from([at for at, line in enumerate(lines) if " = " in line]))
    lines[at] = mistake.format(lines[at].split()[0])
    with pytest.raises(InputError, match=rf"^club\.toml, line {at + 1}: "):
        read(ending.join(lines))


keys = st.sampled_from(
    ["rounds", "tags", "bots", "name", "x", '""', '"a`b"', '" - at `$.x"', "bots.name"]
)
values = st.sampled_from(["1", '"a"', "[1]", "[[]]", "{}", "[{}]", "[{ name = 1 }]", '"', "[", ""])
any_lines = st.one_of(
    st.builds("{} = {}".format, keys, values),
    st.builds("[{}]".format, keys),
    st.builds("[[{}]]".format, keys),
    st.text(max_size=5),
)


@settings(max_examples=400)
@given(st.lists(any_lines, max_size=4).map("\n".join))
@example('" - at `$.x" = 1')
@example("rounds = " + "9" * 5000)
@example("tags = " + "[" * 5000)
def test_any_text_is_read_or_refused_by_the_files_name(text):
    try:
        assert isinstance(read(text), Club)
    except InputError as error:
        assert re.match(r"club\.toml(, line \d+)?: \S", str(error))
