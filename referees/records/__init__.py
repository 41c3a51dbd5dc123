"""What is kept of a game: its settings, moves and faults, and the files that hold them."""
