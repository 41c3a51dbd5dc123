"""From a program's files to a command that starts it."""
