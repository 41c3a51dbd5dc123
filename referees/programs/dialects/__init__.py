"""What makes a source from another compiler build here and mean the same. Nothing here does I/O."""
