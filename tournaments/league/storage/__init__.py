"""league.db, which holds every game that a league has played."""
