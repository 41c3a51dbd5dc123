"""From an output to a verdict, and from verdicts to points."""
