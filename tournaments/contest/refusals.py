"""The ways in which a contest says no. Their messages are fit to show to whoever asked."""

import math

from arena.errors import InputError
from arena.messages import AnyText


class Refusal(InputError):
    status = 400
    """The HTTP status that means the same."""


class Unauthorised(Refusal):
    status = 401


class Forbidden(Refusal):
    status = 403


class NotFound(Refusal):
    """Also for what belongs to someone else, so that asking reveals nothing."""

    status = 404


class TooLarge(Refusal):
    status = 413


class TooOften(Refusal):
    status = 429

    def __init__(self, message: AnyText, seconds: float) -> None:
        super().__init__(message)
        self.retry_after = max(1, math.ceil(seconds))


class DiskFull(Refusal):
    status = 507
    exit_code = 3
