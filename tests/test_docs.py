"""The manual's commands run as printed, and its links lead somewhere."""

import os
import re
import subprocess
from pathlib import Path

import pytest

from benchmarks.lessons import with_lesson
from tests.support import ARENA, ROOT, arena, arena_json, need, need_sandbox

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def commands_in(page):
    """Installing and `make` are tested by test_install.py, and by being here at all."""
    blocks = re.findall(r"```sh\n(.*?)```", (ROOT / page).read_text(), re.DOTALL)
    lines = [line for line in "".join(blocks).splitlines() if line.startswith(("arena", "mkdir"))]
    assert len(lines) > 10
    # These need a browser or a keyboard, and have tests of their own.
    return [line for line in lines if not re.match(r"arena (serve|play \w+ human)", line)]


def output_of(line):
    env = {**os.environ, "PATH": f"{os.path.dirname(ARENA)}:{os.environ['PATH']}"}
    done = subprocess.run(
        line, shell=True, env=env, stdin=subprocess.DEVNULL, capture_output=True, text=True
    )
    assert done.returncode == 0, line + done.stdout + done.stderr
    return done.stdout


def test_the_readmes_commands_run():
    need_sandbox()
    for line in commands_in("README.md"):
        output_of(line)
    assert Path("site/index.html").exists()


def test_the_russian_guide_leads_to_a_bot_that_beats_greedy_and_to_a_final(monkeypatch):
    need("fpc")
    need_sandbox()
    monkeypatch.setenv("ARENA_LANG", "ru")
    beaten = []
    for line in commands_in("docs/ru.md"):
        command = line.partition("#")[0].strip()
        if command.startswith(
            ("arena play", "arena check", "arena compare", "arena league new club")
        ):
            command += " --seed 1"
        if command.startswith("arena league close"):
            arena("league", "submit", "club", "Аня", "bot.pas", "--late")
            arena("league", "submit", "club", "Боря", ROOT / "bots/starters/xonix.pas", "--late")
        said = output_of(command)
        if command.startswith("arena lesson"):
            file, language = ("bot.pas", "Pascal") if "pascal" in command else ("bot.py", "Python")
            code = said.partition("новые.")[2].partition("\n")[2]
            Path(file).write_text(with_lesson(Path(file).read_text("utf-8-sig"), code, language))
        if command.startswith("arena check"):
            beaten.append("arena lesson xonix voronoi" in said)
    assert beaten == [True, True]
    assert arena_json("league", "table", "final")["standings"][0]["name"] == "Аня"
    assert Path("final-site/show.html").exists()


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
