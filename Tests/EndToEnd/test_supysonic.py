"""A server as a source, against a real Supysonic."""

import sqlite3
import subprocess

import numpy
import pytest
from conftest import album, audible, encode, fails, noise, ok, only_on, screen, see, status_becomes, titles
from rig import wait_for
from subsonic_servers import PASSWORD, USER, Supysonic, add_server

SOUND = noise(3)
JOIN = 70_001


@pytest.fixture
def server(home):
    music = home.path / "served"
    tags = {"artist": "Tin Orchard", "album": "Harbours"}
    encode(music / "Harbours/01.flac", SOUND[:JOIN], title="Lanterns", track=1, lyrics="Row, row", **tags)
    encode(music / "Harbours/02.flac", SOUND[JOIN:], title="Lanterns Out", track=2, **tags)
    album(music / "Fields", ["Barley"], suffix="mp3", artist="Moss", name="Fields")
    cover = ["-f", "lavfi", "-i", "color=red:s=64x64", "-frames:v", "1", music / "Harbours/cover.png"]
    subprocess.run(["ffmpeg", "-v", "error", *cover], check=True)
    return Supysonic(home, music)


def songs(home):
    return {song["title"]: song for song in home.json("list", "songs")}


def test_a_listener_adds_a_server_finds_hears_stars_and_keeps_a_song(sound, server):
    terminal = screen(sound)
    for keys, answer in [("N", "server's address"), (server.url + "\r", "user name"), (USER + "\r", "Password of ana")]:
        terminal.type(keys)
        see(terminal, answer)
    terminal.type(PASSWORD)
    see(terminal, "•" * len(PASSWORD))
    assert "tide" not in terminal.text
    terminal.type("\r")
    see(terminal, "Added 3 songs")

    terminal.press("2")
    terminal.type("/lant")
    see(terminal, "Lanterns Out")
    assert "Barley" not in terminal.text
    stop = sound.record()
    terminal.type("\r")
    assert wait_for(lambda: songs(sound)["Lanterns Out"]["plays"] == 1, 30)
    status_becomes(sound, state="stopped")
    assert numpy.array_equal(audible(stop()), SOUND)

    ok(sound, "favourite", "add", "--search", "title:out")
    assert wait_for(lambda: "starred" in server.songs()["Lanterns Out"], 20)
    ok(sound, "offline", "add", "--search", "title:out")
    ok(sound, "cache", "clear")
    server.stop()
    assert "is offline" in sound.segue("sync").stderr
    assert [title for title, song in songs(sound).items() if song["available"]] == ["Lanterns Out"]
    stop = sound.record()
    ok(sound, "play", "--wait", "--search", "title:out")
    assert numpy.array_equal(audible(stop()), SOUND[JOIN:])


@only_on("pulseaudio")
def test_fetching_a_song_is_not_counted_as_playing_it(sound, server):
    add_server(sound, server.url)
    ok(sound, "play", "--wait", "--search", "lanterns")
    with sqlite3.connect(sound.path / "supysonic.db") as database:
        assert database.execute("SELECT count(*), sum(play_count) FROM track").fetchone() == (3, 0)


def test_covers_lyrics_and_playlists_come_from_the_server(home, server):
    ids = {title: song["id"] for title, song in server.songs().items()}
    server.ask("createPlaylist", name="Dusk", songId=[ids["Barley"], ids["Lanterns"]])
    assert add_server(home, server.url).returncode == 0
    lanterns = songs(home)["Lanterns"]

    assert titles(home, "playlist", "show", "Dusk") == ["Barley", "Lanterns"]
    assert "follows the one on subsonic://" in fails(home, "playlist", "remove", "Dusk", 1)
    assert ok(home, "lyrics", lanterns["path"]) == "Row, row\n"
    assert "has no lyrics" in fails(home, "lyrics", "--search", "barley")
    ok(home, "snapshot", "--id", lanterns["id"], home.path / "cover.png")
    pixel = [
        "ffmpeg",
        "-v",
        "error",
        "-i",
        home.path / "cover.png",
        "-s",
        "1x1",
        "-pix_fmt",
        "rgb24",
        "-f",
        "rawvideo",
        "-",
    ]
    assert numpy.allclose(list(subprocess.check_output(pixel)), [255, 0, 0], atol=5)

    ok(home, "playlist", "export", "Dusk", home.path / "Copy.m3u8")
    ok(home, "playlist", "import", home.path / "Copy.m3u8")
    assert home.json("playlist", "show", "Copy") == home.json("playlist", "show", "Dusk")


def test_marks_go_both_ways_and_wait_while_the_server_is_away(home, server):
    assert "refused the user's name or password" in add_server(home, server.url, "low tide").stderr
    assert home.json("list", "sources") == []
    add_server(home, server.url)
    barley = server.songs()["Barley"]["id"]
    server.ask("star", id=barley)
    server.ask("setRating", id=barley, rating=2)
    server.stop()
    ok(home, "favourite", "add", "--search", "title:out")
    ok(home, "rate", "3.5", "--search", "title:out")

    server.start()
    ok(home, "sync")
    theirs, ours = server.songs()["Lanterns Out"], songs(home)
    assert ("starred" in theirs, theirs["userRating"]) == (True, 4)
    assert (ours["Barley"]["favourite"], ours["Barley"]["rating"]) == (True, 2)
    assert ours["Lanterns Out"]["rating"] == 3.5


def test_a_server_that_is_set_up_anew_costs_no_song_its_id_or_its_star(home, server):
    add_server(home, server.url)
    ok(home, "favourite", "add", "--search", "barley")
    before, old_id = songs(home), server.songs()["Barley"]["id"]
    server.stop()
    (home.path / "supysonic.db").unlink()
    (server.music / "Fields").rename(server.music / "Meadows")
    server.set_up()
    server.start()
    assert server.songs()["Barley"]["id"] != old_id

    assert home.json("sync") == {"added": 0, "updated": 3, "unchanged": 0, "missing": 0, "skipped": 0}
    assert {title: song["id"] for title, song in songs(home).items()} == {
        title: song["id"] for title, song in before.items()
    }
    assert songs(home)["Barley"]["favourite"]
    assert "starred" in server.songs()["Barley"]
