"""Albums, classical works, ratings, books and playlists, in files as taggers leave them."""

import subprocess

import mutagen
import pytest
from conftest import encode, fails, ok, only_on, screen, see, status_becomes, titles, tone
from mutagen import id3, mp4
from rig import wait_for


def song(home, name, seconds=0.2, **tags):
    return encode(home.path / "music" / name, tone(400, seconds), **tags)


def listed(home, subject, *keys):
    ok(home, "import", home.path / "music")
    return [tuple(item[key] for key in keys) for item in home.json("list", subject)]


def tide(home, folder, suffix="flac", **tags):
    for track, title in enumerate(["Salt", "Wind"], 1):
        song(home, f"{folder}/{track}.{suffix}", title=title, artist="Rook", album="Tide", track=track, **tags)


def add_frames(path, *frames):
    tag = id3.ID3(path)
    for frame in frames:
        tag.add(frame)
    tag.save()


@pytest.mark.parametrize(
    "first, second, editions",
    [
        ({"folder": "a"}, {"folder": "b", "suffix": "mp3"}, {"FLAC", "MP3"}),
        ({"folder": "a"}, {"folder": "a", "suffix": "mp3"}, {"FLAC", "MP3"}),
        ({"folder": "a", "date": 1997}, {"folder": "b", "date": 2011}, {"1997", "2011"}),
        ({"folder": "a", "conductor": "Quill"}, {"folder": "b", "conductor": "Aske"}, {"Quill", "Aske"}),
        ({"folder": "Tide"}, {"folder": "Tide (copy)"}, {"Tide", "Tide (copy)"}),
    ],
)
def test_versions_of_an_album_are_apart_and_labelled_by_what_differs(home, first, second, editions):
    tide(home, **first)
    tide(home, **second)
    assert set(listed(home, "albums", "edition", "tracks")) == {(edition, 2) for edition in editions}
    assert titles(home, "list", "songs") == ["Salt", "Wind"] * 2
    assert titles(home, "list", "duplicates") == ["Salt", "Salt", "Wind", "Wind"]


@pytest.mark.parametrize("releases, sizes", [("aa", [(2,)]), ("ab", [(1,), (1,)])])
def test_release_ids_decide_whether_two_folders_are_one_album(home, releases, sizes):
    for track, release in enumerate(releases, 1):
        song(home, f"{track}/1.flac", artist="Rook", album="Tide", track=track, musicbrainz_albumid=release)
    assert listed(home, "albums", "tracks") == sizes


@only_on("pulseaudio")
@pytest.mark.parametrize("folder, album", [("Disc {}", "Tide"), ("Tide CD{}", "Tide"), ("{}", "Tide (Disc {})")])
def test_discs_make_one_album_that_plays_in_order(sound, folder, album):
    discs = ["1", "2", "10"]
    for disc in discs:
        song(sound, f"Tide/{folder.format(disc)}/1.flac", title=disc, artist="Rook", album=album.format(disc), track=1)
    ok(sound, "enqueue", sound.path / "music/Tide")
    assert listed(sound, "albums", "album", "tracks") == [("Tide", 3)]
    ok(sound, "enqueue", "--search", "album:tide")
    assert titles(sound, "list", "queue") == discs * 2


def test_several_genres_and_artists_are_each_listed(home):
    path = song(home, "a.flac", album="Tide", genre="Folk; Drone", album_artist="Ana Vell; Rook", artist="Cy & Di")
    file = mutagen.File(path)
    file["artists"] = ["Cy", "Di"]
    file.save()
    song(home, "b.mka", album="Tide 2", artist="Cy", **{"artist-sort": "Not An Artist"})
    assert listed(home, "genres", "name") == [("Drone",), ("Folk",)]
    assert sorted(listed(home, "artists", "name", "albums")) == [("Ana Vell", 1), ("Cy", 1), ("Di", 0), ("Rook", 1)]
    [found] = home.json("search", "genre:drone albumartist:rook")
    assert (found["genre"], found["genres"]) == ("Folk, Drone", ["Folk", "Drone"])
    assert (found["artist"], found["artists"]) == ("Cy & Di", ["Cy", "Di"])


def test_untagged_music_is_named_after_its_path_or_has_a_row(home):
    song(home, "Rook/1997 - Tide/03 - Salt.flac")
    song(home, "games/quest/battle.ogg")
    assert listed(home, "albums", "album", "year", "tracks") == [("Tide", 1997, 1), ("Unknown album", None, 1)]
    assert listed(home, "artists", "name") == [("Rook",), ("Unknown artist",)]
    assert titles(home, "search", "quest") == ["battle"]
    assert titles(home, "search", "music") == []
    terminal = screen(home, showing="Salt")
    terminal.press("li")
    see(terminal, "Tide (guessed)")


def test_composers_open_to_works_and_their_recordings(home):
    for conductor in ["Quill", "Aske"]:
        for track, movement in enumerate(["I. Allegro", "II. Largo"], 1):
            tags = {"composer": "Ida Marsh", "conductor": conductor, "album": "Nine", "artist": "Quay Band"}
            song(home, f"{conductor}/{track}.flac", title=f"Symphony No. 9: {movement}", track=track, **tags)
    assert listed(home, "composers", "name", "works", "tracks") == [("Ida Marsh", 1, 4)]
    terminal = screen(home, showing="Composers")
    terminal.press(":section composers\r\r")
    see(terminal, "Recordings")
    terminal.press("\r")
    see(terminal, "Aske · Nine")
    assert "1  I. Allegro" in terminal.text


@pytest.mark.parametrize("query", ["sinfonie", "quill"])
def test_a_search_gives_movements_in_the_order_of_their_album(home, query):
    movements = ["Nr. 5 in c: Allegro ma non troppo", "Nr. 5 in c: Presto", "Nr. 7: Poco sostenuto", "Nr. 7: Largo"]
    for track, movement in enumerate(movements, 1):
        tags = {"composer": "Ida Marsh", "conductor": "Quill", "album": "Nine", "track": track}
        song(home, f"Nine/{5 - track}.flac", title=f"Sinfonie {movement}", **tags)
    ok(home, "import", home.path / "music")
    assert [found["track"] for found in home.json("search", query)] == [1, 2, 3, 4]


def test_classical_tags_of_itunes_and_picard_are_read(home):
    frames = [id3.TIT1(text="Nine"), id3.MVNM(text="Largo"), id3.TCOM(text="Marsh"), id3.TPE3(text="Quill")]
    add_frames(song(home, "a.mp3"), *frames, id3.TMCL(people=[["oboe", "Tom Aske"]]))
    file = mutagen.File(song(home, "b.m4a", composer="Marsh"))
    file.update({"©wrk": "Nine", "©mvn": "Largo", "----:com.apple.iTunes:CONDUCTOR": mp4.MP4FreeForm(b"Quill")})
    file.save()
    assert (
        listed(home, "songs", "composer", "conductor", "work", "movement") == [("Marsh", "Quill", "Nine", "Largo")] * 2
    )
    assert titles(home, "search", "performer:aske") == ["a"]


@only_on("pulseaudio")
def test_a_rating_stays_in_the_library_until_it_is_to_be_written(sound):
    path = song(sound, "a.mp3", seconds=30, title="Salt")
    add_frames(path, id3.POPM(email="me", rating=64, count=17))
    assert listed(sound, "songs", "rating") == [(2,)]
    assert "Nothing is playing" in fails(sound, "rate", 3)
    ok(sound, "play", path)
    ok(sound, "rate", 3.5)
    ok(sound, "edit", path, "--set", "title=Wind", "--write")
    assert titles(sound, "search", "rating:>3") == ["Wind"]
    assert id3.ID3(path)["POPM:me"].rating == 64

    for stars, byte in [(5, 255), (0, 0)]:
        ok(sound, "rate", stars, path, "--write")
        assert [(frame.rating, frame.count) for frame in id3.ID3(path).getall("POPM")] == [(byte, 17)]
    for _ in range(4):
        ok(sound, "undo")
    assert listed(sound, "songs", "title", "rating") == [("Salt", 2)]
    assert "in halves" in fails(sound, "rate", 3.3, status=2)


def test_a_smart_playlist_may_be_sorted_and_limited(home):
    for stars in range(1, 6):
        song(home, f"{stars}.flac", title=str(stars), rating=stars * 20)
    ok(home, "import", home.path / "music")
    ok(home, "playlist", "create", "Best", "--search", "rating:>1 sort:rating limit:3")
    ok(home, "playlist", "create", "Any", "--search", "sort:random limit:4")
    assert titles(home, "playlist", "show", "Best") == ["5", "4", "3"]
    assert len({tuple(titles(home, "playlist", "show", "Any")) for _ in range(6)}) > 1
    assert '"rating"' in fails(home, "playlist", "create", "Typo", "--search", "ratng:5", status=2)


@only_on("pulseaudio")
@pytest.mark.parametrize("suffix", ["m4b", "mka", "mp3", "opus", "flac"])
def test_chapters_are_listed_and_stepped_through(sound, suffix):
    chapters = list(enumerate(["Dawn", "Noon", "Dusk"]))
    marks = sound.path / "chapters.txt"
    marks.write_text(
        ";FFMETADATA1\n"
        + "".join(f"[CHAPTER]\nTIMEBASE=1/1\nSTART={n * 20}\nEND={n * 20 + 20}\ntitle={t}\n" for n, t in chapters)
    )
    path = sound.path / f"book.{suffix}"
    subprocess.run(["ffmpeg", "-v", "error", "-f", "lavfi", "-i", "sine=d=60:r=16000", "-i", marks, path], check=True)
    if suffix == "flac":
        file = mutagen.File(path)
        for n, title in chapters:
            file.update({f"CHAPTER00{n}": f"00:00:{n * 20:02}.000", f"CHAPTER00{n}NAME": title})
        file.save()
    ok(sound, "play", path)
    assert titles(sound, "list", "chapters") == ["Dawn", "Noon", "Dusk"]
    status = sound.json("chapter", "next")
    assert status["chapter"]["title"] == "Noon" and 19.9 < status["position"] < 22
    assert sound.json("chapter", "3")["chapter"]["number"] == 3


@only_on("pulseaudio")
def test_a_book_keeps_its_place_and_its_speed(sound):
    for part in range(1, 4):
        song(sound, f"Book/{part}.mp3", seconds=30, title=f"Part {part}", album="Book", genre="Audiobook")
    music = song(sound, "a.flac", seconds=30, title="Salt")
    for command in [["play", sound.path / "music/Book"], ["speed", 1.5], ["next"], ["seek", 12], ["play", music]]:
        ok(sound, *command)
    status_becomes(sound, title="Salt", speed=1)
    ok(sound, "quit")
    status = sound.json("play", sound.path / "music/Book")
    assert (status["song"]["title"], status["speed"], status["queue_length"]) == ("Part 2", 1.5, 3)
    assert 12 <= status["position"] < 16

    for command in [["play", music], ["enqueue", sound.path / "music/Book"]]:
        ok(sound, *command)
    assert sound.json("next")["song"]["title"] == "Part 2"


def own_playlists(home):
    return [playlist["name"] for playlist in home.json("list", "playlists") if not playlist["built_in"]]


@only_on("pulseaudio")
def test_a_playlist_in_a_source_follows_its_file(sound):
    tide(sound, "Tide")
    (sound.path / "music/Tide/Rook - Tide.m3u").write_text("1.flac\n2.flac\n")
    path = sound.path / "music/Mix.m3u"
    path.write_text("Tide/2.flac\n")
    assert sound.json("import", sound.path / "music")["added"] == 2
    assert own_playlists(sound) == ["Mix"]
    assert "follows the file" in fails(sound, "playlist", "remove", "Mix", 1)

    screen(sound)
    path.write_text("Tide/2.flac\nTide\\1.flac\n")
    assert wait_for(lambda: titles(sound, "playlist", "show", "Mix") == ["Wind", "Salt"])
    path.unlink()
    assert wait_for(lambda: own_playlists(sound) == [])


def test_several_playlists_of_any_format_are_imported_at_once(home):
    song(home, "Salt & Wind.flac", title="Salt")
    texts = {
        "a.xspf": '<playlist xmlns="http://xspf.org/ns/0/"><trackList><track>'
        "<location>music/Salt%20&amp;%20Wind.flac</location></track></trackList></playlist>",
        "b.wpl": '<?wpl version="1.0"?>\n<smil><body><seq><media src="music\\Salt &amp; Wind.flac"/></seq></body></smil>',
        "c.xspf": "<playlist>\n<trackList></playlist>",
    }
    for name, text in texts.items():
        (home.path / name).write_text(text, encoding="utf-16")
    assert "c.xspf: Its XML is damaged in line 2" in fails(home, "playlist", "import", *map(home.path.joinpath, texts))
    assert [titles(home, "playlist", "show", name) for name in own_playlists(home)] == [["Salt"], ["Salt"]]


def test_bins_snapshots_marked_folders_and_videos_stay_out(home):
    for folder in ["Recycler", "#recycle", "@eaDir/x", "$RECYCLE.BIN/S-1", "@GMT-2020.01.01", "Ringtones/loud"]:
        song(home, f"{folder}/a.flac", title=folder)
    (home.path / "music/Ringtones/.nomedia").touch()
    for name, source in [("sound.mp4", "sine=d=0.2"), ("film.mp4", "sine=d=0.2[out0];color=d=0.2[out1]")]:
        subprocess.run(["ffmpeg", "-v", "error", "-f", "lavfi", "-i", source, home.path / "music" / name], check=True)
    assert sorted(listed(home, "songs", "title")) == [("Recycler",), ("sound",)]
    assert home.json("list", "skipped") == []
    assert home.json("import", home.path / "music/film.mp4", home.path / "music/Ringtones")["added"] == 2


def test_details_show_every_tag_in_the_file(home):
    song(home, "a.flac", title="Salt", ripped_with="A ladle")
    ok(home, "import", home.path / "music")
    terminal = screen(home, showing="Salt")
    terminal.press("li")
    see(terminal, "A ladle")
    assert "RIPPED_WITH" in terminal.text
