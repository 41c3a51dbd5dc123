"""What arena knows of each language, and what a host may change."""
