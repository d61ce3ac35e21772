"""Kills, full disks and damaged libraries. SEGUE_KILLS sets how many kills each test makes."""

import os
import random
import shutil
import signal
import sqlite3
import time
from contextlib import closing, contextmanager
from pathlib import Path

import mutagen
import pytest
from conftest import album, encode, fails, kill_player, many_songs, noise, ok, processes, screen, titles
from rig import SEGUE, wait_for
from test_library import with_file_limit

KILLS = int(os.environ.get("SEGUE_KILLS", 4))


def library(home):
    return home.path / ".local/share/segue/library.sqlite"


def assert_consistent(home):
    finding = next(entry for entry in home.json("doctor") if entry["check"] == "database")
    assert finding["status"] == "ok", finding


def killed_within(home, seconds, *arguments):
    """Kills a command, and any player, at a random moment. Tells whether the command had succeeded by then."""
    process = home.start(SEGUE, *arguments)
    time.sleep(random.uniform(0, seconds))
    if processes(home, "--player"):
        kill_player(home)
    process.kill()
    succeeded = process.wait() == 0
    assert wait_for(lambda: not processes(home, "--player") and not processes(home, "--media-helper"))
    return succeeded


@pytest.fixture(autouse=True)
def seeded():
    random.seed(7)


def test_a_killed_import_goes_on_where_it_stopped(home):
    music = many_songs(home.path / "big", 8000)
    for _ in range(KILLS):
        shutil.rmtree(library(home).parent, ignore_errors=True)
        killed_within(home, 0.5, "import", music)
        assert_consistent(home)
        kept = len(home.json("list", "songs"))
        counts = home.json("import", music)
        assert (counts["added"], counts["unchanged"]) == (8000 - kept, kept)


def test_every_confirmed_playlist_edit_survives_a_kill(home):
    song = album(home.path / "m", ["One"])[0]
    ok(home, "playlist", "create", "Mix")
    least = 0
    for _ in range(KILLS):
        ok(home, "queue", "clear")
        ok(home, "playlist", "add", "Mix", song)
        least += 1 + killed_within(home, 0.03, "playlist", "add", "Mix", song)
        found = len(ok(home, "playlist", "show", "Mix").splitlines())
        assert found in (least, least + 1)
        least = found
    assert_consistent(home)


def test_a_killed_tag_write_leaves_the_old_file_or_the_new(home):
    song = encode(home.path / "m/a.flac", noise(20), title="0")
    ok(home, "import", song.parent)
    for number in range(1, KILLS + 1):
        before = mutagen.File(song)["title"]
        confirmed = killed_within(home, 0.5, "edit", song, "--set", f"title={number}", "--write")
        assert mutagen.File(song)["title"] in ([[str(number)]] if confirmed else [before, [str(number)]])
        home.run("ffmpeg", "-xerror", "-i", song, "-f", "null", "-").check_returncode()
    ok(home, "sync")
    assert len(home.json("list", "songs")) == 1
    assert_consistent(home)


def test_a_killed_copy_is_never_taken_for_a_whole_one_and_is_resumed(home):
    files = [encode(home.path / f"m/{n}.wav", noise(20, n)) for n in range(4)]
    ok(home, "import", home.path / "m")
    copies = library(home).parent / "offline"
    for _ in range(KILLS):
        ok(home, "offline", "clear")
        killed_within(home, 0.15, "offline", "add", home.path / "m")
        for song in home.json("search", "is:offline"):
            assert (copies / str(song["id"])).read_bytes() == Path(song["path"]).read_bytes()
    with closing(sqlite3.connect(library(home))) as database:
        wanted = database.execute("SELECT count(*) FROM copies").fetchone()[0]
    ok(home, "queue", "clear")
    assert wanted in (0, len(files)) and wait_for(lambda: len(home.json("search", "is:offline")) == wanted)


def test_a_full_disk_stops_an_import_clearly_and_loses_nothing(home):
    music = many_songs(home.path / "big", 6000)
    ok(home, "playlist", "create", "Kept")
    result = with_file_limit(home, 1_500_000, "import", music)
    assert result.returncode == 1 and "library.sqlite" in result.stderr
    assert_consistent(home)
    ok(home, "sync")
    assert len(home.json("list", "songs")) == 6000 and "Kept" in ok(home, "list", "playlists")


@contextmanager
def read_only_data(home):
    """Gives a way to run commands while the data folder cannot be written."""

    def run(*arguments):
        # Permissions do not bind root until it gives up the right to override them.
        drop = ["setpriv", "--bounding-set=-dac_override"] if os.getuid() == 0 else []
        return home.run(*drop, SEGUE, *arguments)

    for path in [*library(home).parent.iterdir(), library(home).parent]:
        path.chmod(0o555)
    try:
        yield run
    finally:
        library(home).parent.chmod(0o755)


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


def test_a_damaged_library_is_set_aside_and_its_backup_offered(home):
    ok(home, "import", album(home.path / "m", ["One"])[0].parent)
    for leftover in library(home).parent.glob("library.sqlite-*"):
        leftover.unlink()
    library(home).write_bytes(b"garbage" * 1000)
    assert "segue restore" in fails(home, "list", "songs")
    assert [path.read_bytes() for path in library(home).parent.glob("*.damaged-*[0-9]")] == [b"garbage" * 1000]
    ok(home, "restore")
    assert titles(home, "list", "songs") == ["One"]


def test_a_mount_that_hangs_goes_offline_and_its_song_is_skipped(sound):
    remote, local = album(sound.path / "far", ["Remote"], 5)[0], album(sound.path / "near", ["Local"], 60, name="B")[0]
    mount = sound.path / "mount"
    mount.mkdir()
    server = sound.start("bindfs", "-f", "-o", "attr_timeout=0,entry_timeout=0", remote.parent, mount, service=True)
    wait_for(lambda: server.poll() is not None or mount.is_mount())
    if not mount.is_mount():
        pytest.skip("this machine allows no FUSE mounts")

    def states():
        return [source["state"] for source in sound.json("list", "sources")]

    try:
        ok(sound, "import", mount, local.parent)
        ok(sound, "play", local, mount / remote.name, local)
        server.send_signal(signal.SIGSTOP)
        ok(sound, "next")
        assert titles(sound, "search", "remote") == ["Remote"]
        assert wait_for(lambda: sound.json("status")["song"]["title"] == "Local", 40, 0.3)
        assert states() == ["offline", "online"]
        server.send_signal(signal.SIGCONT)
        assert wait_for(lambda: states() == ["online", "online"], 20, 0.3)
    finally:
        server.send_signal(signal.SIGCONT)
        server.terminate()
        server.wait()
