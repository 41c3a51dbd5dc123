"""A referee that is a program: its game.toml, starting it, and the protocols that it may speak."""
