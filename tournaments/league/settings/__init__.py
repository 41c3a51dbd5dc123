"""A league's settings, and league.toml, which holds them."""
