"""Many games: what to play, where to play it, what is kept, and what it shows."""
