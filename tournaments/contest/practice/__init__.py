"""Games that don't count: challenges, and games by hand."""
