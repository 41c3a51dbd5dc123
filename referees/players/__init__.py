"""A program in a seat: its allowance, the protocols that it may speak, and its faults."""
