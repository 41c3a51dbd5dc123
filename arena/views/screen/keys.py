"""Keys by their place on the keyboard, whichever layout is on."""

_RUSSIAN = "йцукенгшщзфывапролдячсмить"
_LATIN = "qwertyuiopasdfghjklzxcvbnm"
_BY_PLACE = str.maketrans(_RUSSIAN + _RUSSIAN.upper() + ".,", _LATIN + _LATIN.upper() + "/?")


def latin(key: str) -> str:
    """What the same key gives on an English layout. A name such as `left` stays as it is."""
    return key.translate(_BY_PLACE)
