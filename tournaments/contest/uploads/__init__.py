"""Taking in entrants' versions, and checking them."""
