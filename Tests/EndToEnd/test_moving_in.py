"""`segue migrate`, on the files of `other_players.py`."""

import shutil
import unicodedata
from datetime import datetime
from urllib.parse import quote

import pytest
from conftest import album, encode, fails, noise, ok, screen, see, titles
from faults import assert_consistent
from other_players import BARLEY, FILES, LANTERNS, SHEET, change_database, install, itunes_library, write_music

PLAYLISTS = {
    "cmus": ("default", ["Barley", "Dawn", "Noon", "Tide"]),
    "mpd": ("Été", ["Barley", "Noon", "live"]),
    "rhythmbox": ("Dusk & Dawn", ["Barley", "Lanterns"]),
    "strawberry": ("Dusk", ["Lanterns", "Dawn", "Noon", "Dusk"]),
}
# Plays, rating and favourite.
MARKS = {
    "cmus": {"Barley": (1, None, False), "Dawn": (1, None, False)},
    "mpd": {"Lanterns": (12, None, True), "Noon": (0, 3.5, False), "Barley": (0, 5, False)},
    "rhythmbox": {"Lanterns": (1, None, False), "Barley": (0, 4, False)},
    "strawberry": {"Noon": (3, 3.5, False)},
}
each_player = pytest.mark.parametrize("player", FILES)


@pytest.fixture(scope="module")
def originals(tmp_path_factory):
    return write_music(tmp_path_factory.mktemp("music"))


@pytest.fixture
def music(home, originals):
    return shutil.copytree(originals, home.path / "Audio")


def marks(home):
    all = {song["title"]: (song["plays"], song["rating"], song["favourite"]) for song in home.json("list", "songs")}
    return {title: mark for title, mark in all.items() if mark != (0, None, False)}


def everything(home):
    return [home.json("list", subject) for subject in ["songs", "playlists"]] + [sources(home)]


def sources(home):
    return [source["path"] for source in home.json("list", "sources")]


def files_beside(file):
    return {path: (path.read_bytes(), path.stat().st_mtime_ns) for path in file.parent.rglob("*") if path.is_file()}


def assert_moved_in(home, player):
    name, songs = PLAYLISTS[player]
    assert titles(home, "playlist", "show", name) == songs
    assert marks(home) == MARKS[player]
    assert_consistent(home)


def track(path, **properties):
    return {"Location": f"file://localhost{quote(str(path))}"} | {
        key.replace("_", " "): v for key, v in properties.items()
    }


@each_player
def test_moving_in_brings_folders_playlists_and_marks_once_and_only_reads(home, music, player):
    main = install(home, player, music)
    theirs = files_beside(main)
    report = home.json("migrate", player)
    assert (report["folders"], report["unmatched"]) == ([str(music)], [])
    assert report["matched"]["tail"] == report["matched"]["tags"] == 0
    assert len(titles(home, "list", "songs")) == 7
    assert_moved_in(home, player)

    before = everything(home)
    assert "Nothing is new" in ok(home, "migrate", player, main.parent)
    assert everything(home) == before
    assert files_beside(main) == theirs


@each_player
def test_music_that_has_moved_is_found_by_the_ends_of_its_paths(home, music, player):
    install(home, player, home.path / "old disk")
    refusal = fails(home, "migrate", player)
    assert "Import the music" in refusal and "old disk" in refusal
    ok(home, "import", music)
    report = home.json("migrate", player)
    assert report["matched"]["tail"] and not report["folders"] and not report["unmatched"]
    assert any("old disk" in line for line in report["left_behind"])
    assert_moved_in(home, player)


@each_player
def test_a_dry_run_foretells_the_move_and_one_undo_takes_it_back(home, music, player):
    install(home, player, music)
    before = everything(home)
    foretold = home.json("migrate", player, "--dry-run")
    assert everything(home) == before

    report = home.json("migrate", player)
    for key in ["folders", "playlists", "plays", "ratings", "favourites", "matched", "unmatched", "left_behind"]:
        assert foretold[key] == report[key], key
    ok(home, "undo")
    assert everything(home) == before
    ok(home, "redo")
    assert_moved_in(home, player)
    ok(home, "undo")
    ok(home, "migrate", player)
    assert_moved_in(home, player)


def test_undo_gives_back_a_source_that_the_new_folder_took_over(home, music):
    ok(home, "import", music / "Tin Orchard")
    ok(home, "rate", "2", music / LANTERNS)
    before = everything(home)
    install(home, "mpd", music)
    ok(home, "migrate", "mpd")
    assert sources(home) == [str(music)]
    ok(home, "undo")
    assert everything(home) == before
    assert_consistent(home)


def test_what_was_done_in_segue_stays_and_a_later_run_brings_only_the_news(home, music):
    ok(home, "import", music)
    ok(home, "rate", "1", music / BARLEY)
    ok(home, "playlist", "create", "Été")
    folder = install(home, "mpd", music).parent
    (folder / "playlists/Other.m3u").write_text(f"{LANTERNS}\n")
    report = home.json("migrate", "mpd")
    assert sorted(report["playlists"]) == ["Other", "Été 2"]
    assert report["left_behind"] == ["the stickers called mood", "1 rating, where Segue has another"]
    install(home, "rhythmbox", music)
    ok(home, "migrate", "rhythmbox")
    assert marks(home)["Lanterns"][0] == 13 and marks(home)["Barley"][1] == 1

    ok(home, "playlist", "add", "Été 2", music / LANTERNS)
    ok(home, "playlist", "rename", "Other", "Renamed")
    for playlist in (folder / "playlists").iterdir():
        playlist.write_text(f"{BARLEY}\n")
    change_database(folder / "sticker.sql", "UPDATE sticker SET value = '14' WHERE name = 'playCount'")
    assert "whose copy has been edited" in ok(home, "migrate", "mpd")
    assert marks(home)["Lanterns"][0] == 15
    assert titles(home, "playlist", "show", "Renamed") == ["Barley"]
    assert len(titles(home, "playlist", "show", "Été 2")) == 4


def test_a_later_run_follows_a_new_rating_and_gives_back_no_favourite_that_was_taken_away(home, music):
    stickers = install(home, "mpd", music).with_name("sticker.sql")
    ok(home, "migrate", "mpd")
    ok(home, "favourite", "remove", music / LANTERNS)
    change_database(
        stickers, "UPDATE sticker SET value = '4' WHERE name = 'rating'", "ALTER TABLE sticker RENAME uri TO URI"
    )
    assert home.json("migrate", "mpd")["left_behind"] == ["the stickers called mood"]
    assert marks(home) == MARKS["mpd"] | {"Lanterns": (12, None, False), "Noon": (0, 2, False)}


def test_a_playlist_whose_update_was_undone_is_updated_again(home, music):
    playlist = install(home, "mpd", music).with_name("playlists") / "Été.m3u"
    ok(home, "migrate", "mpd")
    playlist.write_text(f"{LANTERNS}\n")
    for command in ["migrate mpd", "undo", "migrate mpd"]:
        ok(home, *command.split())
    assert titles(home, "playlist", "show", "Été") == ["Lanterns"]


def test_plays_are_not_doubled_after_their_file_has_gained_a_sheet(home, music):
    sheet = (music / SHEET).rename(home.path / "later.cue")
    disc = (music / SHEET).with_suffix(".flac")
    library = itunes_library(home.path / "Library.xml", [track(disc, Play_Count=5)])
    ok(home, "migrate", "itunes", library)
    sheet.rename(music / SHEET)
    ok(home, "sync")
    assert home.json("migrate", "itunes", library)["plays"] == 0
    assert marks(home) == dict.fromkeys(["Dawn", "Noon", "Dusk"], (5, None, False))


def test_an_itunes_library_from_another_machine(home, music):
    encode(music / "Zoë/Ünï/Café.flac", noise(1), title="Decomposed")
    ok(home, "import", music)
    old = "/C:/Users/ana/Music/iTunes"
    dates = {"Date_Added": datetime(2005, 3, 1), "Play_Date_UTC": datetime(2020, 9, 13, 12, 26, 40)}
    tracks = [
        track(f"{old}/{LANTERNS.upper()}", Play_Count=7, Rating=80, Loved=True, **dates),
        track(f"{old}/x/y.m4a", Name="BARLEY", Artist="Moss", Total_Time=2000, Rating=50, Favorited=True),
        track(f"{old}/x/z.m4a", Name="Tide", Artist="Tin Orchard", Total_Time=400_000, Play_Count=9),
        track(unicodedata.normalize("NFD", f"{old}/Zoë/Ünï/Café.m4a"), Play_Count=1, Rating=60, Rating_Computed=True),
        {"Name": "Only in the cloud", "Track Type": "Remote"},
    ]
    playlists = [
        ({"Name": "Library", "Master": True}, [1, 2, 3]),
        ({"Name": "Music", "Distinguished Kind": 4}, [1]),
        ({"Name": "Road"}, [2, 3, 1, 5]),
        ({"Name": "Road", "Smart Criteria": b"rules"}, [1]),
    ]
    report = home.json("migrate", "itunes", itunes_library(home.path / "Library.xml", tracks, playlists))

    assert report["matched"] == {"path": 0, "tail": 2, "tags": 1}
    assert report["unmatched"] == [f"Not found: {old}/x/z.m4a"]
    assert {"1 streamed song", "the rules of the smart playlist Road"} < set(report["left_behind"])
    assert marks(home) == {"Lanterns": (7, 4, True), "Barley": (0, 2.5, True), "Decomposed": (1, None, False)}
    assert report["playlists"] == ["Road", "Road 2"]
    assert [song["available"] for song in home.json("playlist", "show", "Road")] == [True, False, True]
    assert [song["last_played"] for song in home.json("search", "plays:7")] == [1_600_000_000]
    assert titles(home, "search", "--", "-added:<30d") == ["Lanterns"]
    assert not home.json("migrate", "itunes", home.path / "Library.xml")["playlists"]


def test_a_second_itunes_library_adds_to_the_first(home, music):
    ok(home, "import", music)
    for name, song in [("DESK", LANTERNS), ("LAPTOP", BARLEY)] * 2:
        tracks = [track(music / LANTERNS, Play_Count=10), track(music / song)]
        identity = {"Library Persistent ID": name}
        ok(
            home,
            "migrate",
            "itunes",
            itunes_library(home.path / "L.xml", tracks, [({"Name": "Party"}, [2])], **identity),
        )
    assert marks(home) == {"Lanterns": (20, None, False)}
    assert [titles(home, "playlist", "show", name) for name in ["Party", "Party 2"]] == [["Lanterns"], ["Barley"]]


def test_stickers_that_segue_has_no_place_for_are_counted(home, music):
    stickers = install(home, "mpd", music).with_name("sticker.sql")
    change_database(stickers, "UPDATE sticker SET value = iif(name = 'like', 0, 80) WHERE name IN ('like', 'rating')")
    assert {"1 dislike", "1 off-scale rating"} < set(home.json("migrate", "mpd")["left_behind"])


def test_a_rating_that_was_brought_over_outlasts_a_change_of_its_file(home, music):
    install(home, "rhythmbox", music)
    ok(home, "migrate", "rhythmbox")
    album((music / BARLEY).parent, ["Barley"], suffix="mp3", artist="Moss", name="Retagged", seconds=2)
    ok(home, "sync")
    assert [song["rating"] for song in home.json("search", "retagged")] == [4]


def test_a_wrong_file_is_named_and_changes_nothing(home, music):
    files = {player: install(home, player, music) for player in FILES}
    files["itunes"] = itunes_library(home.path / "Library.xml", [track(music / LANTERNS, Play_Count=1)])
    stickers, playlists = files["mpd"].with_name("sticker.sql"), files["rhythmbox"].with_name("playlists.xml")

    def cut(file):
        file.write_bytes(file.read_bytes()[:-20] if file.stat().st_size < 10_000 else file.read_bytes()[:-5000])

    def swell(file):
        with file.open("ab") as opened:
            opened.truncate((2 << 30) + 1)

    def replacing(old, new):
        return lambda file: file.write_bytes(file.read_bytes().replace(old, new, 1))

    cases = [(player, file, cut, "cut off") for player, file in files.items()]
    cases += [(player, file, swell, "larger than the limit") for player, file in files.items()]
    cases += [
        ("mpd", stickers, cut, "cut off"),
        ("rhythmbox", playlists, cut, "cut off"),
        ("cmus", files["cmus"], replacing(b"CTC\x0d", b"CTC\x0e"), "newer"),
        ("rhythmbox", files["rhythmbox"], replacing(b'"2.0"', b'"2.1"'), "newer"),
        ("itunes", files["itunes"], replacing(b"<integer>1<", b"<integer>2<"), "newer"),
        (
            "strawberry",
            files["strawberry"],
            lambda f: change_database(f, "UPDATE schema_version SET version = 99"),
            "newer",
        ),
        ("itunes", files["itunes"], lambda file: shutil.copy(playlists, file), "not a library of iTunes"),
        ("strawberry", files["strawberry"], lambda file: shutil.copy(stickers, file), "another program's"),
    ]
    before = everything(home)
    for player, file, spoil, cause in cases:
        original = file.read_bytes()
        spoil(file)
        message = fails(home, "migrate", player, files[player])
        assert cause in message and file.name in message, (player, message)
        file.write_bytes(original)
    assert everything(home) == before


def test_a_player_that_is_not_there_is_said_to_be_so(home):
    assert "segue migrate cmus PATH" in fails(home, "migrate", "cmus")
    assert "no strawberry.db in" in fails(home, "migrate", "strawberry", home.path)
    assert "rhythmbox" in fails(home, "migrate", "rythmbox", status=2)


def test_the_first_run_offers_the_players_that_it_finds(home, music):
    install(home, "cmus", music)
    install(home, "strawberry", music)
    (music / "Tin Orchard/Harbours/02.flac").unlink()
    terminal = screen(home, showing="Move in from cmus", columns=80, rows=24)
    assert "Move in from Strawberry" in terminal.text and "Rhythmbox" not in terminal.text
    terminal.press("\r")
    see(terminal, "Songs matched")
    assert "Not found" in terminal.text and "02.flac" in terminal.text
    assert_moved_in(home, "cmus")
