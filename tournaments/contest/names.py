"""What an entrant may be called, and which names could be taken for each other."""

import re
import unicodedata
from collections.abc import Iterable
from difflib import SequenceMatcher
from functools import lru_cache

from arena.messages import msg
from arena.tournaments.contest.access import Refusal
from arena.tournaments.league.settings import MAX_NAME, clean_name

# Cyrillic and Greek letters that look like Latin ones in either case, and signs that look blank.
_LOOKS = str.maketrans(
    "авеёкмнорстухіјѕαβεζηικμνορτυχ", "abeekmhopctyxijsabezhikmnoptyx", " \u115f\u1160\u2800"
)


def checked_name(name: str) -> str:
    name = clean_name(" ".join(name.split()))
    if not (look(name) and len(name) <= MAX_NAME and name.isprintable()):
        message = msg(
            "A name must have 1 to {most} printable characters, unlike {name!r}.",
            most=MAX_NAME,
            name=name[:40] + "…" * (len(name) > 40),
        )
        raise Refusal(message)
    return name


@lru_cache(2048)
def look(name: str) -> str:
    """The same for names that differ only in case, spaces, or letters that look alike."""
    folded = unicodedata.normalize("NFKC", name).casefold()
    return "".join(sign for sign in folded if not "\ufe00" <= sign <= "\ufe0f").translate(_LOOKS)


def near_match(name: str, known: Iterable[str]) -> str | None:
    """Another name with the same words in any order, give or take a slip of the finger."""

    def words(text: str) -> str:
        return " ".join(sorted(map(look, re.split(r"[\s_.-]+", text))))

    own = words(name)
    for other in known:
        same_digits = re.findall(r"\d", words(other)) == re.findall(r"\d", own)
        if other != name and same_digits and SequenceMatcher(None, own, words(other)).ratio() > 0.9:
            return other
    return None
