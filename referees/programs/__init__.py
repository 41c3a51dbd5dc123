"""From what the user typed to something that can be started."""
