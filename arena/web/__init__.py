"""What a browser shows: the replay page and a league's site."""
