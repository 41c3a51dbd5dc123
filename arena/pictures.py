"""Markdown that carries its pictures, so that any page can show it."""

import base64
import re
from contextlib import suppress
from pathlib import Path
from urllib.parse import unquote

from arena import textfiles
from arena.errors import InputError

KINDS = {".png": "png", ".jpg": "jpeg", ".jpeg": "jpeg", ".gif": "gif", ".webp": "webp"}
MAX_BYTES = 5 << 20
_PICTURE = re.compile(r"""!\[([^\]\n]*)\]\(<?([^)<>"\n]+?)>?(?: "[^"\n]*")?\)""")


def with_pictures(markdown: str, folder: Path) -> str:
    """Only pictures within `folder` are taken, since the text may come from anyone."""

    def embedded(found: re.Match[str]) -> str:
        with suppress(InputError, OSError, ValueError):
            path = (folder / unquote(found[2]).replace("\\", "/")).resolve()
            if (kind := KINDS.get(path.suffix.lower())) and path.is_relative_to(folder.resolve()):
                data = base64.b64encode(textfiles.read_bytes(path, MAX_BYTES)).decode()
                return f"![{found[1]}](data:image/{kind};base64,{data})"
        return found[0]

    return _PICTURE.sub(embedded, markdown)
