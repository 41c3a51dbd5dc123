"""What entrants have handed in: contest.db, and the files under submissions/."""
