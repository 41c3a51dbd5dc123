"""What is worked out from a league for people and scripts, besides its table."""
