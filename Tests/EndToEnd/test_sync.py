"""Importing, and never losing anything."""

import json
import os
import shutil
import signal
import sqlite3
import unicodedata
from contextlib import closing

import mutagen
import pytest
from conftest import album, bytes_read_by_player, encode, fails, many_songs, noise, ok, processes, screen, titles
from faults import library
from rig import SEGUE, Home, wait_for


def nfc(value):
    if isinstance(value, list):
        return [nfc(item) for item in value]
    return unicodedata.normalize("NFC", value) if isinstance(value, str) else value


def ids(home):
    return {song["title"]: song["id"] for song in home.json("list", "songs")}


def availability(home, *command):
    return [song["available"] for song in home.json(*command)]


def test_the_awkward_library_is_read_searched_and_listed_right(home, awkward):
    expected = json.loads((awkward / "expected.json").read_text())
    assert home.json("import", awkward / "music") == {
        "added": 53,
        "updated": 0,
        "unchanged": 0,
        "missing": 0,
        "skipped": 3,
    }
    songs = {nfc(song["path"]): song for song in home.json("list", "songs")}
    for track in expected["tracks"]:
        name = track.get("path") or bytes.fromhex(track["path_hex"]).decode(errors="replace")
        song = songs[nfc(f"{awkward}/music/{name}")]
        for field, value in track["expect"].items():
            assert song[field] == (pytest.approx(value, abs=0.2) if field == "duration" else nfc(value)), track["why"]
    assert {entry["path"] for entry in home.json("list", "skipped")} == {
        f"{awkward}/music/{p}" for p in expected["unreadable"]
    }
    albums = [{key: found[key] for key in ("album", "album_artist", "tracks")} for found in home.json("list", "albums")]
    assert all(wanted in albums for wanted in expected["albums"])
    for search in expected["searches"]:
        assert titles(home, "search", "--", search["query"])[:1] == [nfc(search["top_title"])], search["why"]
    for playlist in expected["playlists"]:
        ok(home, "playlist", "import", awkward / "playlists" / playlist["path"], "--name", playlist["path"])
        assert titles(home, "playlist", "show", playlist["path"]) == playlist["titles"]
    assert "\x1b" not in ok(home, "list", "songs")
    assert home.json("sync") == {"added": 0, "updated": 0, "unchanged": 53, "missing": 0, "skipped": 3}


@pytest.mark.parametrize("suffix", ["mp3", "flac", "m4a", "ogg", "opus", "wav", "aiff"])
def test_cut_off_and_fake_files_are_skipped_with_a_reason(home, suffix):
    whole = encode(home.path / f"m/whole.{suffix}", noise(3))
    (home.path / f"m/cut.{suffix}").write_bytes(whole.read_bytes()[: whole.stat().st_size // 2])
    (home.path / f"m/fake.{suffix}").write_bytes(b"plain words\n" * 500)
    os.mkfifo(home.path / f"m/pipe.{suffix}")
    ok(home, "import", whole.parent)
    assert titles(home, "list", "songs") == ["whole"]
    reasons = [entry["reason"] for entry in home.json("list", "skipped")]
    assert len(reasons) == 2 and "cut off" in reasons[0] and "not audio" in reasons[1]


def test_a_missing_folder_is_named(home):
    assert "nowhere: No such file" in fails(home, "import", home.path / "nowhere")


@pytest.mark.parametrize("leaves_mount_point", [False, True])
def test_an_unplugged_source_is_offline_and_returns_whole(sound, leaves_mount_point):
    drive = album(sound.path / "drive", ["One", "Two"])[0].parent
    local = album(sound.path / "local", ["Local"], seconds=20, name="Other")[0]
    ok(sound, "import", drive, local.parent)
    before = ids(sound)
    ok(sound, "playlist", "create", "Mix")
    ok(sound, "playlist", "add", "Mix", drive, local)
    drive.rename(sound.path / "away")
    if leaves_mount_point:
        drive.mkdir()
    ok(sound, "sync")
    ok(sound, "clean")
    assert availability(sound, "playlist", "show", "Mix") == [False, False, True]
    ok(sound, "playlist", "play", "Mix")
    assert sound.json("status")["song"]["title"] == "Local"
    (sound.path / "away").rename(drive)
    assert wait_for(lambda: availability(sound, "list", "queue") == [True, True, True], 15)
    assert ids(sound) == before


def test_moved_swapped_and_retagged_files_keep_their_ids(home):
    one, two, three, four = album(home.path / "a", ["One", "Two", "Three", "Four"])
    other = album(home.path / "b", ["Other"], name="Else")[0].parent
    ok(home, "import", one.parent, other)
    before = ids(home)
    shutil.move(one, other / "moved.flac")
    two.rename(one)
    three.rename(two)
    one.rename(three)
    retagged = mutagen.File(four)
    retagged["genre"] = "Folk"
    retagged.save()
    four.rename(four.with_name("renamed.flac"))
    assert home.json("sync") == {"added": 0, "updated": 4, "unchanged": 1, "missing": 0, "skipped": 0}
    assert ids(home) == before


def test_a_copy_is_a_second_song_and_a_gone_file_stays_until_cleaned(home):
    one, two = album(home.path / "m", ["One", "Two"])
    shutil.copy2(one, one.with_name("copy.flac"))
    ok(home, "import", one.parent)
    two.unlink()
    assert home.json("sync")["missing"] == 1
    assert availability(home, "list", "songs") == [True, True, False]
    ok(home, "clean")
    assert titles(home, "list", "songs") == ["One", "One"]


def test_nested_repeated_and_linked_sources_make_no_duplicates(home):
    album(home.path / "m/inner", ["Inner"])
    album(home.path / "outside", ["Outside"], name="Else")
    (home.path / "alias").symlink_to("m")
    for name, target in [("again", "inner"), ("out1", "../outside"), ("out2", "../outside"), ("inner/up", "..")]:
        (home.path / "m" / name).symlink_to(target)
    for path in ["m/inner", "m", "alias", "m/inner", "outside"]:
        ok(home, "import", home.path / path)
    ok(home, "sync")
    assert sorted(titles(home, "list", "songs")) == ["Inner", "Outside"]
    assert availability(home, "list", "songs") == [True, True]
    assert len(home.json("list", "sources")) == 2


def test_a_source_pointed_at_its_new_place_keeps_its_songs(home):
    old = album(home.path / "old", ["One", "Two"])[0].parent
    ok(home, "import", old)
    before = ids(home)
    shutil.copytree(old, home.path / "new", copy_function=shutil.copy)
    shutil.rmtree(old)
    ok(home, "source", "move", old, home.path / "new")
    assert ids(home) == before and availability(home, "list", "songs") == [True, True]


def test_what_was_removed_stays_out_until_it_is_named(home):
    one, _ = album(home.path / "m", ["One", "Two"])
    ok(home, "import", one.parent)
    ok(home, "remove", one)
    one.touch()
    ok(home, "sync")
    assert titles(home, "list", "songs") == ["Two"] and one.exists()
    ok(home, "import", one)
    assert titles(home, "list", "songs") == ["One", "Two"]


def test_changes_arrive_by_themselves_while_the_player_runs(home):
    one, _ = album(home.path / "m", ["One", "Two"])
    ok(home, "import", one.parent)
    album(home.path / "m/while away", ["Early"], name="B")
    terminal = screen(home)
    terminal.press("\t")
    assert terminal.shows("Early")
    album(home.path / "m/new/deep", ["Late"], name="C")
    assert terminal.shows("Late")
    one.unlink()
    assert wait_for(lambda: titles(home, "search", "is:missing") == ["One"])


def bytes_read_once_at_rest(home):
    """The player is at rest when it has read nothing for half a second."""
    totals = [None]

    def has_stopped_reading():
        totals.append(bytes_read_by_player(home))
        return totals[-1] == totals[-2]

    assert wait_for(has_stopped_reading, 30, 0.5)
    return totals[-1]


def bytes_read_to_add_one_song(count):
    """By a running player with `count` songs. The test looks in the database, as a search would add to the total."""
    with Home() as home:
        music = many_songs(home.path / "big", count)
        new = encode(home.path / "new.mp3", noise(0.1))
        ok(home, "import", music)
        ok(home, "queue", "clear")
        ok(home, "sync")
        before = bytes_read_once_at_rest(home)
        new.rename(next(music.glob("*/*")) / new.name)
        with closing(sqlite3.connect(library(home))) as database:
            assert wait_for(lambda: database.execute("SELECT count(*) FROM songs").fetchone() == (count + 1,))
        return bytes_read_once_at_rest(home) - before


def test_one_new_file_costs_a_large_library_little_more_reading_than_a_small_one():
    small = bytes_read_to_add_one_song(2_000)
    large = bytes_read_to_add_one_song(20_000)
    assert large < 3 * small


def test_two_imports_at_once_add_each_song_once(home):
    music = many_songs(home.path / "big", 3000)
    assert [process.wait() for process in [home.start(SEGUE, "import", music) for _ in range(2)]] == [0, 0]
    assert len(home.json("list", "songs")) == 3000


def test_a_file_that_crashes_the_tag_reader_is_skipped_and_the_import_ends(home):
    song = album(home.path / "m", ["One"], suffix="wv")[0]
    for n in range(1500):
        os.link(song, song.with_name(f"copy {n}.wv"))
    importer = home.start(SEGUE, "import", song.parent)
    assert wait_for(lambda: processes(home, "--media-helper"), step=0.001)
    os.kill(processes(home, "--media-helper")[0], signal.SIGSEGV)
    assert importer.wait() == 0
    assert ["crashed" in entry["reason"] for entry in home.json("list", "skipped")] == [True]
    assert len(home.json("list", "songs")) == 1500
