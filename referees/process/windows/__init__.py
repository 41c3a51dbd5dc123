"""Running programs on Windows. It is imported only there."""
