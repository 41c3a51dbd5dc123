"""What each address answers, a module for each audience or subject."""
