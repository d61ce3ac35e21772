"""Tags, lyrics and covers in the less usual places."""

import struct
import subprocess

import mutagen
import pytest
from conftest import encode, fails, ok, tone
from mutagen import id3


def only_song(home, path):
    ok(home, "import", path)
    [song] = home.json("list", "songs")
    return song


def chunk(name, body, size="<I"):
    return name + struct.pack(size, len(body)) + body + bytes(len(body) % 2)


def plain_sized_tag(*frames):
    body = b"".join(name + struct.pack(">IH", len(data), 0) + data for name, data in frames) + bytes(64)
    return b"ID3\4\0\0" + bytes(len(body) >> shift & 127 for shift in (21, 14, 7, 0)) + body


def test_a_wav_files_other_track_number_and_date(home):
    path = encode(home.path / "a.wav", tone(400, 0.2), options="-bitexact")
    more = chunk(b"LIST", b"INFO" + chunk(b"ITRK", b"3\0")) + chunk(b"id3 ", plain_sized_tag((b"TORY", b"\x031977")))
    path.write_bytes(chunk(b"RIFF", path.read_bytes()[8:] + more))
    song = only_song(home, path)
    assert (song["track"], song["year"]) == (3, 1977)


def test_an_aiff_files_own_chunks(home):
    assert only_song(home, encode(home.path / "a.aiff", tone(400, 0.2), title="Salt"))["title"] == "Salt"


def test_the_tag_after_a_dff_files_sound(home):
    form = [(b"FS  ", struct.pack(">I", 2822400)), (b"CHNL", b"\0\2SLFTSRGT"), (b"CMPR", b"DSD \x0enot compressed\0")]
    parts = [
        (b"FVER", b"\1\5\0\0"),
        (b"PROP", b"SND " + b"".join(chunk(*part, size=">Q") for part in form)),
        (b"DSD ", b"\x69" * 100_000),
        (b"ID3 ", plain_sized_tag((b"TIT2", b"\0Salt"))),
    ]
    path = home.path / "a.dff"
    path.write_bytes(chunk(b"FRM8", b"DSD " + b"".join(chunk(*part, size=">Q") for part in parts), size=">Q"))
    assert only_song(home, path)["title"] == "Salt"


def test_the_frames_after_a_long_one_of_old_itunes(home):
    path = encode(home.path / "a.mp3", tone(400, 0.2), options="-id3v2_version 0")
    comment = b"\1eng" + "\ufeff\0\ufeffFrom tape".ljust(150, ".").encode("utf-16-be")
    path.write_bytes(plain_sized_tag((b"COMM", comment), (b"TPE1", b"\0Rook")) + path.read_bytes())
    song = only_song(home, path)
    assert song["artist"] == "Rook" and song["comment"].startswith("From tape")


@pytest.mark.parametrize("suffix", ["ogg", "opus", "oga"])
def test_a_chained_ogg_file_is_as_long_as_its_links(home, suffix):
    links = [encode(home.path / f"{seconds}.{suffix}", tone(400, seconds)) for seconds in (4, 1, 2)]
    path = home.path / f"chain.{suffix}"
    path.write_bytes(b"".join(link.read_bytes() for link in links))
    assert only_song(home, path)["duration"] == pytest.approx(7, abs=0.05)


def test_lyrics_in_other_frames(home):
    converted = encode(home.path / "a.mp3", tone(400, 0.2), lyrics="[00:01.00]Salt wind[00:03.00]")
    assert ok(home, "lyrics", converted).strip().endswith("Salt wind")
    file = mutagen.File(encode(home.path / "b.mp3", tone(400, 0.2)))
    syllables = [("Salt ", 1000), ("wind", 1500), ("\nLow ", 2000), ("tide", 2500)]
    file.tags.add(id3.SYLT(encoding=3, lang="eng", format=2, type=1, text=syllables))
    file.save()
    lines = ok(home, "lyrics", file.filename).splitlines()
    assert len(lines) == 2 and lines[0].endswith("Salt wind") and lines[1].endswith("Low tide")


@pytest.mark.parametrize(
    "names, is_found",
    [(["cover.gif"], True), (["Rook - Tide.png"], True), (["x back.png", "x.bmp"], True), (["1.png", "2.png"], False)],
)
def test_the_cover_above_a_named_disc(home, names, is_found):
    path = encode(home.path / "Tide/Tide CD1/1.flac", tone(400, 0.2))
    for name in names:
        home.run("ffmpeg", "-f", "lavfi", "-i", "color=red:s=16x16", "-frames:v", 1, home.path / "Tide" / name)
    (ok if is_found else fails)(home, "snapshot", path, home.path / "shot.png")


def test_an_m4a_without_a_picture_has_its_folders_cover(home):
    song = encode(home.path / "m/a.m4a", tone(440, 1))
    subprocess.run(["ffmpeg", "-v", "error", "-f", "lavfi", "-i", "color", "-frames", "1", home.path / "m/cover.png"])
    ok(home, "snapshot", song, home.path / "out.png")


def test_a_damaged_file_is_skipped_in_plain_words(home):
    path = home.path / "a.wv"
    path.write_bytes(b"wvpk" + bytes(200))
    ok(home, "import", path)
    assert [file["reason"] for file in home.json("list", "skipped")] == [
        "The file is damaged: its sound cannot be decoded"
    ]
