"""Data folders that are read-only, and ends that are clean."""

import shutil
import signal
import sqlite3
from contextlib import closing

import pytest
from conftest import album, kill_player, ok, processes, screen
from faults import library, read_only_data
from rig import wait_for


def test_a_read_only_data_folder_can_be_browsed_but_not_changed(home):
    ok(home, "import", album(home.path / "m", ["One"])[0].parent)
    with read_only_data(home) as run:
        assert "One" in run("search", "one").stdout
        result = run("playlist", "create", "Mix")
        assert result.returncode == 1 and "read-only" in result.stderr
        assert run("queue", "clear").returncode == 0 and len(processes(home, "--player")) == 1
        assert run("quit").returncode == 0 and not processes(home, "--player")


def test_a_read_only_data_folder_shows_what_a_crash_left_in_the_log(home):
    ok(home, "queue", "clear")
    ok(home, "playlist", "create", "Mix")
    kill_player(home)
    assert b"Mix" not in library(home).read_bytes()
    with read_only_data(home) as run:
        assert "Mix" in run("list", "playlists").stdout


@pytest.mark.parametrize("ending", ["no player", "quit", "q", "signal"])
def test_after_a_clean_end_the_librarys_one_file_is_whole(home, ending):
    terminal = None if ending == "no player" else screen(home)
    ok(home, "playlist", "create", "Mix")
    if ending == "quit":
        ok(home, "quit")
    elif ending == "q":
        terminal.press("q")
    elif ending == "signal":
        kill_player(home, signal.SIGTERM)
    assert wait_for(lambda: not processes(home, "--player"))
    with closing(sqlite3.connect(shutil.copy(library(home), home.path / "copy.sqlite"))) as copy:
        assert ("Mix",) in copy.execute("SELECT name FROM playlists").fetchall()
