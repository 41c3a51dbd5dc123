"""Photograph three of a contest's pages on a phone as docs/contest.png.

Run `python -m docs.draw_contest` in a clone, with Chromium installed.
"""

import base64
import shutil
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.server.serving import serving
from tests.support import ROOT, arena
from tests.web.conftest import QUIET

STARTER = (ROOT / "bots/starters/xonix.py").read_text()
WALK = "R" * 6 + "D" * 5 + "L" * 6 + "U" * 4 + "R" * 7 + "DD"
FRAME = "width:300px;margin:6px;border:1px solid #b8c0cc;border-radius:14px"

with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
    folder = Path(scratch, "club")
    arena("league", "new", folder, "xonix", "greedy", "random", "--opening", 2, "--seed", 1)
    program = shutil.which("chromium-headless-shell") or shutil.which("chromium")
    browser = playwright.chromium.launch(executable_path=program, args=QUIET)
    page = browser.new_page(viewport={"width": 390, "height": 660})
    pictures = []
    with serving(folder) as server:
        anna, bob = server.invite("Anna", "Bob")
        server.submit(bob, "bot.py", STARTER.replace('"L": (0, -1), ', ""))
        version = server.submit(anna, "bot.py", STARTER)
        server.settled_table(bots=4)
        server.post("/play/start", anna, opponent="greedy")
        for move in WALK:
            server.post("/play/move", anna, move=move)
        page.set_extra_http_headers({"Authorization": f"Bearer {anna}"})
        for path in ("/play", f"/versions/{version['id']}", "/"):
            page.goto(server.url + path)
            pictures.append(base64.b64encode(page.screenshot()).decode())
    sheet = browser.new_page()
    images = "".join(f"<img style='{FRAME}' src='data:image/png;base64,{p}'>" for p in pictures)
    sheet.set_content(f"<div style='display:flex;width:max-content'>{images}</div>")
    sheet.locator("div").screenshot(path=ROOT / "docs/contest.png", omit_background=True)
