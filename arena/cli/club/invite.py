from arena.cli.league.invite import command

__all__ = ["command"]
