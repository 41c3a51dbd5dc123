"""A league that entrants hand in to, again and again. `contest.py` is what callers use."""
