"""What `judge` and `stress` print."""
