import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from arena.errors import InputError
from arena.messages import msg
from arena.referees.games.built_in.flood import Flood
from arena.referees.match.loop import Match
from arena.referees.records import files
from arena.referees.records.record import Participant
from arena.referees.records.settings import choose_settings
from arena.referees.records.timeline import Timeline
from tests.referees.match.test_loop import Scripted

JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text(max_size=5),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=2)
    ),
    max_leaves=5,
)


def random_game(seed=3, seats=2):
    """An opening that is the whole game needs no bots."""
    settings = choose_settings(Flood, seats, seed=seed, size="4x4", opening=20)
    return Match(Flood, settings, [Scripted() for _ in range(seats)]).run()


@pytest.fixture
def record():
    return random_game()


@given(st.integers(0, 10**9), st.integers(2, 4), st.text(min_size=1))
def test_any_game_is_read_back_as_it_was_written(seed, seats, text):
    played = random_game(seed, seats)
    bots = tuple(
        Participant(name=text, warning_messages=(text, msg("{a}", a=text))) for _ in range(seats)
    )
    record = replace(played, players=bots, logs={1: text})
    assert files.unpack_record(files.pack_record(record), "game") == record


@given(st.data(), JSON)
def test_a_replay_with_any_value_changed_opens_or_is_refused(data, value):
    document = holder = json.loads(files.encode(random_game()))
    while True:
        key = data.draw(
            st.sampled_from(list(holder if type(holder) is dict else range(len(holder))))
        )
        if not (isinstance(holder[key], dict | list) and holder[key] and data.draw(st.booleans())):
            break
        holder = holder[key]
    holder[key] = value
    try:
        record = files.decode(json.dumps(document).encode(), "game")
        timeline = Timeline.of(files.game_of(record), record)
    except InputError as error:
        assert "replay" in str(error)
    else:
        assert (timeline.turns, timeline.frames[-1].scores) == (record.turns, record.scores)


def opened(data):
    Path("game.json").write_bytes(data)
    record = files.read_replay(Path("game.json"))
    Timeline.of(files.game_of(record), record)
    return record


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_replay_opens_as_an_editor_saves_it(record, encoding):
    text = json.dumps(json.loads(files.encode(record)), indent=2).replace("\n", "\r\n")
    assert opened(text.encode(encoding)) == record


@pytest.mark.parametrize(
    ("change", "said"),
    [
        (lambda d: d.update(version=2, moves=7), "newer arena"),
        (lambda d: d.update(format="other"), "not an arena replay"),
        (lambda d: d.update(game="chess"), "isn't installed"),
        (lambda d: d.update(game="./evil.py"), "isn't installed"),
        (lambda d: d.update(game_file="evil.py"), "--game FILE"),
        (lambda d: d.update(scores=[99, 1]), "impossible moves"),
        (lambda d: d.update(seats=[0] * 200_000), "too large"),
        (lambda d: d.update(logs={"999": "x"}), "damaged"),
        (lambda d: d.pop("players"), "damaged"),
        (lambda d: d["moves"].__setitem__(0, "R"), "impossible move at turn 1"),
        (lambda d: d["moves"].__setitem__(0, "LR"), "impossible move at turn 1"),
        (lambda d: d["moves"].__setitem__(0, ""), "damaged"),
        (lambda d: d["seats"].__setitem__(0, 1), "impossible move at turn 1"),
        (lambda d: d["settings"].update(size=[10**9, 10**9]), "damaged"),
    ],
)
def test_a_wrong_replay_gets_one_line_that_says_why(record, change, said):
    document = json.loads(files.encode(record))
    change(document)
    with pytest.raises(InputError, match=said) as error:
        opened(json.dumps(document).encode())
    assert "\n" not in str(error.value)


@pytest.mark.parametrize("data", [b"", b"[]", b"print('hi')", b"\x89PNG\xff", b"[" * 100_000])
def test_other_files_are_no_replays(data):
    with pytest.raises(InputError, match="not an arena replay"):
        opened(data)


def test_a_cut_replay_is_called_truncated(record):
    data = files.encode(record)
    for size in range(30, len(data)):
        with pytest.raises(InputError, match="truncated"):
            files.decode(data[:size], "game.json")


def test_a_huge_file_is_refused_unread():
    with open("huge.json", "wb") as file:
        file.truncate(1 << 32)
    with pytest.raises(InputError, match="too large"):
        files.read_replay(Path("huge.json"))


def test_a_replay_is_kept_while_it_is_young_or_among_the_latest(record):
    first = files.save_played(record, None)
    old = first.rename(first.with_name("20010101-000000-000000.json"))
    paths = [files.save_played(record, None) for _ in range(files.KEEP_RECENT - 1)]
    assert old.exists()
    paths += [files.save_played(record, None) for _ in range(5)]
    assert sorted(old.parent.iterdir()) == paths
    assert files.last_replay() == paths[-1]
    assert not list(Path().iterdir())


def test_last_follows_a_named_replay_too(record):
    files.save_played(record, Path("mine.json"))
    assert files.last_replay() == Path("mine.json").absolute()


def test_a_bots_source_is_never_overwritten():
    Path("bot.py").write_text("print('D')")
    with pytest.raises(InputError, match="won't be replaced"):
        files.check_writable(Path("bot.py"))
