"""What an entrant may be called, and which names could be taken for each other."""

import unicodedata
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
        raise Refusal(msg("A name must have 1 to {most} printable characters.", most=MAX_NAME))
    return name


@lru_cache(2048)
def look(name: str) -> str:
    """The same for names that differ only in case, spaces, or letters that look alike."""
    folded = unicodedata.normalize("NFKC", name).casefold()
    return "".join(sign for sign in folded if not "\ufe00" <= sign <= "\ufe0f").translate(_LOOKS)
