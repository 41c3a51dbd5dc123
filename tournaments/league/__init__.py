"""A league's settings, entrants and stored games, and running it."""
