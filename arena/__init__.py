"""A tournament runner for game-playing programs."""
