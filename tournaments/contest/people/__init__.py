"""Who takes part in a contest, and who is asking."""
