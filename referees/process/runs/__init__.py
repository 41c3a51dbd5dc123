"""Running a program to its end, with no turns: a compiler, a solution or an interactor."""
