"""Finding better values for the numbers in a bot."""
