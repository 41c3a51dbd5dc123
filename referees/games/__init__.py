"""The rules of each game, without I/O or clocks, behind the `Game` interface."""
