"""The errors that end a command. A bot's fault is a result, never one of these."""


class ArenaError(Exception):
    """arena could not do what was asked. The message names the cause."""

    exit_code = 3


class InputError(ArenaError):
    """Wrong usage or input, or a bot that can't be found or built."""

    exit_code = 2


class RefereeError(ArenaError):
    """arena, the machine or a game's own code failed. No bot is penalised."""
