"""Text that a command prints and leaves on the screen."""
