"""The colours of the seats, and those that a bot may name for its marks."""

# After Okabe and Ito's palette, which colour-blind people can tell apart.
SEAT_COLOURS = (
    "#3a9be0",
    "#e69f00",
    "#009e73",
    "#cc79a7",
    "#d55e00",
    "#8f7fe8",
    "#b5a800",
    "#8c8c8c",
)

COLOURS = {
    "red": "#f0443c",
    "orange": "#ff8c1a",
    "yellow": "#f5e042",
    "green": "#3ecf5a",
    "cyan": "#35d6e0",
    "blue": "#3d6bff",
    "purple": "#a05ce6",
    "magenta": "#ea4fd8",
    "pink": "#ff9ec4",
    "brown": "#9c6634",
    "white": "#ffffff",
    "grey": "#909090",
    "gray": "#909090",
    "black": "#000000",
}


def seat_colour(seat: int) -> str:
    return SEAT_COLOURS[seat % len(SEAT_COLOURS)]
