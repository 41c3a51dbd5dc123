"""A contest's table and stored games, as each person may see them."""
