"""From what the user typed to a program's files."""
