"""Who is in a league, and where their programs are."""
