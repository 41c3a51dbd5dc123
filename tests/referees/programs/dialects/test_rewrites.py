"""What holds for every rewrite, on sources made of the pieces that the rewrites look for."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from arena.referees.programs.dialects.c_family import (
    from_gcc_3,
    from_windows,
    with_clashing_names_changed,
    with_const_comparators,
    with_windows_numbers,
)
from arena.referees.programs.dialects.other_languages import (
    from_compact_java,
    from_delphi,
    from_new_csharp,
)
from arena.referees.programs.dialects.sources import Sources, apply_edits, without_stray_characters
from arena.referees.programs.languages.table import CPP, CSHARP, JAVA, PASCAL

C_PIECES = (
    *("#include <conio.h>", "#include <IOSTREAM.H>", "void main() {", "void\nmain() {", "return;"),
    *("}", "long a = 1L;", "long int b;", "5i64", "rand()", "RAND_MAX", "a >?= b;", "a <? b"),
    *("int y1;", "bool operator()(int a) {", "\xa0", "_tmain"),
)
PIECES = {
    CPP: C_PIECES,
    PASCAL: ("{$R *.res}", "uses System.SysUtils;", "implementation", "uses", "A in", "B;", "end."),
    JAVA: ("import module java.base;", "import java.io.*;", "void main() {", "}", "class A {"),
    CSHARP: ("using System;", "namespace N;", "string? s = f()!;", "class A {", "}", "Main() {"),
}
COMPLAINT = "error: reference to 'y1' is ambiguous; comparison object must be invocable"
REWRITES = {
    "windows": (CPP, from_windows),
    "gcc 3": (CPP, from_gcc_3),
    "numbers": (CPP, lambda sources: with_windows_numbers(from_windows(sources), "")),
    "names": (CPP, lambda sources: with_clashing_names_changed(sources, COMPLAINT)),
    "comparators": (CPP, lambda sources: with_const_comparators(sources, COMPLAINT)),
    "spaces": (CPP, lambda sources: without_stray_characters(sources, "")),
    "delphi": (PASCAL, from_delphi),
    "java": (JAVA, from_compact_java),
    "c#": (CSHARP, from_new_csharp),
}


def texts(language):
    """Lines of code, each of which may end with a string or a comment that looks like code."""
    piece = st.sampled_from(PIECES[language])
    quote = "'" if language is PASCAL else '"'
    marked = piece.map(lambda code: f"<@{code}@>".replace("\n", " "))
    prose = st.just("") | marked.map("// {}".format) | marked.map(f"{quote}{{}}{quote}".format)
    return st.lists(st.tuples(piece, prose).map(" ".join), max_size=8).map("\n".join)


def prose_by_line(text):
    lines = enumerate(text.split("\n"))
    return {number: re.search("<@.*@>", line)[0] for number, line in lines if "<@" in line}


@pytest.mark.parametrize("name", REWRITES)
@given(data=st.data())
def test_strings_and_comments_stay_as_they_are_and_on_their_lines(name, data):
    language, rewrite = REWRITES[name]
    text = data.draw(texts(language))
    rewritten = rewrite(Sources({"main": text}, "main", language.comments_and_strings)).texts[
        "main"
    ]
    assert prose_by_line(rewritten) == prose_by_line(text)


@given(st.text("ab\n", max_size=20), st.lists(st.integers(0, 20), max_size=6))
def test_edits_keep_the_number_of_lines(text, places):
    places = sorted(min(place, len(text)) for place in places)
    edits = [(start, end, "x") for start, end in zip(places[::2], places[1::2], strict=False)]
    edited = apply_edits(text, reversed(edits))
    assert (edited.count("\n"), edited.count("x")) == (text.count("\n"), len(edits))
