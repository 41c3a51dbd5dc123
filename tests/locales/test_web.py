"""The pages in Russian, and how a server chooses each reader's language."""

import html
import re

import pytest

from tests.server.serving import new_league, serving
from tests.support import arena, need_sandbox

RUSSIAN = {"Accept-Language": "ru-RU,ru;q=0.9,en;q=0.8"}
ENGLISH = {"Accept-Language": "en-GB"}


def language_of(answer):
    return re.search('<html lang="(.*?)"', answer.text)[1]


def test_a_replay_page_is_in_the_language_of_its_command(tmp_path, monkeypatch):
    monkeypatch.setenv("ARENA_LANG", "ru")
    arena("play", "flood", "random", "random", "--size", "3x3")
    arena("replay", "last", "--html", tmp_path / "game.html")
    page = (tmp_path / "game.html").read_text(encoding="utf-8")
    assert '<html lang="ru">' in page
    assert "random против random" in page
    assert "До первого хода." in page


def test_a_page_says_once_how_a_bot_ended(tmp_path, monkeypatch):
    monkeypatch.setenv("ARENA_LANG", "ru")
    (tmp_path / "ann.py").write_text("input()\nraise SystemExit(3)\n")
    arena("play", "xonix", tmp_path / "ann.py", "random")
    arena("replay", "last", "--html", tmp_path / "game.html")
    page = (tmp_path / "game.html").read_text(encoding="utf-8")
    assert "<p>Бот завершился с кодом ошибки 3.</p>" in page


@pytest.fixture
def russian_server(monkeypatch):
    need_sandbox()
    monkeypatch.setenv("ARENA_LANG", "ru")
    with serving(new_league("spring")) as server:
        yield server


def test_an_example_marks_only_the_cells_that_its_move_took(russian_server):
    section = russian_server.get("/rules").text.partition('class="examples"')[2]
    examples = section.split("</figure>")[:2]
    assert [example.count("owned fresh") for example in examples] == [1, 1]


def test_a_server_answers_each_reader_in_their_language(russian_server):
    server = russian_server
    for accepted, language in [
        ("en-US,en;q=0.9,ru;q=0.8", "en"),
        ("de, en;q=0.2, RU;q=0.5", "ru"),
        ("uk,en;q=0.1", "en"),
        ("en;q=0", "ru"),
        ("de", "ru"),
        (";q=x,,*", "ru"),
    ]:
        page = server.get("/", headers={"Accept-Language": accepted})
        assert language_of(page) == language
        assert ("Latest games" if language == "en" else "Последние партии") in page.text
    assert "Такой страницы нет." in server.get("/nowhere", headers=RUSSIAN).text
    assert server.get("/api/nothing", headers=ENGLISH).json == {"error": "There is no such page."}

    # The switch leads back to its page, and outweighs the browser from then on.
    page = server.get("/games?faults=1", headers=RUSSIAN).text
    switched = server.get(html.unescape(re.search('href="([^"]*)" lang="en"', page)[1]))
    assert switched.headers["Location"] == "/games?faults=1"
    cookie = {"Cookie": switched.headers["Set-Cookie"].partition(";")[0]}
    assert language_of(server.get("/rules", headers=RUSSIAN | cookie)) == "en"
    refused = server.get("/language?lang=xx&back=//school.example")
    assert (refused.headers["Location"], refused.headers["Set-Cookie"]) == ("/", None)

    # One stored verdict reads in both languages.
    [token] = server.invite("anna")
    submission = server.submit(token, "bot.py", "input()\nprint('DEBUG', flush=True)\ninput()\n")
    assert submission["detail"].isascii()
    russian, english = (
        server.get(f"/versions/{submission['id']}", token, headers=headers).text
        for headers in (RUSSIAN, ENGLISH)
    )
    assert "is not a move" in english
    assert not re.search("[а-я]", english.replace("По-русски", ""))
    assert "отклонена" in russian
    assert "is not a move" not in russian
    assert "prints only moves" not in russian

    # Switching the cards prints the same links again.
    batch = server.post("/host/invite", server.host, names="boris\nvera").headers["Location"]
    cards, again = (server.get(batch + query, server.host).text for query in ("", "&lang=en"))
    links = re.findall(r"/enter#\w+", cards)
    assert "Никому не показывайте." in cards
    assert "Show it to nobody." in again
    assert [link in again for link in links] == [True, True]
