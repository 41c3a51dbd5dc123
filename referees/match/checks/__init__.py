"""Whether a bot is fit to enter, and whether a game keeps to its interface."""
