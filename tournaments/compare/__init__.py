"""Whether one bot is stronger than another."""
