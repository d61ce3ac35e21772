"""A song keeps its id, and with it its plays, playlists and copies, whatever happens to its file."""

import os
import shutil

import numpy
import pytest
from conftest import CODECS, album, encode, fails, noise, ok, screen, see, titles
from faults import Mount, assert_consistent, library
from rig import wait_for
from tagging import retag


def paths(home):
    """By id, for the songs that can be played."""
    return {song["id"]: song["path"] for song in home.json("list", "songs") if song["available"]}


def source(home):
    return home.json("list", "sources")[0]


@pytest.mark.parametrize("silence", [0, 2], ids=["to the end", "ending in silence"])
def test_a_file_that_is_retagged_and_moved_at_once_keeps_its_song_in_every_format(home, silence):
    def sound(seed):
        return numpy.vstack([noise(4, seed), numpy.zeros((silence * 44100, 2), "<i2")])

    known_to_mutagen = [suffix for suffix in CODECS if suffix != "mka"]
    files = [encode(home.path / f"a/{n}.{suffix}", sound(n)) for n, suffix in enumerate(known_to_mutagen)]
    files.append(encode(home.path / "a/streamable.m4a", sound(99), options="-movflags +faststart"))
    album(home.path / "a/stays", ["Stays"])
    album(home.path / "b/stays", ["Stays too"], seconds=2)
    ok(home, "import", home.path / "a", home.path / "b")
    expected = paths(home)

    # A comment the size of a cover makes every format move its sound.
    for number, (folder, comment) in enumerate([("a/new", "Short"), ("b", "Long " * 14_000), ("a", "Short")]):
        (home.path / folder).mkdir(exist_ok=True)
        for index, file in enumerate(files):
            [song] = [song for song, path in expected.items() if path == str(file)]
            retag(file, title=f"Title {number} {index}", comment=comment)
            files[index] = file.rename(home.path / folder / f"{number}-{index}{file.suffix}")
            expected[song] = str(files[index])
        assert home.json("sync")["added"] == 0
        assert paths(home) == expected


@pytest.mark.parametrize("suffix", ["mka", "caf", "tta", "au"])
def test_so_does_one_of_a_rare_format(home, suffix):
    original = encode(home.path / "a.wav", noise(2))
    old, new = home.path / f"m/old.{suffix}", home.path / f"m/new.{suffix}"
    old.parent.mkdir()
    home.run("ffmpeg", "-i", original, "-metadata", "title=Old", old).check_returncode()
    ok(home, "import", old.parent)
    home.run("ffmpeg", "-i", old, "-c", "copy", "-metadata", "title=Something new", new).check_returncode()
    old.unlink()
    ok(home, "sync")
    assert paths(home) == {1: str(new)}


@pytest.mark.parametrize("seen", ["whole", "half", "rounded in time"])
@pytest.mark.parametrize("leaves_others", [True, False])
def test_a_move_to_another_drive_keeps_the_song_though_its_copy_was_seen_first(home, seen, leaves_others):
    old = encode(home.path / "a/song.mp3", noise(6), options="-write_xing 0", title="Song", artist="Me")
    new = home.path / "b/song.mp3"
    new.parent.mkdir()
    ok(home, "import", old.parent, new.parent)
    if leaves_others:
        album(old.parent, ["Other"])
    for command in [
        ["favourite", "add"],
        ["offline", "add"],
        ["playlist", "create", "Mix"],
        ["playlist", "add", "Mix"],
    ]:
        ok(home, *command, *([] if "create" in command else [old]))

    new.write_bytes(old.read_bytes()[: old.stat().st_size // (2 if seen == "half" else 1)])
    if seen != "half":
        time = old.stat().st_mtime_ns
        os.utime(new, ns=(time, time if seen == "whole" else time // 10**9 * 10**9))
    ok(home, "sync")
    assert titles(home, "search", "song") == ["Song", "Song"]
    ok(home, "playlist", "add", "Mix", new)
    if seen == "half":
        shutil.copy2(old, new)
    old.unlink()

    assert home.json("sync")["missing"] == 0
    [song] = home.json("search", "song")
    assert (song["id"], song["path"], song["favourite"], song["offline"]) == (1, str(new), True, True)
    assert [entry["id"] for entry in home.json("playlist", "show", "Mix")] == [1, 1]
    assert_consistent(home)


def test_a_copy_takes_nothing_over_from_a_drive_that_is_only_unplugged(home):
    [song] = album(home.path / "a", ["One"])
    ok(home, "import", song.parent)
    ok(home, "import", shutil.copytree(song.parent, home.path / "mirror"))
    before = paths(home)
    song.parent.rename(home.path / "away")
    song.parent.mkdir()
    ok(home, "sync")
    (home.path / "away").rename(song.parent)
    ok(home, "sync")
    assert paths(home) == before and len(before) == 2


@pytest.mark.parametrize("leftover", ["empty folder", "no folder", "stray file"])
def test_the_songs_of_an_unmounted_subfolder_are_offline_and_return_with_it(home, leftover):
    music = album(home.path / "m", ["Local"], name="Near")[0].parent
    album(home.path / "server/disc", ["One", "Two"], seconds=2)
    mount = Mount(home, home.path / "server", music / "nas")
    with mount:
        ok(home, "import", music)
        before = paths(home)
    if leftover == "no folder":
        mount.path.rmdir()
    elif leftover == "stray file":
        (mount.path / "notes.txt").write_text("Written while it was not mounted")

    assert f"{mount.path} is offline" in home.segue("sync").stderr
    assert (source(home)["missing"], source(home)["offline_folders"]) == (0, [str(mount.path)])
    ok(home, "clean")
    assert len(home.json("list", "songs")) == 3 and len(paths(home)) == 1

    ok(home, "queue", "clear")
    shutil.rmtree(mount.path, ignore_errors=True)
    with mount:
        assert wait_for(lambda: paths(home) == before, 20, 0.2)
        shutil.rmtree(mount.path / "disc")
        album(mount.path / "other", ["Three"], seconds=9)
        assert home.json("sync")["missing"] == 2


def test_the_songs_behind_a_link_are_offline_while_it_leads_nowhere_and_missing_once_it_is_deleted(home):
    music = album(home.path / "m", ["Local"], name="Near")[0].parent
    far = album(home.path / "far", ["Far"], seconds=2)[0].parent
    (music / "link").symlink_to(far)
    ok(home, "import", music)
    far.rename(home.path / "away")
    assert home.json("sync")["missing"] == 0 and len(paths(home)) == 1
    (music / "link").unlink()
    assert home.json("sync")["missing"] == 1 and source(home)["offline_folders"] == []


def test_the_songs_of_a_folder_that_cannot_be_read_are_offline(home):
    album(home.path / "m", ["Local"], name="Near")
    locked = album(home.path / "m/locked", ["Locked"], seconds=2)[0].parent
    ok(home, "import", locked.parent)
    locked.chmod(0)
    drop = ["setpriv", "--bounding-set=-dac_override,-dac_read_search"] if os.getuid() == 0 else []
    assert "Permission denied" in home.run(*drop, home.program, "sync").stderr
    assert source(home)["missing"] == 0 and len(paths(home)) == 1
    locked.chmod(0o755)
    ok(home, "sync")
    assert len(paths(home)) == 2


@pytest.mark.parametrize("first_use", ["sync", "enqueue", "write"])
@pytest.mark.parametrize("is_tagged", [True, False])
def test_another_drives_file_of_the_same_name_is_another_song(home, first_use, is_tagged):
    def plug_in(seconds, name):
        tags = {"title": name, "artist": name} if is_tagged else {}
        return encode(home.path / "usb/Track01.mp3", noise(seconds, seconds), **tags)

    track = plug_in(2, "Mine")
    mine = track.read_bytes()
    ok(home, "import", track.parent)
    ok(home, "offline", "add", track)
    track.parent.rename(home.path / "mine")
    theirs = plug_in(6, "Theirs").read_bytes()

    if first_use == "enqueue":
        ok(home, "enqueue", track)
    elif first_use == "write":
        assert "Another song's file" in fails(home, "edit", track, "--set", "genre=Ska", "--write")
    ok(home, "sync")
    assert {song["id"]: song["offline"] for song in home.json("list", "songs")} == {1: True, 2: False}
    assert (library(home).parent / "offline/1").read_bytes() == mine and track.read_bytes() == theirs

    ok(home, "favourite", "add", track)
    ok(home, "quit")
    shutil.rmtree(track.parent)
    (home.path / "mine").rename(track.parent)
    assert home.json("sync")["added"] == 0
    assert [song["id"] for song in home.json("search", "is:missing")] == [2]


@pytest.mark.parametrize("name", ["01.mp3", "better/01.flac"])
def test_a_new_rip_stays_the_song_and_its_copy_follows(home, name):
    tags = {"title": "One", "artist": "Me", "album": "Mine", "track": 1}
    old = encode(home.path / "m/01.mp3", noise(3, 1), **tags)
    ok(home, "import", old.parent)
    ok(home, "offline", "add", old)
    old.unlink()
    new = encode(home.path / "m" / name, noise(3.5, 2), **tags)
    ok(home, "sync")
    assert paths(home) == {1: str(new)}
    assert (library(home).parent / "offline/1").read_bytes() == new.read_bytes()


@pytest.mark.parametrize("change", ["retag", "another drive"])
def test_a_file_that_has_changed_since_its_scan_is_copied_only_if_it_is_still_the_song(home, change):
    track = encode(home.path / "usb/01.mp3", noise(2, 1), title="Mine", artist="Me")
    ok(home, "import", track.parent)
    copy = library(home).parent / "offline/1"
    if change == "retag":
        retag(track, title="Renamed")
        ok(home, "offline", "add", track)
        assert copy.read_bytes() == track.read_bytes()
        assert titles(home, "list", "songs") == ["Renamed"]
    else:
        track.parent.rename(home.path / "mine")
        encode(track, noise(2, 2), title="Theirs", artist="Them")
        assert "Another song's file" in fails(home, "offline", "add", track)
        assert not copy.exists()


def test_a_song_that_moved_to_another_drive_outlasts_a_spell_as_a_broken_file(home):
    old = encode(home.path / "a/song.flac", noise(2), title="Song", artist="Me")
    new = album(home.path / "b", ["Other"])[0].with_name("song.flac")
    album(old.parent, ["Third"])
    ok(home, "import", old.parent, home.path / "b")
    ok(home, "favourite", "add", old)
    shutil.copy2(old, new)
    ok(home, "sync")
    whole = old.read_bytes()
    old.unlink()
    for content in [None, b"half", whole]:
        if content:
            new.write_bytes(content)
        ok(home, "sync")
    [song] = home.json("search", "song")
    assert song["favourite"] and song["available"]


def test_copies_on_a_card_that_is_away_are_not_forgotten(home):
    [track] = album(home.path / "m", ["One"])
    ok(home, "import", track.parent)
    card = home.path / "card"
    card.mkdir()
    (library(home).parent / "offline").symlink_to(card)
    ok(home, "offline", "add", track)
    card.rename(home.path / "pocket")
    terminal = screen(home)
    see(terminal, "offline copies cannot be reached")
    assert home.json("list", "songs")[0]["offline"]


@pytest.mark.parametrize("is_back", [True, False])
@pytest.mark.parametrize("drive", ["source", "linked folder"])
def test_a_song_is_moved_off_a_drive_only_if_that_is_back_though_no_scan_has_seen_it_return(home, drive, is_back):
    usb, main = home.path / "usb", home.path / "main"
    old = encode(usb / "song.flac", noise(4), title="Song", artist="Me")
    album(usb, ["Stays"])
    album(main, ["Stays too"], seconds=2)
    if drive == "linked folder":
        album(home.path / "m", ["Third"], seconds=3)
        (home.path / "m/usb").symlink_to(usb)
    ok(home, "import", main, usb if drive == "source" else home.path / "m")
    [song] = home.json("search", "song")
    new = shutil.copy(old, home.path / "new.flac")
    retag(new, title="Retagged", comment="Words " * 1000)
    usb.rename(home.path / "pocket")
    usb.mkdir()
    ok(home, "sync")

    if is_back:
        (home.path / "pocket").replace(usb)
        old.unlink()
    new.rename(main / "new.flac")
    ok(home, "sync", main)
    assert (home.json("search", "retagged")[0]["id"] == song["id"]) == is_back
