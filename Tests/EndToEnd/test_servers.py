"""Logins, syncing and other servers' quirks, against a stand-in."""

import stat

import numpy
import pytest
from conftest import audible, encode, fails, noise, ok, only_on, screen, see, titles, write_config
from rig import SEGUE, Terminal, wait_for
from subsonic_servers import KEY, PASSWORD, USER, StandIn, add_server, element

SOUND = noise(1)


@pytest.fixture
def server():
    stand_in = StandIn()
    yield stand_in
    stand_in.stop()


def added(home, server, count=None):
    if count:
        server.songs = [server.song(number) for number in range(1, count + 1)]
    result = add_server(home, server.url)
    assert result.returncode == 0, result.stderr
    server.requests.clear()


def serve_sound(home, server):
    server.songs[0]["duration"] = 1
    server.files["Song 1"] = encode(home.path / "served.flac", SOUND).read_bytes()


def play_first(home):
    return home.segue("play", "--wait", "--id", songs(home)["Song 1"]["id"])


def songs(home):
    return {song["title"]: song for song in home.json("list", "songs")}


def ids(home):
    return {title: song["id"] for title, song in songs(home).items() if song["available"]}


def source(home):
    [only] = home.json("list", "sources")
    return only


# Logging in


@pytest.mark.parametrize(
    ("logins", "version", "user", "secret", "sent"),
    [
        ({"t", "p", "apiKey"}, "1.16.1", USER, PASSWORD, "t"),
        ({"t", "p", "apiKey"}, "1.16.1", None, KEY, "apiKey"),
        ({"apiKey"}, "1.16.1", USER, KEY, "apiKey"),
        ({"p"}, "1.16.1", USER, PASSWORD, "p"),
        ({"p"}, "1.9.0", USER, PASSWORD, "p"),
    ],
)
def test_the_safest_login_that_the_server_takes_is_used(home, server, logins, version, user, secret, sent):
    server.logins, server.version = logins, version
    assert add_server(home, server.url, secret, user).stdout == "Added 3 songs\n"
    server.requests.clear()
    ok(home, "sync")
    assert {key for _, given in server.requests for key in given} & {"t", "p", "apiKey"} == {sent}


def test_a_login_that_fails_says_why_and_stores_nothing(home, server, web):
    def refusal(url, *login):
        result = add_server(home, url, *login)
        assert result.returncode == 1
        return result.stderr

    assert "refused the user's name or password" in refusal(server.url, "low tide")
    assert not any("p" in given for _, given in server.requests)
    assert "refused the API key" in refusal(server.url, "wrong", None)
    assert "It is empty" in refusal(server.url, "")
    assert "longer than the limit" in refusal(server.url, "x" * 5000)
    assert "not a Subsonic server" in refusal(web.base)
    server.logins = {"t"}
    assert "takes no API key" in refusal(server.url, KEY, None)
    server.version = "1.7.0"
    assert "needs version 1.8.0 of its API, and it has 1.7.0" in refusal(server.url)
    assert "tide" not in fails(home, "server", "add", server.url, "--user", USER, "tide", status=2)
    assert home.json("list", "sources") == []
    assert not (home.path / ".local/share/segue/secrets").exists()


def test_the_prompt_hides_the_password(home, server):
    terminal = Terminal(home, SEGUE, "server", "add", server.url, "--user", USER)
    see(terminal, "Password of ana:")
    terminal.type(PASSWORD + "\r")
    see(terminal, "Added 3 songs")
    assert "tide" not in terminal.text


def test_plain_http_to_another_machine_is_warned_of_before_the_password_is_asked_for(home):
    # No password is given, so nothing is sent there.
    address = "http://nas.invalid"
    shell = Terminal(home, SEGUE, "server", "add", address, "--user", USER)
    see(shell, "Password of ana:")
    assert "plain HTTP to another machine" in shell.text
    terminal = screen(home)
    terminal.type(f"N{address}\r{USER}\r")
    see(terminal, "plain HTTP to another machine")


@only_on("pulseaudio")
def test_the_secret_is_in_one_private_file_and_nowhere_else(sound, server):
    serve_sound(sound, server)
    server.playlists["Dusk"] = (1, server.songs)
    sound.start_bus()
    ok(sound, "queue", "clear")
    assert add_server(sound, server.url, KEY, None).returncode == 0
    assert play_first(sound).returncode == 0
    server.quirks["stream"] = lambda handler, _: handler.refuse(0, f"Bad request {handler.path}")
    said = sound.segue("play", "--wait", "--search", "song 2").stderr
    assert "Bad request" in said
    ok(sound, "playlist", "export", "Dusk", sound.path / "Dusk.m3u8")
    for command in ["status", "list sources", "list songs", "list playlists", "doctor"]:
        said += sound.segue(*command.split(), "--json").stdout
    said += sound.run("playerctl", "metadata").stdout
    assert KEY not in said

    [holder] = [path for path in sound.path.rglob("*") if path.is_file() and KEY.encode() in path.read_bytes()]
    assert stat.S_IMODE(holder.stat().st_mode) == 0o600
    ok(sound, "source", "remove", server.url)
    ok(sound, "undo")
    assert sound.json("sync")["unchanged"] == 3
    ok(sound, "source", "remove", server.url + "/")
    ok(sound, "quit")
    assert not holder.exists()


def test_a_command_can_give_the_password(home, server):
    (home.path / "vault").write_text(PASSWORD + "\nnotes\n")
    write_config(home, 'password_command = test "$SEGUE_USER" = ana && cat ~/vault')
    assert ok(home, "server", "add", server.url, "--user", USER) == "Added 3 songs\n"
    assert home.json("sync")["unchanged"] == 3
    assert not (home.path / ".local/share/segue/secrets").exists()
    (home.path / "vault").unlink()
    assert "password_command gave no password: It ended with status 1" in home.segue("sync").stderr


@only_on("pulseaudio")
def test_a_redirect_takes_no_login_to_another_host(sound, server, web):
    added(sound, server)
    web.files["/a?c=Segue&v=1.13.0&id=s1&format=raw"] = encode(sound.path / "a.flac", SOUND).read_bytes()

    def redirect(handler, _):
        handler.send(b"", 302, headers={"Location": f"{web.base}/a?{handler.path.partition('?')[2]}"})

    server.quirks["stream"] = redirect
    assert play_first(sound).returncode == 0
    server.quirks["ping"] = redirect
    web.files["/a?c=Segue&v=1.13.0"] = b"<html/>"
    assert "redirects to 127.0.0.1, which is not given your login" in sound.segue("sync").stderr
    assert {path for _, path, _ in web.requests} == web.files.keys()


def test_a_server_can_be_pointed_at_a_new_address(home, server):
    added(home, server)
    before = ids(home)
    moved = server.url.replace("127.0.0.1", "localhost")
    ok(home, "source", "move", server.url, moved)
    assert (source(home)["url"], source(home)["state"], ids(home)) == (moved, "online", before)
    assert len(list((home.path / ".local/share/segue/secrets").iterdir())) == 1


def test_an_address_with_two_logins_names_no_source(home, server):
    added(home, server)
    add_server(home, server.url, KEY, None)
    assert "several logins" in fails(home, "source", "remove", server.url)


def test_a_removed_song_stays_out_until_it_is_imported(home, server):
    added(home, server)
    path = songs(home)["Song 2"]["path"]
    ok(home, "remove", path)
    ok(home, "sync")
    assert "Song 2" not in songs(home)
    assert ok(home, "import", path) == "Added 1 song\n"
    assert "Song 2" in songs(home)


# Listing


def test_what_a_server_says_of_a_song_reaches_the_library(home, server):
    server.songs[0] |= {"playCount": 4, "played": "2023-03-26T23:27:46+01:00", "userRating": 5, "comment": "a\x01b"}
    server.songs[1] |= {"path": server.songs[0]["path"], "artist": "[Unknown Artist]", "year": "soon"}
    server.songs[2] |= {"isVideo": "true"}
    composer = element("contributors", {"role": "composer"}, element("artist", {"name": "Quill"}))
    server.details["Song 1"] = (
        '<artists name="Rook"/><artists name="Wren"/><genres name="Folk"/><genres name="Dub"/>'
        f'<albumArtists name="Rook"/><replayGain trackGain="-6.5"/>{composer}'
    )
    server.lyrics["Song 1"] = [(0, "One"), (61_500, "Two & more")]
    added(home, server)

    first, second = songs(home)["Song 1"], songs(home)["Song 2"]
    wanted = {"artists": ["Rook", "Wren"], "genres": ["Folk", "Dub"], "composer": "Quill", "loudness": -11.5}
    wanted |= {"plays": 4, "last_played": 1679869666, "rating": 5, "comment": "a b", "format": "FLAC"}
    assert {key: first[key] for key in wanted} == wanted
    assert (second["artist"], second["year"], len(songs(home))) == (None, None, 2)
    assert first["path"] != second["path"]
    assert titles(home, "search", "added:<30d") == []
    assert home.json("lyrics", first["path"]) == [{"time": 0, "text": "One"}, {"time": 61.5, "text": "Two & more"}]
    assert [folder["tracks"] for folder in home.json("list", "folders")] == [2]


def leave_out_empty_lists(handler, given):
    inside = handler.server.answer("search3", given) if "query" in given else ""
    handler.reply(inside if "<song" in inside else "")


def ignore_offsets(handler, given):
    handler.reply(handler.server.answer("search3", given | {"songOffset": 0}))


@pytest.mark.parametrize(
    "quirk",
    [
        {"query_for_all": '""'},
        {"query_for_all": None},
        {"quirks": {"search3": lambda handler, _: handler.refuse(10)}},
        {"quirks": {"search3": ignore_offsets}},
        {"quirks": {"search3": leave_out_empty_lists, "getPlaylists": leave_out_empty_lists}},
        {"quirks": {"getIndexes": lambda handler, _: handler.refuse(0)}},
    ],
)
def test_all_songs_are_found_in_whichever_way_a_server_lists_them(home, server, quirk):
    vars(server).update(quirk)
    added(home, server, 1234)
    assert home.json("sync")["unchanged"] == len(songs(home)) == 1234


def test_a_short_page_is_told_of_and_loses_no_song(home, server):
    server.songs = [server.song(number) for number in range(1, 251)]
    server.largest_page = 100
    result = add_server(home, server.url)
    assert "short page, of 100 songs" in result.stderr
    assert result.stdout == "Added 250 songs\n"

    server.files = dict.fromkeys((song["title"] for song in server.songs), b"fLaC")
    server.quirks["search3"] = lambda handler, given: handler.reply(
        element("searchResult3", (), server.listed(server.songs[int(given["songOffset"]) : 40]))
    )
    assert "Its list is short by 210 songs" in fails(home, "sync")
    assert len(ids(home)) == 250


@pytest.mark.parametrize(
    ("answer", "message", "state"),
    [
        (lambda handler: handler.reply("<searchResult3><song></searchResult3>"), "answer is malformed", "online"),
        (lambda handler: handler.reply(" " * (17 << 20)), "larger than the limit of 16 MiB", "online"),
        (lambda handler: handler.send(b"<html>Log in</html>"), "not a Subsonic server", "offline"),
        (lambda handler: handler.send(b""), "answered with nothing", "offline"),
        (lambda handler: handler.send(b"<a", headers={"Content-Length": 9}) or handler.hang_up(), "cut off", "offline"),
    ],
)
def test_a_bad_answer_is_named_and_loses_nothing(home, server, answer, message, state):
    added(home, server)
    before = ids(home)
    server.quirks["search3"] = lambda handler, _: answer(handler)
    assert message in home.segue("sync").stderr
    assert (source(home)["state"], source(home)["missing"]) == (state, 0)
    server.quirks.clear()
    ok(home, "sync")
    assert ids(home) == before


@pytest.mark.parametrize("count", [3, 600])
def test_a_server_that_lists_nothing_is_offline_and_loses_nothing(home, server, count):
    server.songs = [server.song(number) | {"starred": "2024"} for number in range(1, count + 1)]
    server.playlists["Dusk"] = (1, server.songs[:2])
    added(home, server)
    server.songs, server.playlists = [], {}
    assert "is offline. It lists no songs" in home.segue("sync").stderr
    assert source(home)["missing"] == 0
    assert [song["favourite"] for song in home.json("playlist", "show", "Dusk")] == [True, True]


def test_a_later_sync_fetches_only_what_it_must(home, server):
    server.songs = [server.song(number) for number in range(1, 2001)]
    server.songs[5]["starred"] = "2024"
    server.playlists = {name: (1, server.songs[:1]) for name in ["Kept", "Changed", "Deleted"]}
    added(home, server)
    server.songs[5]["starred"] = None
    server.songs[6]["starred"] = "2024"
    server.songs[700] |= {"playCount": 2, "played": "2999-01-01T00:00:00Z"}
    server.songs[900]["userRating"] = 3
    server.playlists = {"Kept": server.playlists["Kept"], "Changed": (2, server.songs[1:3])}

    assert home.json("sync")["unchanged"] == 2000
    assert [given["songCount"] for given in server.calls("search3")] == ["2"]
    assert [given["id"] for given in server.calls("getPlaylist") + server.calls("getAlbum")] == ["Changed", "a70"]
    assert titles(home, "search", "is:favourite") == ["Song 7"]
    assert titles(home, "search", "plays:2") == ["Song 701"]
    assert titles(home, "playlist", "show", "Changed") == ["Song 2", "Song 3"]
    assert "Deleted" not in ok(home, "list", "playlists")
    ok(home, "sync", "--full")
    assert titles(home, "search", "rating:3") == ["Song 901"]

    server.songs[0]["title"] = "Renamed"
    server.songs[1] = server.song(2001)
    server.changed += 1
    assert home.json("sync") == {"added": 1, "updated": 1, "unchanged": 1998, "missing": 1, "skipped": 0}


def renumber(songs):
    """Each takes the id of the next, as where ids are the rows of a table."""
    for song, id in zip(songs, [song["id"] for song in songs[1:] + songs[:1]]):
        song["id"] = id


def move(songs):
    for song in songs:
        song["path"] = "New/" + song["path"]


def retag(songs):
    for song in songs:
        song["album"] += " (Remastered)"


@pytest.mark.parametrize("changes", [[renumber], [renumber, move], [move, retag], [renumber, retag]])
def test_songs_keep_their_ids_whatever_the_server_changes(home, server, changes):
    added(home, server, 30)
    before = ids(home)
    if changes == [renumber, retag]:
        for song in server.songs:
            song["id"] = "new-" + song["id"]
    for change in changes:
        change(server.songs)
    ok(home, "favourite", "add", "--id", before["Song 4"])
    assert [song["title"] for song in server.songs if song.get("starred")] == ["Song 4"]
    ok(home, "sync")
    assert ids(home) == before

    ok(home, "source", "remove", server.url)
    assert songs(home) == {}
    added(home, server)
    assert ids(home) == before


# Playing


@only_on("pulseaudio")
def test_a_song_is_fetched_as_it_is_and_only_once(sound, server):
    serve_sound(sound, server)
    added(sound, server)
    stop = sound.record()
    assert play_first(sound).returncode == 0
    assert numpy.array_equal(audible(stop()), SOUND)
    assert {given["format"] for given in server.calls("stream")} == {"raw"}
    ok(sound, "quit")

    server.is_away = True
    assert play_first(sound).returncode == 0


@only_on("pulseaudio")
@pytest.mark.parametrize("kind", ["text/xml", "audio/flac"])
def test_an_error_in_place_of_audio_is_told_and_not_cached(sound, server, kind):
    serve_sound(sound, server)
    added(sound, server)
    server.quirks["stream"] = lambda handler, _: handler.refuse(50, "Streaming is off", kind=kind)
    assert "does not allow this user that (Streaming is off)" in play_first(sound).stderr
    assert "Streaming is off" in fails(sound, "offline", "add", "--search", "song 1")
    server.quirks.clear()
    assert play_first(sound).returncode == 0


@only_on("pulseaudio")
def test_each_play_reaches_the_server_once(sound, server):
    serve_sound(sound, server)
    added(sound, server)
    ok(sound, "offline", "add", "--search", "song 1")
    play_first(sound)
    assert wait_for(lambda: server.songs[0].get("playCount") == 1, 20)

    # This one arrives, but the answer is lost.
    def count_and_go_away(handler, given):
        server.answer("scrobble", given)
        server.is_away = True
        handler.hang_up()

    server.quirks["scrobble"] = count_and_go_away
    play_first(sound)
    assert wait_for(lambda: source(sound)["state"] == "offline", 20)
    play_first(sound)
    ok(sound, "quit")
    server.quirks.clear()
    server.is_away = False
    for _ in range(2):
        ok(sound, "sync")
        assert server.songs[0]["playCount"] == songs(sound)["Song 1"]["plays"] == 3


def test_the_player_sends_marks_by_itself_once_the_server_is_back(home, server):
    added(home, server)
    server.is_away = True
    ok(home, "queue", "clear")
    assert wait_for(lambda: source(home)["state"] == "offline", 20)
    ok(home, "favourite", "add", "--search", "song 2")
    ok(home, "rate", "4", "--search", "song 2")
    ok(home, "undo")
    server.is_away = False
    assert wait_for(lambda: server.songs[1].get("starred"), 60)
    assert [given["id"] for given in server.calls("star")] == ["s2"]
    assert server.calls("setRating") == []
