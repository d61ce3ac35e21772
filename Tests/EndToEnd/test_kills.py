"""`kill -9` in the middle of work. Only a kill that is seen to have landed there counts."""

import random
import shutil
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import mutagen
import pytest
from conftest import album, encode, many_songs, noise, ok, processes, screen, see, titles
from faults import KILLS, assert_consistent, drafts, kill_all, library, writer_held
from rig import SEGUE, wait_for


@pytest.fixture(autouse=True)
def seeded():
    random.seed(7)


def kill_until_enough_land(attempt):
    """`attempt` kills, checks what is left, and tells whether it caught the work half done."""
    landed = 0
    for number in range(1, 10 * KILLS + 20):
        landed += attempt(number)
        if landed == KILLS:
            return
    pytest.fail(f"only {landed} kills landed in the middle of the work")


def kill_soon(home, arguments, has_begun, within):
    """Kills a command at a random moment after its work has begun, and tells whether it had succeeded by then."""
    command = home.start(SEGUE, *arguments)
    assert wait_for(lambda: command.poll() is not None or has_begun(), 30, 0.001)
    time.sleep(random.uniform(0, within))
    kill_all(home, [command])
    return command.wait() == 0


def test_a_killed_import_goes_on_where_it_stopped(home):
    music = many_songs(home.path / "big", 8000)

    def has_songs():
        with closing(sqlite3.connect(library(home))) as database:
            return database.execute("SELECT 1 FROM songs").fetchone()

    def attempt(_):
        shutil.rmtree(library(home).parent, ignore_errors=True)
        ok(home, "list", "songs")
        kill_soon(home, ["import", music], has_songs, within=0.3)
        assert_consistent(home)
        kept = len(home.json("list", "songs"))
        counts = home.json("import", music)
        assert (counts["added"], counts["unchanged"]) == (8000 - kept, kept)
        return 0 < kept < 8000

    kill_until_enough_land(attempt)


def test_a_killed_first_start_is_not_taken_for_damage(home):
    def attempt(_):
        shutil.rmtree(library(home).parent, ignore_errors=True)
        succeeded = kill_soon(home, ["list", "songs"], library(home).parent.exists, within=0.01)
        assert home.json("list", "songs") == []
        return not succeeded

    kill_until_enough_land(attempt)


def test_a_killed_tag_write_leaves_the_old_file_or_the_new(home):
    song = encode(home.path / "m/a.flac", noise(20), title="0")
    ok(home, "import", song.parent)

    def attempt(number):
        before = mutagen.File(song)["title"]
        for draft in drafts(song.parent):
            draft.unlink()
        edit = ["edit", song, "--set", f"title={number}", "--write"]
        confirmed = kill_soon(home, edit, lambda: drafts(song.parent), within=0.1)
        assert mutagen.File(song)["title"] in ([[str(number)]] if confirmed else [before, [str(number)]])
        home.run("ffmpeg", "-xerror", "-i", song, "-f", "null", "-").check_returncode()
        return bool(drafts(song.parent))

    kill_until_enough_land(attempt)
    ok(home, "edit", song, "--set", "title=Last", "--write")
    assert list(song.parent.iterdir()) == [song]
    ok(home, "sync")
    assert titles(home, "list", "songs") == ["Last"]
    assert_consistent(home)


def test_a_killed_copy_is_never_taken_for_a_whole_one_and_is_resumed(home):
    files = [encode(home.path / f"m/{n}.wav", noise(30, n)) for n in range(4)]
    ok(home, "import", home.path / "m")
    copies = library(home).parent / "offline"

    def whole_copies():
        songs = home.json("search", "is:offline")
        for song in songs:
            assert (copies / str(song["id"])).read_bytes() == Path(song["path"]).read_bytes()
        return len(songs)

    def attempt(_):
        ok(home, "offline", "clear")
        assert not drafts(copies)
        kill_soon(home, ["offline", "add", home.path / "m"], lambda: drafts(copies), within=0.06)
        return whole_copies() < len(files) and bool(drafts(copies))

    kill_until_enough_land(attempt)
    ok(home, "queue", "clear")
    assert wait_for(lambda: whole_copies() == len(files), 30)
    assert not drafts(copies)


def test_a_killed_backup_leaves_none_or_a_whole_one(home):
    ok(home, "import", many_songs(home.path / "big", 4000))
    backups = library(home).parent / "backups"

    def attempt(number):
        shutil.rmtree(backups, ignore_errors=True)
        kill_soon(home, ["playlist", "create", number], lambda: drafts(backups), within=0.05)
        for backup in backups.glob("*.sqlite"):
            assert "4,000 songs" in ok(home, "restore", backup)
        return bool(drafts(backups))

    kill_until_enough_land(attempt)
    ok(home, "playlist", "create", "Last")
    assert [backup.name[:6] for backup in backups.iterdir()] == ["daily-"]


@pytest.mark.parametrize("origin", ["screen", "shell"])
def test_a_confirmed_queue_edit_survives_a_kill_while_the_writer_is_busy(home, origin):
    ok(home, "enqueue", *album(home.path / "m", ["One", "Two", "Three"]))
    terminal = screen(home)
    terminal.press("3")
    see(terminal, "Three")
    with writer_held(home):
        if origin == "screen":
            terminal.press("Gd")
            see(terminal, "Removed 1 song")
        else:
            ok(home, "queue", "remove", 3)
        kill_all(home, [terminal.process])
    assert titles(home, "list", "queue") == ["One", "Two"]

    # The next player puts it in the library, whose one file is then whole.
    ok(home, "queue", "move", 1, 2)
    ok(home, "quit")
    assert not processes(home, "--player") and not list(library(home).parent.glob("*-session"))
    assert titles(home, "list", "queue") == ["Two", "One"]
