"""A thin layer on the league engine: accounts, uploads and their checks, and practice games."""
