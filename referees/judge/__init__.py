"""Running a solution on tests, and giving it a verdict."""
