"""How a build went, as the cache keeps it."""

from msgspec import Struct

from arena.messages import AnyText, msg
from arena.referees.programs.languages.host_languages import languages_file


class Remark(Struct, frozen=True):
    """A message and its fields, which are filled in when it is read."""

    message: str
    fields: dict[str, str] = {}

    @property
    def text(self) -> AnyText:
        return msg(self.message, languages=languages_file(), **self.fields)


class Report(Struct, frozen=True, kw_only=True):
    failure: AnyText = ""
    """The compiler's words, if it didn't build."""
    remarks: tuple[Remark, ...] = ()
    """Advice on a failure, or else hints on what may go wrong when it runs."""
    dialect: str = ""
    target: str = ""
    """The dialect's own way to be started, if it has one."""
    reads: tuple[str, ...] = ()
