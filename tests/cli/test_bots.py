from click.testing import CliRunner

from arena.cli.bots import command
from arena.referees.programs import house_bots


def test_a_new_bundled_bot_is_listed_after_the_ladder(tmp_path, monkeypatch):
    (tmp_path / "xonix").mkdir()
    for name in ("cautious", "champion", "greedy"):
        (tmp_path / "xonix" / f"{name}_bot.py").write_text('"""A bot."""')
    monkeypatch.setattr(house_bots, "BUNDLED", tmp_path)
    lines = CliRunner().invoke(command, ["xonix"], catch_exceptions=False).output.splitlines()
    names = [line.split()[0] for line in lines if "A bot." in line]
    assert names == ["greedy", "champion", "cautious"]
