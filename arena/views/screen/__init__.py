"""Drawing that takes over the terminal: boards, charts and the keyboard."""
