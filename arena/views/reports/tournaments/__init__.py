"""What leagues, seasons, comparisons and tunings print."""
