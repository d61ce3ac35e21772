"""Playlists, edits, offline copies and pictures, from the command line."""

import resource
import shutil
import struct
import subprocess

import mutagen
import mutagen.flac
import numpy
import pytest
from awkward_builder import noise_png
from conftest import album, audible, encode, fails, noise, ok, screen, titles, tone
from rig import SEGUE


def with_file_limit(home, size, *arguments):
    """Runs a command that can write no file larger than `size`, as on a disk that fills up."""
    return subprocess.run(
        [SEGUE, *map(str, arguments)],
        env=home.env,
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size)),
    )


@pytest.mark.parametrize("paths", ["--absolute", "--relative"])
def test_a_playlist_survives_export_and_import(home, paths):
    names = ["#first.flac", "line\nbreak.flac", " 100%20 café .flac", "back\\slash.flac"]
    files = [
        encode(home.path / name, tone(400 + 100 * n, 0.1), title=f"Song\n#EXTINF:{n}") for n, name in enumerate(names)
    ]
    ok(home, "playlist", "create", "Mix")
    ok(home, "playlist", "add", "Mix", *files, files[0], "http://localhost/radio")
    ok(home, "playlist", "export", "Mix", home.path / "out.m3u8", paths)
    assert len((home.path / "out.m3u8").read_text().splitlines()) == 13
    ok(home, "playlist", "import", home.path / "out.m3u8")
    assert home.json("playlist", "show", "out") == home.json("playlist", "show", "Mix")


def test_another_machines_playlist_is_matched_by_its_tails_and_nothing_is_dropped(home):
    for name in ["A", "B"]:
        album(home.path / "m" / name, [f"{name} song"], name=name)
    ok(home, "import", home.path / "m")
    lines = [
        "D:\\Music\\b\\01.FLAC",
        "/Users/me/Music/01.flac",
        "#EXTINF:1,Lost Song",
        "gone.mp3",
        "file:///C:/x/A/01.flac",
    ]
    (home.path / "list.m3u").write_text("\r\n".join(lines), encoding="utf-16")
    result = home.segue("playlist", "import", home.path / "list.m3u")
    assert "Ambiguous (2 songs fit)" in result.stderr and "Not found: gone.mp3" in result.stderr
    songs = [(song["title"], song["available"]) for song in home.json("playlist", "show", "list")]
    assert songs == [("B song", True), ("01", False), ("Lost Song", False), ("A song", True)]


def test_a_playlist_entry_matched_by_its_file_name_alone_is_reported(home):
    song = album(home.path / "m", ["One"])[0]
    ok(home, "import", song.parent)
    (home.path / "list.m3u").write_text(f"D:\\Other Album\\{song.name}\n/mnt/m/{song.name}\n")
    result = home.segue("playlist", "import", home.path / "list.m3u")
    assert result.stderr.count("by its file name alone") == 1 and "Other Album" in result.stderr
    assert titles(home, "playlist", "show", "list") == ["One", "One"]


def test_a_smart_playlist_keeps_itself_current(home):
    one, two = album(home.path / "m", ["One", "Two"])
    ok(home, "import", one.parent)
    ok(home, "playlist", "create", "Nineties", "--search", "year:1990..1999")
    ok(home, "edit", two, "--set", "year=1994")
    ok(home, "favourite", "add", one)
    assert titles(home, "playlist", "show", "Nineties") == ["Two"]
    assert titles(home, "playlist", "show", "favourites") == ["One"]


def test_edits_live_in_the_library_and_survive_rescans(home):
    song = album(home.path / "m", ["One"])[0]
    original = song.read_bytes()
    ok(home, "import", song.parent)
    ok(home, "edit", song, "--set", "title=Zebra", "--set", "artist=A; B")
    assert song.read_bytes() == original
    assert "Year must be a number" in fails(home, "edit", song, "--set", "year=abc", status=2)
    file = mutagen.File(song)
    file["genre"] = "Folk"
    file.save()
    ok(home, "sync")
    assert [(s["title"], s["artists"], s["genre"]) for s in home.json("search", "zebra")] == [
        ("Zebra", ["A", "B"], "Folk")
    ]


def test_files_that_are_no_playlists_are_neither_replaced_nor_imported(home):
    notes = home.path / "notes.txt"
    notes.write_text("precious\nwords\n")
    assert "not a playlist" in fails(home, "playlist", "export", "Favourites", notes)
    assert "not a playlist" in fails(home, "playlist", "import", notes)
    assert "M3U8" in fails(home, "playlist", "export", "Favourites", home.path / "list.pls")
    assert notes.read_text() == "precious\nwords\n"


def test_moving_a_source_to_the_wrong_place_can_be_undone(home):
    music = album(home.path / "music", ["One", "Two"])[0].parent
    wrong = album(home.path / "wrong/deep", ["Else"], seconds=2)[0].parents[1]
    ok(home, "import", music)
    screen(home)
    before = home.json("list", "songs")
    ok(home, "source", "move", music, wrong)
    ok(home, "undo")
    ok(home, "sync")
    ok(home, "clean")
    assert home.json("list", "songs") == before


def test_an_import_tells_of_removed_songs_and_counts_one_brought_back(home):
    one, _ = album(home.path / "music", ["One", "Two"])
    ok(home, "import", one.parent)
    ok(home, "remove", one)
    assert "1 song that you removed" in home.segue("import", one.parent).stderr
    assert home.json("import", one)["added"] == 1


def test_undoing_the_removal_of_the_playing_song_goes_back_to_it(sound):
    ok(sound, "play", *album(sound.path / "music", ["One", "Two"], seconds=60))
    ok(sound, "seek", "30")
    ok(sound, "queue", "remove", "1")
    ok(sound, "undo")
    status = sound.json("status")
    assert status["song"]["title"] == "One" and status["position"] >= 30


def test_a_read_only_file_or_a_full_disk_leaves_the_file_untouched(home):
    song = encode(home.path / "m/a.wav", noise(20), title="Old")
    original = song.read_bytes()
    ok(home, "import", song.parent)
    for command in [["edit", song, "--set", "title=New", "--write"], ["offline", "add", song]]:
        result = with_file_limit(home, 2_000_000, *command)
        assert result.returncode == 1 and "too large" in result.stderr
    song.chmod(0o444)
    assert "read-only" in fails(home, "edit", song, "--set", "title=New", "--write")
    assert song.read_bytes() == original and len(list(song.parent.iterdir())) == 1
    assert titles(home, "list", "songs") == ["Old"]


def test_an_offline_copy_plays_after_its_folder_has_gone_and_follows_changes(sound):
    song = encode(sound.path / "m/a.flac", noise(0.3))
    ok(sound, "import", song.parent)
    ok(sound, "offline", "add", song.parent)
    encode(song, noise(0.5, seed=2))
    ok(sound, "sync")
    shutil.rmtree(song.parent)
    ok(sound, "sync")
    assert sound.json("list", "songs")[0]["available"]
    stop = sound.record()
    ok(sound, "play", "--wait", song)
    assert numpy.array_equal(audible(stop()), noise(0.5, seed=2))
    ok(sound, "offline", "remove", song)
    assert not sound.json("list", "songs")[0]["available"]
    assert not list((sound.path / ".local/share/segue/offline").iterdir())


def test_a_video_plays_its_sound_and_gives_frames(sound):
    video, picture = sound.path / "clip.mp4", sound.path / "frame.png"
    colours = "color=red:s=64x48:d=0.5[a];color=blue:s=64x48:d=0.5[b];[a][b]concat"
    sound.run("ffmpeg", "-f", "lavfi", "-i", "sine=500:d=1", "-filter_complex", colours, video).check_returncode()
    assert sound.json("import", video)["added"] == 1
    ok(sound, "play", "--wait", video)
    for time, channel in [("0.2", 0), ("0.7", 2)]:
        ok(sound, "snapshot", video, picture, "--at", time)
        pixel = subprocess.check_output(
            ["ffmpeg", "-v", "error", "-i", picture, "-f", "rawvideo", "-pix_fmt", "rgb24", "-"]
        )[:3]
        assert pixel[channel] > 200 and sum(pixel) < 300
    assert "only 0:01 long" in fails(sound, "snapshot", video, picture, "--at", "5")


def test_a_cover_comes_from_the_tags_or_the_folder_and_absurd_ones_are_refused(home):
    def size_of_cover():
        ok(home, "snapshot", song, home.path / "out.png")
        return struct.unpack(">I", (home.path / "out.png").read_bytes()[16:20])[0]

    song = album(home.path / "m", ["One"])[0]
    assert "no cover" in fails(home, "snapshot", song, home.path / "out.png")
    home.run(
        "ffmpeg", "-f", "lavfi", "-i", "color=s=20x20", "-frames", "1", song.with_name("Folder.JPG")
    ).check_returncode()
    assert size_of_cover() == 20
    jpeg = bytearray(song.with_name("Folder.JPG").read_bytes())
    start = jpeg.index(b"\xff\xc0") + 5
    jpeg[start : start + 4] = struct.pack(">HH", 60000, 60000)
    song.with_name("Folder.JPG").write_bytes(jpeg)
    assert "above the limit" in fails(home, "snapshot", song, home.path / "out.png")
    file, cover = mutagen.File(song), mutagen.flac.Picture()
    cover.data = noise_png(32)
    file.add_picture(cover)
    file.save()
    ok(home, "import", song)
    ok(home, "edit", song, "--set", "title=New", "--write")
    assert size_of_cover() == 32
