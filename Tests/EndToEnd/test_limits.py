"""Input beyond the stated limits is refused, and input within them takes little memory."""

import re
import struct
import subprocess
from pathlib import Path

import mutagen
import pytest
from conftest import album, encode, fails, heard, noise, ok, only_on, open_files, processes, titles, write_config
from rig import SEGUE

ROOT = Path(__file__).parents[2]
MEBIBYTE = 1 << 20


def wave_claiming(path, rate=44100, channels=2):
    data = encode(path, noise(0.4)).read_bytes()
    path.write_bytes(data[:22] + struct.pack("<HI", channels, rate) + data[28:])
    return path


def within_memory(home, megabytes, *arguments):
    return home.run("prlimit", f"--data={megabytes << 20}", SEGUE, *arguments)


def pad(path, size):
    with path.open("ab") as file:
        file.truncate(size)


def test_a_search_beyond_its_limit_is_refused(home):
    ok(home, "search", "a" * 500)
    assert "at most 500 characters" in home.segue("search", "a" * 501).stderr


def test_a_long_tag_is_cut_when_read_and_refused_when_typed(home):
    [song] = album(home.path / "m", ["é" * 1001])
    file = mutagen.File(song)
    file["artist"] = [f"Artist {number}" for number in range(101)]
    file.save()
    ok(home, "import", song.parent)
    [row] = home.json("list", "songs")
    assert (len(row["title"]), len(row["artists"])) == (1000, 100)
    ok(home, "edit", song, "--set", "title=" + "a" * 1000)
    assert "1,000 characters" in home.segue("edit", song, "--set", "title=" + "b" * 1001).stderr
    assert titles(home, "list", "songs") == ["a" * 1000]


def test_a_tag_that_is_too_large_or_has_too_many_fields_is_not_written_to(home):
    [song] = album(home.path / "m", ["One"], suffix="ogg")
    ok(home, "import", song.parent)
    file = mutagen.File(song)
    file["note"] = ["a"] * 100_001
    file.save()
    assert "limit of 100,000 parts" in fails(home, "edit", song, "--set", "year=1999", "--write")

    song = encode(song.with_suffix(".wav"), noise(1))
    ok(home, "import", song.parent)
    size, sound = 256 * MEBIBYTE + 2, song.read_bytes()[8:]
    song.write_bytes(b"RIFF" + struct.pack("<I", len(sound) + 8 + size) + sound + b"id3 " + struct.pack("<I", size))
    pad(song, song.stat().st_size + size)
    assert "limit of 256 MiB" in fails(home, "edit", song, "--set", "year=1999", "--write")


@pytest.mark.parametrize(
    ("name", "mebibytes", "command"),
    [
        ("cover.jpg", 64, "snapshot {song} {song}.png"),
        ("01.lrc", 1, "lyrics {song}"),
        ("a.m3u", 256, "playlist import {file}"),
    ],
)
def test_a_picture_lyrics_or_playlist_file_beyond_its_limit_is_refused(home, name, mebibytes, command):
    [song] = album(home.path / "m", ["One"])
    file = song.with_name(name)
    pad(file, mebibytes * MEBIBYTE + 1)
    assert f"limit of {mebibytes} MiB" in fails(home, *command.format(song=song, file=file).split())


def test_a_playlist_whose_xml_is_too_deep_is_refused(home):
    playlist = home.path / "deep.xspf"
    playlist.write_text("<playlist>" + "<a>" * 100 + "</a>" * 100 + "</playlist>")
    assert "more than 100 deep" in fails(home, "playlist", "import", playlist)


@pytest.mark.parametrize(
    "text, reason",
    [("REM " + "x" * MEBIBYTE, "limit of 1 MiB"), ("TRACK 1 MODE1/2352\n" * 10_000, "limit of 9,999 tracks")],
    ids=["bytes", "tracks"],
)
def test_a_sheet_beyond_its_limits_is_skipped(home, text, reason):
    [song] = album(home.path / "m", ["One"])
    song.with_suffix(".cue").write_text(f'FILE "{song.name}" WAVE\n{text}')
    home.segue("import", song.parent)
    assert titles(home, "list", "songs") == ["One"]
    assert reason in home.json("list", "skipped")[0]["reason"]


@only_on("pulseaudio")
def test_chapters_beyond_the_limit_are_dropped(sound):
    marks = sound.path / "chapters.txt"
    chapters = (f"[CHAPTER]\nTIMEBASE=1/1000\nSTART={n * 5}\nEND={n * 5 + 5}\n" for n in range(10_001))
    marks.write_text(";FFMETADATA1\n" + "".join(chapters))
    path = sound.path / "mix.mka"
    subprocess.run(["ffmpeg", "-v", "error", "-f", "lavfi", "-i", "sine=d=60:r=16000", "-i", marks, path], check=True)
    ok(sound, "play", path)
    assert len(sound.json("list", "chapters")) == 10_000


def test_a_config_file_beyond_its_limit_is_refused(home):
    write_config(home, "#" * (MEBIBYTE + 1))
    assert "limit of 1 MiB" in home.segue("doctor").stdout


def test_a_folder_that_lies_too_deep_is_left_out_with_a_warning(home):
    deepest = home.path / "m" / ("a/" * 100)
    album(deepest, ["Within"])
    album(deepest / "a", ["Beyond"])
    assert "more than 100 levels deep" in home.segue("import", home.path / "m").stderr
    assert titles(home, "list", "songs") == ["Within"]


@only_on("pulseaudio")
@pytest.mark.parametrize(
    ("claim", "reason"),
    [
        ({"rate": 1}, "Its sample rate of 1 Hz is outside the limits of 4,000 and 24,576,000 Hz"),
        ({"rate": 2**31 - 1}, "Its sample rate of 2,147,483,647 Hz is outside"),
        ({"channels": 65}, "It has 65 channels, and the limit is 64"),
    ],
)
def test_an_absurd_rate_or_count_of_channels_is_neither_imported_nor_played(sound, claim, reason):
    song = wave_claiming(sound.path / "m/a.wav", **claim)
    assert sound.json("import", song.parent)["skipped"] == 1
    assert reason in ok(sound, "list", "skipped")
    ok(sound, "crossfade", 2)
    assert reason in fails(sound, "play", "--wait", song)


@only_on("pulseaudio")
@pytest.mark.parametrize(
    "claim", [{"rate": 4000, "channels": 16}, {"rate": 24_576_000}, {"channels": 9}, {"channels": 64}]
)
def test_the_rates_and_channels_at_the_limits_play(sound, claim):
    song = wave_claiming(sound.path / "m/a.wav", **claim)
    assert sound.json("import", song.parent)["added"] == 1
    assert heard(sound, song).any(axis=0).all()


def test_a_playlist_of_too_many_entries_is_refused(home):
    playlist = home.path / "a.m3u"
    playlist.write_text("a\n" * 1_000_001)
    assert "more than the limit of 1,000,000 entries" in fails(home, "playlist", "import", playlist)


@pytest.mark.parametrize(("start", "line"), [("", "#\n"), ("[playlist]\nFile1=", "Length1=1\n"), ("", "#\xe9\r")])
def test_a_playlist_takes_a_small_multiple_of_its_size_in_memory(home, start, line):
    [song] = album(home.path / "m", ["One"])
    playlist = home.path / "a.m3u"
    playlist.write_text(f"{start}{song}\n" + line * (16_000_000 // len(line)), encoding="latin-1")
    # Most of the allowance is for threads' stacks, which are reserved and not used.
    assert within_memory(home, 300, "playlist", "import", playlist).returncode == 0
    assert titles(home, "playlist", "show", "a") == ["One"]


@only_on("pulseaudio")
def test_a_start_opens_no_song_until_it_is_asked_to_play(sound):
    [song] = album(sound.path / "m", ["One"], seconds=60)
    ok(sound, "play", song)
    ok(sound, "quit")
    ok(sound, "seek", 5)
    [player] = processes(sound, "--player")
    assert str(song) not in open_files(player)
    ok(sound, "play")
    assert str(song) in open_files(player)


def test_each_test_that_the_guarantees_name_is_there():
    tables = [line for line in (ROOT / "docs/guarantees.md").read_text().splitlines() if line.startswith("|")]
    names = {name for line in tables for name in re.findall(r"`(\w{20,})`", line)}
    sources = "".join(path.read_text() for path in (ROOT / "Tests").rglob("*") if path.suffix in (".py", ".swift"))
    assert len(names) > 30
    assert names - set(re.findall(r"(?:def|func) (\w+)\(", sources)) == set()
