"""An author's experiments: comparing two bots, tuning one, and reviewing a lost game."""
