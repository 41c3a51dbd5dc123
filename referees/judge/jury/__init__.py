"""A problem's own checkers, interactors and generators, and their conventions."""
