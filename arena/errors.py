"""The errors that end a command. A bot's fault is a result, never one of these."""

import errno

from arena.messages import AnyText, Message, msg, translatable

_COMMON_REASONS = (
    translatable("No such file or directory"),
    translatable("Permission denied"),
    translatable("Is a directory"),
    translatable("Not a directory"),
    translatable("No space left on device"),
    translatable("Read-only file system"),
    translatable("File name too long"),
)


class ArenaError(Exception):
    """arena could not do what was asked. The message names the cause."""

    exit_code = 3

    def __init__(self, text: AnyText) -> None:
        super().__init__(text)
        self.text = text


class InputError(ArenaError):
    """Wrong usage or input, or a bot that can't be found or built."""

    exit_code = 2


class RefereeError(ArenaError):
    """arena, the machine or a game's own code failed. No bot is penalised."""


class NoSpace(RefereeError):
    """The disk is full, and nothing was changed."""


def is_disk_full(error: OSError) -> bool:
    return error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


def write_failure(path: object, error: OSError) -> RefereeError:
    return (NoSpace if is_disk_full(error) else RefereeError)(cant_write(path, error))


def os_reason(error: OSError) -> AnyText:
    """The system's words for an error, translated if they are common ones."""
    reason = str(error.strerror)
    return msg(reason) if reason in _COMMON_REASONS else reason


def cant_write(path: object, error: OSError) -> AnyText:
    return msg("Can't write {path}: {reason}.", path=path, reason=os_reason(error))


def cant_make_folder(path: object, error: OSError) -> InputError:
    message = msg("Can't make the folder {path}: {reason}.", path=path, reason=os_reason(error))
    return InputError(message)


def unexpected(error: Exception) -> Message:
    return msg("arena failed: {kind}: {error}", kind=type(error).__name__, error=error)


def from_newer_arena(file: object) -> InputError:
    return InputError(msg("{file} is from a newer arena. Upgrade arena to use it.", file=file))
