"""The work that goes on while a contest is served: its checks and its games."""
