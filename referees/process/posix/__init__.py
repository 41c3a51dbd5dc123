"""Starting programs and talking to them, on Linux and other POSIX systems."""
