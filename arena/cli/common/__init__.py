"""What several commands share: options, replays by name, and seating."""
