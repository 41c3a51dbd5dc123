"""Playing a game turn by turn, and the reruns and checks that are built on that."""
