"""Entries that look copied: a hint for the host, which changes no result."""
