"""From games to standings and ratings."""
