"""Libraries that released programs wrote. `format_sample.py` makes the samples."""

import gzip
import json
import os
import random
import shutil
import sqlite3
import subprocess
import tarfile
import time
from contextlib import closing
from pathlib import Path

import pytest
from conftest import fails, heard, ok, only_on, titles
from faults import KILLS, assert_consistent, library, read_only_data
from format_sample import reports
from rig import SEGUE, wait_for
from test_library import with_file_limit

FORMATS = Path(__file__).with_name("formats")
INDEXES_MADE_ON_DEMAND = {"assets_by_fingerprint", "assets_by_soundprint"}
each_sample = pytest.mark.parametrize("sample", sorted(FORMATS.glob("*.tar.gz")), ids=lambda path: path.name)


def unpack(home, sample=FORMATS / "1.tar.gz"):
    """Gives the home the sample's data folder, and returns what its program printed."""
    shutil.rmtree(library(home).parent, ignore_errors=True)
    with tarfile.open(sample) as packed:
        packed.extractall(home.path / "sample")
    library(home).parent.parent.mkdir(parents=True, exist_ok=True)
    (home.path / "sample/data").rename(library(home).parent)
    return json.loads((home.path / "sample/printed.json").read_text())


def query(path, sql):
    with closing(sqlite3.connect(path)) as database:
        return database.execute(sql).fetchone()[0]


def schema(home):
    """Its statements without their layout."""
    with closing(sqlite3.connect(library(home))) as database:
        statements = database.execute("SELECT name, sql FROM sqlite_schema WHERE sql NOT NULL").fetchall()
    return {"".join(sql.split()) for name, sql in statements if name not in INDEXES_MADE_ON_DEMAND}


def swell(home, songs):
    """Adds songs outside a library of format 1, so that migrating it takes a while."""
    with closing(sqlite3.connect(library(home))) as database, database:
        database.executemany(
            "INSERT INTO songs (path, place, title, composer, compilation, added) VALUES (?, 0, ?, ?, 0, 1)",
            ((f"/elsewhere/{number}.mp3".encode(), f"Song {number}", f"Composer {number}") for number in range(songs)),
        )
    return query(library(home), "SELECT count(*) FROM songs")


def with_fields_of(old, new):
    """Later programs may add JSON fields."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {key: with_fields_of(old[key], value) for key, value in new.items() if key in old}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return list(map(with_fields_of, old, new))
    return new


def is_unknown(row):
    """Whether it stands for the songs without an album or an artist."""
    return row.startswith("Unknown a") if isinstance(row, str) else row.get("id") == 0


def assert_reports(home, printed):
    """Later programs may add unknown rows, and rank searches otherwise."""
    now = reports(home, only=printed)
    for call, text in printed.items():
        parse = json.loads if "--json" in call else str.splitlines
        old, new = parse(text), parse(now[call])
        if isinstance(old, list) and not any(map(is_unknown, old)):
            new = [row for row in new if not is_unknown(row)]
        if call.startswith("search"):
            old, new = sorted(old, key=str), sorted(new, key=str)
        assert with_fields_of(old, new) == old, call


@each_sample
def test_each_released_format_opens_whole(home, sample):
    printed = unpack(home, sample)
    assert_reports(home, printed["plugged in"])
    ok(home, "sync")
    assert_reports(home, printed["unplugged"])
    assert query(library(home), "PRAGMA user_version") > 1


@each_sample
def test_an_old_library_comes_to_have_the_schema_of_a_new_one(home, sample):
    """It fails when a released format is edited, which only new libraries would notice."""
    ok(home, "playlist", "create", "Mix")
    new = schema(home)
    home.segue("quit")
    unpack(home, sample)
    ok(home, "list", "songs")
    assert schema(home) == new


def test_a_library_file_alone_opens_whole(home):
    library(home).parent.mkdir(parents=True)
    library(home).write_bytes(gzip.decompress((FORMATS / "1.sqlite.gz").read_bytes()))
    assert titles(home, "search", "harbor lihgts") == ["Harbour Lights"]
    assert titles(home, "playlist", "show", "Mix") == ["Edited", "Harbour Lights", "Edited"]
    assert titles(home, "list", "queue") == ["Harbour Lights", "Edited"]
    assert_consistent(home)


@each_sample
def test_with_its_music_back_an_old_library_keeps_its_edits_removals_and_choices(home, sample):
    printed = unpack(home, sample)
    before = home.json("list", "songs")
    music = home.path / "sample/music"

    counts = home.json("source", "move", printed["music"], music)
    assert (counts["added"], counts["missing"], counts["skipped"]) == (0, 1, 1)
    moved = json.loads(json.dumps(before).replace(printed["music"], str(music)))
    after = home.json("list", "songs")
    assert [song["id"] for song in after] == [song["id"] for song in moved]
    assert [song for song in after if song["available"]] == [song for song in moved if song["available"]]
    assert_consistent(home)


@each_sample
@only_on("pulseaudio")
def test_an_old_librarys_offline_copies_and_bookmarks_still_play(sound, sample):
    printed = unpack(sound, sample)
    ok(sound, "sync")
    for setting in ["repeat off", "speed 1"]:
        ok(sound, *setting.split())
    assert len(heard(sound, f"{printed['music']}/chosen/harbours/01.mp3")) > 4000

    ok(sound, "source", "move", printed["music"], sound.path / "sample/music")
    ok(sound, "play", sound.path / "sample/music/chosen/book.flac")
    assert 300 <= sound.json("status")["position"] < 310


@each_sample
def test_an_old_librarys_backup_is_restored_whole(home, sample):
    printed = unpack(home, sample)
    ok(home, "restore")
    assert_reports(home, printed["plugged in"])


def test_a_migration_first_keeps_a_backup_in_the_old_format(home):
    unpack(home)
    songs = query(library(home), "SELECT count(*) FROM songs")
    ok(home, "list", "songs")
    backup = library(home).parent / "backups/format-1.sqlite"
    assert query(backup, "PRAGMA user_version") == 1
    assert query(backup, "SELECT count(*) FROM songs") == songs


def test_an_old_library_that_is_read_only_can_be_browsed(home):
    printed = unpack(home)
    before = library(home).read_bytes()
    with read_only_data(home) as run:
        assert run("list", "songs").stdout == printed["plugged in"]["list songs"]
        assert run("search", "dvorak").stdout == printed["plugged in"]["search dvorak"]
        assert "read-only" in run("playlist", "create", "New").stderr
    assert library(home).read_bytes() == before


def test_a_migration_shows_its_progress(home):
    unpack(home)
    swell(home, 20_000)
    screen, stderr = os.openpty()
    result = subprocess.run([SEGUE, "list", "genres"], env=home.env, stdout=subprocess.PIPE, stderr=stderr)
    os.close(stderr)
    with open(screen, "rb", buffering=0) as shown:
        lines = shown.read(4096).decode().split("\r\x1b[K")
    assert result.stdout == b"Classical\n"
    assert "Upgrading the library: making a backup" in lines and "Upgrading the library: 50%" in lines
    assert lines[-1] == ""


def test_commands_that_start_at_once_migrate_once(home):
    printed = unpack(home)
    swell(home, 20_000)
    commands = [home.start(SEGUE, "list", "songs", stdout=subprocess.PIPE) for _ in range(4)]
    assert [command.communicate()[0].decode() for command in commands] == [printed["plugged in"]["list songs"]] * 4
    assert query(library(home).parent / "backups/format-1.sqlite", "PRAGMA user_version") == 1


def test_a_killed_migration_loses_nothing(home):
    printed = unpack(home)
    songs = swell(home, 60_000)
    original = shutil.copy(library(home), home.path / "original.sqlite")
    started = time.monotonic()
    ok(home, "list", "genres")
    seconds = time.monotonic() - started

    moments, interrupted = random.Random(7), 0
    for _ in range(KILLS):
        unpack(home)
        shutil.copy(original, library(home))
        process = home.start(SEGUE, "list", "genres")
        assert wait_for(lambda: any((library(home).parent / "backups").glob("[.f]*")), step=0.002)
        time.sleep(moments.uniform(0, seconds / 2))
        process.kill()
        process.wait()
        interrupted += query(library(home), "PRAGMA user_version") == 1
        assert_reports(home, printed["plugged in"])
        assert query(library(home), "SELECT count(*) FROM songs") == songs
    assert interrupted


@pytest.mark.parametrize("room", [0.5, 1.1], ids=["for no backup", "for the backup alone"])
def test_a_full_disk_stops_a_migration_clearly_and_loses_nothing(home, room):
    printed = unpack(home)
    swell(home, 20_000)
    before = library(home).read_bytes()

    result = with_file_limit(home, int(len(before) * room), "list", "songs")
    assert result.returncode == 1 and "could not be upgraded, and is as it was" in result.stderr
    assert (library(home).parent / "backups/format-1.sqlite").exists() == (room > 1)
    assert library(home).read_bytes() == before
    assert_reports(home, printed["plugged in"])


def test_a_newer_library_is_refused_untouched(home):
    ok(home, "list", "songs")
    with closing(sqlite3.connect(library(home))) as database:
        database.execute("PRAGMA user_version = 999")
    before = library(home).read_bytes()
    assert "newer Segue" in fails(home, "list", "songs")
    assert "newer Segue" in fails(home, "queue", "clear")
    assert library(home).read_bytes() == before
