from arena.cli.league.backup import command

__all__ = ["command"]
