from arena.cli.league.rename import command

__all__ = ["command"]
