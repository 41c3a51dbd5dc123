"""What the commands about one game or one bot print."""
