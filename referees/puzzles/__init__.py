"""The puzzles: a parser, a solver and a test generator for each. Nothing here does I/O."""
