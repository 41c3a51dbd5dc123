"""One game refereed, or one solution judged."""
