"""Kattis and ICPC problem packages: `legacy`, `2023-07-draft` and `2025-09`."""
