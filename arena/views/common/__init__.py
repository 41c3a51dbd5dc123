"""What the terminal and the web pages share: safe text, bots' marks, and indexes of turns."""
