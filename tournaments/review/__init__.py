"""Finding the turn at which a game was lost, by letting a stronger bot play on."""
