from pathlib import Path

from arena.referees.programs.languages.table import language_of
from tests.support import need


def write(files):
    """Write files under the current folder. A script is made executable."""
    for name, content in files.items():
        path = Path(name)
        path.parent.mkdir(parents=True, exist_ok=True)
        data = content.encode() if isinstance(content, str) else content
        path.write_bytes(data)
        if data.startswith(b"#!"):
            path.chmod(0o755)


def need_compiler(file):
    need(language_of(file).compiler)


def listing():
    return sorted(map(str, Path().rglob("*")))
