"""Whole-disc files and their cue sheets, as people have them."""

import shutil

import mutagen
import numpy
import pytest
from conftest import RATE, encode, fails, heard, noise, ok, only_on, play_a_long_song, titles, tone
from faults import assert_consistent
from rig import wait_for

TITLES = ["Salt", "Wind", "Low Tide"]
STARTS = ["00:00:00", "00:01:10", "00:02:37"]


def sheet(name="Tide.flac", names=TITLES, starts=STARTS):
    text = f'REM GENRE Folk\nREM DATE 1997\nPERFORMER "Rook"\nTITLE "Tide"\nFILE "{name}" WAVE\n'
    for number, (title, start) in enumerate(zip(names, starts), 1):
        text += f'  TRACK {number:02} AUDIO\n    TITLE "{title}"\n    INDEX 01 {start}\n'
    return text


def disc(home, name="Tide.flac", cue="Tide.cue", text=None):
    audio = encode(home.path / "music/Tide" / name, noise(4))
    if cue:
        (home.path / "music/Tide" / cue).write_text(text or sheet())
    return audio


def imported(home):
    ok(home, "import", home.path / "music")
    return titles(home, "list", "songs")


def ids(home):
    return [song["id"] for song in home.json("list", "songs")]


@pytest.mark.parametrize(
    "audio, cue, named",
    [
        ("Tide.flac", "Tide.cue", "Tide.flac"),
        ("Tide.wv", "other.CUE", "TIDE.wav"),
        ("Tide.flac", "Tide.flac.cue", "CDImage.wav"),
        ("Tide.flac", "rip.cue", "C:\\Rips\\Tide.wav"),
        ("renamed.flac", "rip.cue", "Range.wav"),
        ("CD1/Tide.flac", "rip.cue", "cd1\\Tide.wav"),
    ],
)
def test_a_sheet_finds_its_file(home, audio, cue, named):
    disc(home, audio, cue, sheet(named))
    assert imported(home) == TITLES
    assert home.json("list", "skipped") == []
    song = home.json("list", "songs")[1]
    assert (song["artist"], song["album"], song["year"], song["genre"]) == ("Rook", "Tide", 1997, "Folk")
    assert (song["track"], song["start"], song["end"]) == (2, 1.133, 2.493)
    assert home.json("sync")["updated"] == 0


@pytest.mark.parametrize("name", ["Tide.flac", "Tide.wv"])
def test_a_sheet_may_be_in_the_tags(home, name):
    file = mutagen.File(disc(home, name, cue=None))
    file["Cuesheet"] = sheet("CDImage.wav")
    file.save()
    assert imported(home) == TITLES


def test_a_flac_files_own_block_divides_it(home):
    path = disc(home, cue=None)
    file = mutagen.File(path)
    file.cuesheet = mutagen.flac.CueSheet(None)
    file.cuesheet.media_catalog_number, file.cuesheet.lead_in_samples, file.cuesheet.compact_disc = b"", 0, False
    for number, offset, indexes in [(1, 0, [(1, 0)]), (2, RATE, [(0, 0), (1, RATE)]), (255, 4 * RATE, [])]:
        track = mutagen.flac.CueSheetTrack(number, offset, isrc=b"")
        track.indexes = [mutagen.flac.CueSheetTrackIndex(*index) for index in indexes]
        file.cuesheet.tracks.append(track)
    file.metadata_blocks.append(file.cuesheet)
    file.save()
    assert imported(home) == ["Track 1", "Track 2"]
    assert [song["start"] for song in home.json("list", "songs")] == [0, 2]


@pytest.mark.parametrize("names", [["Tide CD1", "Tide CD2"], ["CD1", "CD2"], ["Side A", "Side B"]])
def test_the_discs_in_one_folder_are_one_album(home, names):
    for name in names:
        disc(home, f"{name}.flac", f"{name}.cue", sheet(f"{name}.flac"))
    imported(home)
    assert [album["tracks"] for album in home.json("list", "albums")] == [6]
    assert [song["disc"] for song in home.json("search", "format:flac")] == [1, 1, 1, 2, 2, 2]


def test_a_rippers_placeholders_give_way_to_the_files_tags(home):
    file = mutagen.File(disc(home, text=sheet().replace("Rook", "Unknown Artist").replace('"Tide"', '"Unknown Title"')))
    file.update(artist="Wren", album="Hedges")
    file.save()
    imported(home)
    assert {(song["artist"], song["album"]) for song in home.json("list", "songs")} == {("Wren", "Hedges")}


def test_tracks_stay_themselves_when_their_disc_is_converted_split_and_joined(home):
    samples, folder = noise(30), home.path / "music/Tide"

    def as_disc(name):
        encode(folder / name, samples)
        (folder / "Tide.cue").write_text(sheet(starts=["00:00:00", "00:10:00", "00:20:00"]))

    def as_tracks():
        for index, (title, part) in enumerate(zip(TITLES, numpy.split(samples, 3))):
            encode(folder / f"{index}.flac", part, title=title, artist="Rook", album="Tide", track=index + 1)

    as_disc("Tide.wav")
    imported(home)
    before = ids(home)
    ok(home, "rate", 4, "--search", "wind")
    ok(home, "offline", "add", "--search", "wind")
    for remake, start in [(lambda: as_disc("Tide.flac"), 10), (as_tracks, None), (lambda: as_disc("Tide.wv"), 10)]:
        shutil.rmtree(folder)
        remake()
        assert home.json("sync")["missing"] == 0
        assert ids(home) == before
        [wind] = home.json("search", "wind")
        assert (wind["rating"], wind["start"], wind["duration"], wind["offline"]) == (4, start, 10, True)
        assert len(home.json("list", "albums")) == 1
        assert_consistent(home)


def test_of_two_sheets_the_one_with_titles_is_taken(home):
    bare = "\n".join(line for line in sheet().splitlines() if "TITLE" not in line)
    disc(home, cue="a.cue", text=bare)
    (home.path / "music/Tide/b.cue").write_text(sheet("Tide.wav"))
    assert imported(home) == TITLES


def test_a_stale_sheet_beside_split_files_changes_nothing(home):
    for number, title in enumerate(["Tide", "Wind", "Salt"], 1):
        encode(home.path / f"music/Tide/{title}.flac", tone(400, 1), title=title, album="Tide", track=number)
    (home.path / "music/Tide/Tide.cue").write_text(sheet("Tide.wav"))
    assert imported(home) == ["Tide", "Wind", "Salt"]
    assert home.json("list", "skipped") == []


@pytest.mark.parametrize("start", ["00:61:00", "00:00:30", "40:00:00"])
def test_a_bad_sheet_is_skipped_with_its_line_and_its_audio_imports(home, start):
    disc(home, text=sheet(starts=[*STARTS[:2], start]))
    assert imported(home) == ["Tide"]
    [skipped] = home.json("list", "skipped")
    assert skipped["path"].endswith("Tide.cue") and "line 14" in skipped["reason"]
    assert "line 14" in fails(home, "import", skipped["path"])


def test_the_tracks_play_bit_for_bit_together_and_alone(sound):
    disc(sound)
    samples = noise(4)
    assert numpy.array_equal(heard(sound, sound.path / "music/Tide/Tide.cue"), samples)
    assert titles(sound, "list", "queue") == TITLES
    assert imported(sound) == TITLES
    assert numpy.array_equal(heard(sound, "--search", "wind"), samples[85 * 588 : 187 * 588])


def test_tracks_keep_their_ids_and_edits_while_their_sheet_changes_goes_and_moves(home):
    audio = disc(home)
    cue = audio.with_suffix(".cue")
    imported(home)
    before = ids(home)
    ok(home, "edit", "--search", "wind", "--set", "title=Gale")
    assert "only a part" in fails(home, "edit", "--id", before[1], "--write")

    cue.write_text(sheet(names=["Brine", "Wind", "Low Tide"], starts=["00:00:00", "00:01:20", "00:03:00"]))
    assert imported(home) == ["Brine", "Gale", "Low Tide"]
    cue.rename(home.path / "away.cue")
    assert imported(home) == ["Tide"]
    (home.path / "away.cue").rename(cue)
    audio.parent.rename(home.path / "music/Moved")
    assert imported(home) == ["Brine", "Gale", "Low Tide"]
    assert ids(home) == before
    assert_consistent(home)


@only_on("pulseaudio")
def test_a_whole_disc_becomes_its_tracks_wherever_it_was_listed(sound):
    audio = disc(sound, cue=None)
    imported(sound)
    play_a_long_song(sound)
    for command in ["enqueue", "favourite add", "offline add", "rate 4"]:
        ok(sound, *command.split(), audio)
    ok(sound, "playlist", "create", "Mix")
    ok(sound, "playlist", "add", "Mix", audio, sound.path / "m", audio)

    audio.with_suffix(".cue").write_text(sheet())
    assert wait_for(lambda: titles(sound, "list", "queue") == ["One", *TITLES])
    assert titles(sound, "playlist", "show", "Mix") == [*TITLES, "One", *TITLES]
    assert titles(sound, "search", "is:favourite is:offline rating:4") == TITLES
    assert_consistent(sound)


@only_on("pulseaudio")
def test_tracks_share_one_offline_copy(sound):
    disc(sound)
    imported(sound)
    copies = sound.path / ".local/share/segue/offline"
    for title in ["salt", "wind"]:
        ok(sound, "offline", "add", "--search", title)
    assert len(list(copies.iterdir())) == 1
    shutil.move(sound.path / "music", sound.path / "away")
    ok(sound, "offline", "remove", "--search", "salt")
    assert numpy.array_equal(heard(sound, "--search", "wind"), noise(4)[85 * 588 : 187 * 588])
    ok(sound, "offline", "remove", "--search", "wind")
    assert list(copies.iterdir()) == []


def test_an_exported_playlist_names_single_tracks(home):
    disc(home)
    imported(home)
    ok(home, "playlist", "create", "Mix")
    ok(home, "playlist", "add", "Mix", "--id", ids(home)[2], "--id", ids(home)[0])
    ok(home, "playlist", "export", "Mix", home.path / "out.m3u8")
    ok(home, "import", home.path / "out.m3u8")
    assert titles(home, "playlist", "show", "out") == ["Low Tide", "Salt"]
