"""The two games that come with arena, with their examples and typed positions."""
