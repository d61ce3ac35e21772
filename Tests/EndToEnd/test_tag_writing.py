"""Writing tags to files. mutagen and ffmpeg make the files, and read the results."""

import base64
import json
import re
import shutil
import struct
import subprocess
import zlib

import mutagen
import pytest
from awkward_builder import id3v1, id3v2, legacy, noise_png, syncsafe
from conftest import encode, fails, noise, ok, screen
from mutagen import apev2, asf, flac, id3, mp4, ogg
from tagging import retag

COVER = noise_png(160)
EDITS = {
    "title": "Новый свет",
    "artist": "Ana Vell; Rook",
    "album": "Tide",
    "album_artist": "Rook",
    "year": "2001",
    "track": "5",
    "disc": "2",
    "genre": "Folk",
}


def untagged(home, suffix, options=""):
    return encode(home.path / f"m/a.{suffix}", noise(0.5), options=f"-bitexact -map_metadata -1 {options}")


def opened(song):
    file = mutagen.File(song)
    if file.tags is None:
        file.add_tags()
    return file


def with_id3(song, version):
    people = [["producer", "Ida Quill"], ["engineer", "Tom Aske"]]
    file = opened(song)
    for frame in [
        id3.TIT2(text="Old"),
        id3.TSOT(text="Old, The"),
        id3.TPE1(text="The Zombies"),
        id3.TSOP(text="Zombies, The"),
        id3.TPE2(text="Rook"),
        id3.TXXX(desc="ALBUMARTIST", text="Rook"),
        id3.TRCK(text="3/12"),
        id3.TCON(text="(17)"),
        *([id3.TIPL(people=people), id3.TMCL(people=people)] if version == 4 else [id3.IPLS(people=people)]),
        id3.TMOO(text="Calm"),
        id3.TSST(text="Side one"),
        id3.TDRL(text="2001-02-03"),
        id3.TRDA(text="June 4th"),
        id3.RVAD(adjustments=[1, 2, 3, 4]),
        id3.RVA2(desc="track", channel=1, gain=-3, peak=0.5),
        id3.COMM(lang="deu", desc="", text="Erster"),
        id3.COMM(lang="eng", desc="", text="First"),
        id3.TXXX(desc="comment", text="Stated apart"),
        id3.POPM(email="a@example.org", rating=200, count=7),
        id3.PRIV(owner="x", data=b"\xff\x00\xff\xe0"),
        id3.CHAP(element_id="c1", start_time=0, end_time=400, sub_frames=[id3.TIT2(text="Chapter")]),
        id3.APIC(type=4, desc="back", mime="image/png", data=noise_png(4)),
        id3.APIC(type=3, desc="front", mime="image/png", data=COVER),
    ]:
        file.tags.add(frame)
    file.tags.unknown_frames.append(b"XYZW\0\0\0\3\0\0abc")
    file.tags._unknown_v2_version = version
    file.save(v2_version=version)
    assert b"XYZW" in song.read_bytes()
    return song


def with_comments(song):
    file, picture = opened(song), flac.Picture()
    picture.data, picture.mime = COVER, "image/png"
    file.tags.extend(
        [
            ("Title", "Old"),
            ("TITLESORT", "Old, The"),
            ("zeta", "last in the alphabet"),
            ("ARTIST", "The Zombies"),
            ("ARTISTSORT", "Zombies, The"),
            ("ARTIST-CREDIT", "Rod and friends"),
            ("TRACKNUMBER", "3/12"),
            ("Comment", "Twice"),
            ("EMPTY", ""),
            ("COMMENT", "Twice"),
            ("COVERART", base64.b64encode(noise_png(4)).decode()),
        ]
    )
    if song.suffix == ".flac":
        file.add_picture(picture)
    else:
        file.tags.append(("METADATA_BLOCK_PICTURE", base64.b64encode(picture.write()).decode()))
    file.save()
    return song


def with_items(song):
    file = opened(song)
    file.update({"©nam": "Old", "sonm": "Old, The", "©ART": "The Zombies", "soar": "Zombies, The", "trkn": [(3, 12)]})
    file.update({"covr": [COVER, noise_png(4)], "rtng": [2], "plID": [1 << 40], "pgap": True, "©mvi": [2]})
    file["----:org.example:Raw"] = [mp4.MP4FreeForm(b"\0\1\2", 0), mp4.MP4FreeForm(b"text")]
    file.save()
    return song


def with_ape(song):
    file = opened(song)
    file.update({"Title": "Old", "TitleSort": "Old, The", "Artist": "The Zombies", "ArtistSort": "Zombies, The"})
    file.update({"Track": "3/12", "MixedCase": ["a", "b"], "Cover Art (Front)": b"a.png\0" + COVER})
    file["Link"] = apev2.APEValue("file:notes.txt", apev2.EXTERNAL)
    file.save()
    return song


def with_attributes(song):
    file = opened(song)
    file.update({"Title": "Old", "WM/TitleSortOrder": "Old, The", "Author": "The Zombies", "Copyright": "Nobody"})
    file.update({"WM/ArtistSortOrder": "Zombies, The", "WM/TrackNumber": "3/12", "WM/Genre": ["Rock", "Pop"]})
    file.update({"WM/Mood": ["Calm", "Warm"], "Own": [asf.ASFQWordAttribute(7), asf.ASFByteArrayAttribute(COVER)]})
    file.save()
    return song


# How to make each kind of file, and its names for the title and the title's sort tag.
KINDS = {
    "id3v2.3": (lambda home: with_id3(untagged(home, "mp3"), 3), "TIT2", "TSOT"),
    "id3v2.4": (lambda home: with_id3(untagged(home, "mp3"), 4), "TIT2", "TSOT"),
    "wav": (lambda home: with_id3(untagged(home, "wav"), 3), "TIT2", "TSOT"),
    "aiff": (lambda home: with_id3(untagged(home, "aiff"), 4), "TIT2", "TSOT"),
    **{
        suffix: (lambda home, suffix=suffix: with_comments(untagged(home, suffix)), "Title", "TITLESORT")
        for suffix in ["flac", "ogg", "opus", "oga", "spx"]
    },
    "m4a": (lambda home: with_items(untagged(home, "m4a")), "©nam", "sonm"),
    "m4a-streamable": (lambda home: with_items(untagged(home, "m4a", "-movflags faststart")), "©nam", "sonm"),
    "wv": (lambda home: with_ape(untagged(home, "wv")), "Title", "TitleSort"),
    "wma": (lambda home: with_attributes(untagged(home, "wma")), "Title", "WM/TitleSortOrder"),
}


def fields(song):
    """Every field in the file's own order and spelling, with nothing translated."""
    file = mutagen.File(song)
    if isinstance(file.tags, id3.ID3):
        tags = type(file.tags)(song, translate=False)
        known = [(name, repr(frame)) for name, frame in tags.items()]
        return [("version", tags.version), *known, *[("unknown", frame) for frame in tags.unknown_frames]]
    pairs = list(file.tags) if isinstance(file.tags, list) else file.tags.items()
    pictures = [("picture", picture.write()) for picture in getattr(file, "pictures", [])]
    return [(name, repr(getattr(value, "value", value))) for name, value in pairs] + pictures


def decoded(song):
    """ffmpeg also checks an Ogg file's checksums."""
    result = subprocess.run(["ffmpeg", "-v", "error", "-i", song, "-vn", "-f", "s16le", "-"], capture_output=True)
    assert result.stdout and not result.stderr
    return result.stdout


def write(home, song, **edits):
    """In a player that stays, so that it can be undone."""
    ok(home, "queue", "clear")
    ok(home, "import", song.parent)
    ok(home, "edit", song, *[f"--set={name}={value}" for name, value in edits.items()], "--write")


def file_tags(home, song):
    """As ffmpeg reads them."""
    found = json.loads(home.run("ffprobe", "-show_format", "-show_streams", "-of", "json", song).stdout)
    tags = found["streams"][0].get("tags", {}) | found["format"].get("tags", {})
    return {name.lower(): value for name, value in tags.items()}


def read_afresh(home, song):
    """As Segue reads a file that it has never seen."""
    copy = shutil.copy(song, home.path / f"copy-{song.stat().st_mtime_ns}{song.suffix}")
    ok(home, "queue", "clear")
    ok(home, "enqueue", copy)
    found = home.json("list", "queue")[0]
    return {name: "; ".join(found["artists"]) if name == "artist" else str(found[name]) for name in EDITS}


@pytest.mark.parametrize("kind", KINDS)
def test_a_new_title_drops_its_sort_tag_and_changes_nothing_else(home, kind):
    make, title, sort = KINDS[kind]
    song = make(home)
    before, sound = fields(song), decoded(song)
    write(home, song, title="Renamed")
    after = fields(song)
    assert sort in dict(before) and "Renamed" in dict(after)[title]
    assert [field for field in after if field[0] != title] == [f for f in before if f[0] not in (title, sort)]
    assert decoded(song) == sound
    ok(home, "undo")
    assert fields(song) == before


@pytest.mark.parametrize("kind", KINDS)
def test_every_field_is_written_and_taken_back(home, kind):
    song = KINDS[kind][0](home)
    before, sound = fields(song), decoded(song)
    write(home, song, **EDITS)
    after = fields(song)
    assert "Zombies" not in repr(after) and re.search(r"5/12|\(5, 12\)", repr(after))
    ok(home, "undo")
    assert fields(song) == before
    ok(home, "redo")
    assert fields(song) == after and decoded(song) == sound
    assert read_afresh(home, song) == EDITS


@pytest.mark.parametrize(
    "suffix, options",
    [
        *[(suffix, "") for suffix in ["mp3", "flac", "ogg", "opus", "oga", "spx", "m4a", "wav", "aiff", "wv", "wma"]],
        ("mp3", "-id3v2_version 3 -write_id3v1 1"),
        ("aiff", "-write_id3v2 1"),
        ("m4a", "-movflags faststart"),
        ("m4a", "-movflags frag_keyframe+empty_moov -frag_duration 100000"),
    ],
)
def test_ffmpegs_own_tags_are_kept(home, suffix, options):
    tags = {"title": "Old", "artist": "Björk", "comment": "Two\nlines", "copyright": "Nobody", "mood": "Calm"}
    song = encode(home.path / f"m/a.{suffix}", noise(0.5), options=options, **tags)
    before, sound = file_tags(home, song), decoded(song)
    write(home, song, title="A much longer title, for the tag to grow")
    assert file_tags(home, song) == before | {"title": "A much longer title, for the tag to grow"}
    assert decoded(song) == sound


@pytest.mark.parametrize("suffix", ["mp3", "flac", "ogg", "opus", "m4a", "wav", "aiff", "wv", "wma"])
def test_a_file_with_no_tag_gets_one_and_fields_can_be_cleared(home, suffix):
    song = untagged(home, suffix, "-id3v2_version 0" if suffix == "mp3" else "")
    sound = decoded(song)
    write(home, song, **EDITS)
    assert "Новый свет" in mutagen.File(song).pprint()
    assert read_afresh(home, song) == EDITS and decoded(song) == sound
    write(home, song, album="", year="", track="")
    assert read_afresh(home, song) == EDITS | {"album": "None", "year": "None", "track": "None"}


def test_a_flac_file_without_a_comment_block_gets_one(home):
    song = untagged(home, "flac")
    whole, offset = song.read_bytes(), 4
    while not whole[offset] & 0x80:
        offset += 4 + int.from_bytes(whole[offset + 1 : offset + 4], "big")
    frames = whole[offset + 4 + int.from_bytes(whole[offset + 1 : offset + 4], "big") :]
    song.write_bytes(b"fLaC\x80" + whole[5:42] + frames)
    write(home, song, title="New")
    assert mutagen.File(song)["title"] == ["New"] and song.read_bytes().endswith(frames)


def test_an_mp4_file_without_user_data_gets_some(home):
    song = untagged(home, "m4a", "-movflags faststart")
    song.write_bytes(song.read_bytes().replace(b"udta", b"free"))
    sound = decoded(song)
    write(home, song, title="New")
    assert mutagen.File(song)["©nam"] == ["New"] and decoded(song) == sound


@pytest.mark.parametrize("suffix", ["ogg", "opus"])
def test_ogg_pages_are_renumbered_when_the_comment_needs_another_count(home, suffix):
    def numbers():
        with song.open("rb") as file:
            return [ogg.OggPage(file).sequence for _ in iter(lambda: file.peek(1), b"")]

    song = with_comments(untagged(home, suffix))
    before = numbers()
    write(home, song, title="New")
    assert numbers() == list(range(len(numbers()))) != before


def frame(name, body, size=syncsafe, flags=0):
    return name + size(len(body)) + struct.pack(">H", flags) + body


def tag(version, flags, body):
    return b"ID3" + bytes([version, 0, flags]) + syncsafe(len(body)) + body


def plain(size):
    return struct.pack(">I", size)


NOTE = b"\0eng\0" + b"\xff\xe0 from tape" * 20
OLD_TITLE = frame(b"TIT2", b"\0Old")
ODD_TAGS = {
    "version 2.2": id3v2(2, TT2=legacy("Old"), COM=NOTE),
    "unsynchronised": tag(3, 0x80, (OLD_TITLE + frame(b"COMM", NOTE, plain)).replace(b"\xff", b"\xff\0")),
    "extended header": tag(3, 0x40, plain(6) + bytes(6) + OLD_TITLE + frame(b"COMM", NOTE, plain)),
    "footer": (whole := tag(4, 0x10, OLD_TITLE + frame(b"COMM", NOTE))) + b"3DI" + whole[3:10],
    "iTunes sizes": tag(4, 0, frame(b"COMM", NOTE, plain) + OLD_TITLE + bytes(30)),
    "compressed": tag(3, 0, OLD_TITLE + frame(b"COMM", plain(len(NOTE)) + zlib.compress(NOTE), plain, 0x80)),
    "junk for padding": tag(3, 0, OLD_TITLE + frame(b"COMM", NOTE, plain) + b"\0\0left over"),
    "title twice": tag(3, 0, OLD_TITLE + frame(b"COMM", NOTE, plain) + OLD_TITLE),
    "two tags": tag(3, 0, OLD_TITLE + frame(b"COMM", NOTE, plain)) + tag(4, 0, OLD_TITLE),
}


@pytest.mark.parametrize("name", ODD_TAGS)
def test_the_id3_tags_of_old_programs_are_writable(home, name):
    song = untagged(home, "mp3", "-id3v2_version 0")
    frames = song.read_bytes()
    song.write_bytes(ODD_TAGS[name] + frames)
    before = id3.ID3(song)
    write(home, song, title="Новый")
    after = id3.ID3(song)
    assert after["TIT2"].text == ["Новый"] and after.version == before.version
    assert after["COMM::eng"].text == before["COMM::eng"].text == [NOTE[5:].decode("latin-1")]
    assert b"Old" not in song.read_bytes() and song.read_bytes().endswith(frames)


def test_an_mp3s_other_tags_follow_the_edit_and_keep_the_rest(home):
    song = with_id3(untagged(home, "mp3"), 3)
    gain = apev2.APEv2()
    gain.update({"MP3GAIN_UNDO": "+002,+002,N", "Title": "Old"})
    gain.save(song)
    song.write_bytes(song.read_bytes() + id3v1("Old", "Кино", "Harbours", 3, "cp1251"))
    original = song.read_bytes()
    write(home, song, title="New")
    assert {name: str(value) for name, value in apev2.APEv2(song).items()} == {**gain, "Title": "New"}
    assert song.read_bytes().endswith(id3v1("New", "Кино", "Harbours", 3, "cp1251"))
    ok(home, "undo")
    assert song.read_bytes() == original


def test_an_mp3_with_only_id3v1_keeps_its_comment_and_its_code_page(home):
    song = untagged(home, "mp3", "-id3v2_version 0")
    old = bytearray(id3v1("Old", "Кино", "Harbours", 3, "cp1251"))
    old[97:125] = b"From tape".ljust(28)
    song.write_bytes(song.read_bytes() + old)
    write(home, song, title="New", track="")
    assert file_tags(home, song)["comment"] == "From tape" and "track" not in file_tags(home, song)
    assert id3.ID3(song, load_v1=False)["TPE1"].text[0].encode("latin-1").decode("cp1251") == "Кино"


def test_a_wavpack_file_with_id3v1_is_writable(home):
    song = with_ape(untagged(home, "wv"))
    song.write_bytes(song.read_bytes() + id3v1("Old", "The Zombies"))
    write(home, song, title="New")
    assert mutagen.File(song)["Title"] == "New" and song.read_bytes().endswith(id3v1("New", "The Zombies"))


def test_a_value_that_is_set_again_keeps_its_sort_tag_and_its_detail(home):
    tags = {"ARTIST": "The Zombies", "ARTISTSORT": "Zombies, The", "DATE": "1968-04-19", "track": "03"}
    song = encode(home.path / "m/a.flac", noise(0.5), **tags)
    original = song.read_bytes()
    write(home, song, artist="The Zombies", year=1968, track=3)
    assert song.read_bytes() == original


def test_undo_works_after_another_program_has_changed_the_tags_version(home):
    song = with_id3(untagged(home, "mp3"), 3)
    write(home, song, artist="Abba")
    mutagen.File(song).save(v2_version=4)
    ok(home, "undo")
    assert [id3.ID3(song)[name].text for name in ["TPE1", "TSOP"]] == [["The Zombies"], ["Zombies, The"]]


def test_a_write_that_would_not_read_back_is_refused_and_the_file_left_alone(home):
    stale = b"\0ARTIST\0Hidden"
    song = untagged(home, "mp3", "-id3v2_version 0")
    song.write_bytes(
        tag(3, 0, frame(b"TXXX", plain(len(stale)) + zlib.compress(stale), plain, 0x80)) + song.read_bytes()
    )
    original = song.read_bytes()
    ok(home, "import", song.parent)
    assert "artist would not have read back" in fails(home, "edit", song, "--set", "artist=Abba", "--write")
    assert song.read_bytes() == original and list(song.parent.iterdir()) == [song]


@pytest.mark.parametrize("suffix", ["mp3", "flac", "m4a", "ogg", "opus", "wav", "aiff", "wv"])
def test_written_tags_keep_all_else_and_can_be_undone(home, suffix):
    song = encode(home.path / f"m/a.{suffix}", noise(0.5), title="Old", comment="kept")
    song.chmod(0o640)
    ok(home, "import", song.parent)
    terminal = screen(home, showing="Old" if suffix != "aiff" else "Songs")
    before = home.json("list", "songs")[0]
    ok(home, "edit", song, "--set", "title=Новый", "--set", "year=1999", "--set", "artist=A; B", "--write")
    assert song.stat().st_mode & 0o777 == 0o640 and b"kept" in song.read_bytes()
    assert [path.name for path in song.parent.iterdir()] == [song.name]
    shutil.copy(song, home.path / song.name)
    ok(home, "enqueue", home.path / song.name)
    assert [(s["title"], s["year"], s["artists"]) for s in home.json("list", "queue")] == [("Новый", 1999, ["A", "B"])]
    ok(home, "undo")
    ok(home, "undo")
    ok(home, "sync")
    assert home.json("list", "songs") == [before]
    assert terminal.process.poll() is None


@pytest.mark.parametrize("suffix", ["mp3", "flac"])
def test_undo_puts_back_the_files_own_spelling(home, suffix):
    song = encode(home.path / f"m/a.{suffix}", noise(0.5), date="1999-05-12", track="A2", genre="Folk")
    before = file_tags(home, song)
    ok(home, "import", song.parent)
    screen(home)
    ok(home, "edit", song, "--set", "year=2001", "--set", "track=5", "--set", "title=New", "--write")
    after = file_tags(home, song)
    assert after == before | {"date": "2001", "track": "5", "title": "New"}
    ok(home, "undo")
    assert file_tags(home, song) == before
    ok(home, "redo")
    assert file_tags(home, song) == after


def test_undo_spares_tags_that_were_changed_since_and_goes_on_to_earlier_edits(home):
    song = encode(home.path / "m/a.flac", noise(0.5), title="Old")
    ok(home, "import", song.parent)
    screen(home)
    ok(home, "playlist", "create", "Mix")
    ok(home, "edit", song, "--set", "title=Mine", "--write")
    retag(song, title="Theirs")
    theirs = song.read_bytes()
    assert "changed since" in fails(home, "undo")
    assert song.read_bytes() == theirs
    assert "Mix" in ok(home, "undo")


def test_a_new_id3v2_tag_takes_over_what_the_old_tag_said(home):
    song = encode(home.path / "m/a.mp3", noise(0.5), options="-id3v2_version 0")
    song.write_bytes(song.read_bytes() + id3v1("Tide", "Tin Orchard", "Harbours", 3))
    ok(home, "import", song.parent)
    ok(home, "edit", song, "--set", "genre=Rock", "--write")
    wanted = {"title": "Tide", "artist": "Tin Orchard", "album": "Harbours", "track": "3", "genre": "Rock"}
    assert file_tags(home, song).items() >= wanted.items()
