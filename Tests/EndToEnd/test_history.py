"""The log of listens, and the built-in lists that go by it."""

import time

import pytest
from conftest import album, ok, only_on, screen, see, status_becomes, titles
from rig import wait_for

pytestmark = only_on("pulseaudio")


@pytest.fixture
def listener(sound):
    """Has heard all of Short, and then skipped Long."""
    [short] = album(sound.path / "m/a", ["Short"], seconds=0.6)
    long, _ = album(sound.path / "m/b", ["Long", "Unheard"], seconds=30, name="Other")
    ok(sound, "import", sound.path / "m")
    ok(sound, "play", short, long)
    status_becomes(sound, title="Long")
    assert wait_for(lambda: sound.json("status")["position"] > 1)
    ok(sound, "next")
    assert wait_for(lambda: len(sound.json("list", "history")) == 2)
    return sound


def test_listens_are_listed_newest_first_with_their_time_and_length(listener):
    ok(listener, "quit")
    skipped, whole = listener.json("list", "history")
    assert (whole["title"], whole["heard_seconds"], whole["skipped"], whole["plays"]) == ("Short", 0.6, False, 1)
    assert (skipped["title"], skipped["skipped"], skipped["plays"]) == ("Long", True, 0)
    assert 1 < skipped["heard_seconds"] < 15
    assert time.time() - 60 < whole["heard_at"] <= skipped["heard_at"] + 1 <= time.time() + 1
    assert time.strftime("%Y-%m-%d", time.gmtime(whole["heard_at"])) in ok(listener, "list", "history")


def test_clearing_keeps_the_play_counts_and_can_be_undone(listener):
    before = listener.json("list", "history")
    assert "2 listens" in ok(listener, "history", "clear")
    assert listener.json("list", "history") == []
    assert titles(listener, "search", "plays:1") == ["Short"]
    ok(listener, "undo")
    assert listener.json("list", "history") == before


def test_the_history_is_browsed_played_from_and_pruned_on_the_screen(listener):
    terminal = screen(listener)
    terminal.press(":section history\r")
    see(terminal, " of 0:30")
    terminal.press("J")
    see(terminal, "Only the queue and playlists")
    terminal.press("\r")
    status_becomes(listener, title="Long", state="playing")
    terminal.press("d")
    see(terminal, "Took 1 listen out")
    assert titles(listener, "list", "history") == ["Short"]
    assert titles(listener, "list", "queue") == ["Long", "Short"]


def test_built_in_lists_have_what_was_never_played_and_forgotten_favourites(listener):
    ok(listener, "favourite", "add", listener.path / "m/a", listener.path / "m/b/02.flac")
    assert titles(listener, "playlist", "show", "Never Played") == ["Long", "Unheard"]
    assert titles(listener, "playlist", "show", "Forgotten Favourites") == ["Unheard"]
