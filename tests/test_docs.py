"""The README's commands run, and the manual's links lead somewhere."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.support import ARENA, ROOT, need

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_the_readmes_commands_run():
    need("g++")
    blocks = re.findall(r"```sh\n(.*?)```", (ROOT / "README.md").read_text(), re.DOTALL)
    # Installing and `make` are tested by test_install.py and by being here at all.
    lines = [line for line in "".join(blocks).splitlines() if line.startswith(("arena", "mkdir"))]
    # The server runs until it is stopped, and tests/server starts it.
    lines = [line for line in lines if not line.startswith("arena serve")]
    assert len(lines) > 10
    shutil.copytree(ROOT / "examples", "examples")
    env = {**os.environ, "PATH": f"{os.path.dirname(ARENA)}:{os.environ['PATH']}"}
    for line in lines:
        done = subprocess.run(
            line, shell=True, env=env, stdin=subprocess.DEVNULL, capture_output=True, text=True
        )
        assert done.returncode == 0, line + done.stdout + done.stderr
    assert Path("site/index.html").exists()


def test_the_scripting_example_runs():
    (example,) = re.findall(r"```python\n(.*?)```", (ROOT / "docs/scripting.md").read_text(), re.S)
    subprocess.run([ARENA, "new", "xonix", "python", "my_bot.py"], check=True)
    scope = {}
    exec(example, scope)
    assert [player.status for player in scope["result"].players] == ["ok", "ok"]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for link in re.findall(r"\]\((?!https?:)([^)\s]+)\)", page.read_text()):
        file, _, anchor = link.partition("#")
        target = page.parent / file if file else page
        assert target.exists(), link
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]


def test_the_readme_leads_to_every_page():
    readme = (ROOT / "README.md").read_text()
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []
