"""Disks that are really full: each is a small tmpfs."""

import os

import numpy
import pytest
from conftest import album, encode, fails, heard, many_songs, noise, ok, screen, see, titles
from faults import assert_consistent, fill, library, small_disk


def data_disk(home, size="8m"):
    return small_disk(home, library(home).parent.parent, size)


def test_a_full_disk_stops_an_import_clearly_and_loses_nothing(home):
    music = many_songs(home.path / "big", 6000)
    with data_disk(home, "40m") as disk:
        ok(home, "playlist", "create", "Kept")
        filler = fill(disk, leaving=1_500_000)
        assert "library.sqlite is full" in fails(home, "import", music)
        filler.unlink()
        assert_consistent(home)
        ok(home, "sync")
        assert len(home.json("list", "songs")) == 6000 and "Kept" in ok(home, "list", "playlists")


@pytest.mark.parametrize("with_player", [False, True])
def test_on_a_full_disk_the_library_can_be_browsed_played_and_rid_of_copies(sound, with_player):
    samples = noise(1)
    song = encode(sound.path / "m/a.wav", samples, title="One")
    with data_disk(sound) as disk:
        ok(sound, "import", song.parent)
        ok(sound, "offline", "add", song)
        if with_player:
            ok(sound, "queue", "clear")
        fill(disk)
        assert titles(sound, "search", "one") == ["One"]
        fill(disk)
        assert numpy.array_equal(heard(sound, song), samples)
        see(screen(sound), "One")
        fill(disk)
        ok(sound, "offline", "clear")
        assert not list((library(sound).parent / "offline").iterdir())
        assert sound.json("search", "is:offline") == []


def test_a_new_url_plays_when_the_library_and_the_cache_share_a_full_disk(sound, web):
    samples = noise(1)
    url = web.serve(encode(sound.path / "a.wav", samples))
    with data_disk(sound) as disk:
        sound.env["XDG_CACHE_HOME"] = str(disk / "cache")
        ok(sound, "import", album(sound.path / "m", ["One"])[0].parent)
        fill(disk)
        assert numpy.array_equal(heard(sound, url), samples)


@pytest.mark.parametrize(
    ("room", "mode", "has_ranges"), [(0, "stream", True), (200_000, "download", True), (200_000, "stream", False)]
)
def test_a_url_plays_whole_when_the_cache_has_no_room(sound, web, room, mode, has_ranges):
    samples = noise(2)
    url = web.serve(encode(sound.path / "a.wav", samples))
    web.has_ranges = has_ranges
    with small_disk(sound, sound.path / ".cache", "1m") as disk:
        fill(disk, leaving=room)
        assert numpy.array_equal(heard(sound, "--cache", mode, url), samples)
        assert sound.json("cache")["streams"] == 0


def test_a_copy_that_does_not_fit_is_refused_and_leaves_nothing(home):
    song = encode(home.path / "m/a.wav", noise(20))
    with data_disk(home) as disk:
        ok(home, "import", song.parent)
        fill(disk, leaving=1_000_000)
        assert "No space left" in fails(home, "offline", "add", song)
        assert not list((library(home).parent / "offline").iterdir())


def test_no_backup_is_tried_without_room_for_it_and_the_old_one_stays(home):
    with data_disk(home) as disk:
        ok(home, "import", album(home.path / "m", ["One"])[0].parent)
        [backup] = (library(home).parent / "backups").iterdir()
        os.utime(backup, (0, 0))
        fill(disk, leaving=300_000)
        result = home.segue("playlist", "create", "Mix")
        assert result.returncode == 0 and "No backup was made: There is no room" in result.stderr
        assert list(backup.parent.iterdir()) == [backup]
