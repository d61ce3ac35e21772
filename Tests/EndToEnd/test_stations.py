"""Radio stations, and HLS."""

import subprocess

import numpy
import pytest
from conftest import (
    RATE,
    audible,
    encode,
    fails,
    heard,
    noise,
    ok,
    only_on,
    phase_drift,
    pitches,
    screen,
    see,
    status_becomes,
    titles,
    tone,
)
from rig import wait_for

on_one_server = only_on("pulseaudio")


def on_air(home, web, *shown):
    web.titles = list(shown)
    web.files["/live"] = encode(home.path / "live.mp3", noise(40)).read_bytes()
    return web.base + "/live"


def stations(home):
    return [station["name"] for station in home.json("list", "stations")]


@on_one_server
def test_a_station_is_added_played_renamed_and_removed(sound, web):
    url = on_air(sound, web, "Rook - Tide - Live")
    assert ok(sound, "station", "add", "Night Owl", url) == "Added the station Night Owl\n"
    assert web.requests == []
    assert ok(sound, "list", "stations") == f"Night Owl\t{url}\n"
    assert "already is a station" in fails(sound, "station", "add", "night owl", url + "2")
    assert 'is the station "Night Owl"' in fails(sound, "station", "add", "Other", url)
    assert "begins with http" in fails(sound, "station", "add", "Other", "rtsp://localhost/a", status=2)
    assert 'Did you mean "Night Owl"' in fails(sound, "station", "play", "Night Oil")
    assert sound.json("list", "songs") == []

    ok(sound, "station", "play", "night", "owl")
    status_becomes(sound, title="Tide - Live")
    song = sound.json("status")["song"]
    assert (song["artist"], song["album"]) == ("Rook", "Night Owl")

    ok(sound, "station", "rename", "Night Owl", "Lark")
    ok(sound, "favourite", "add")
    ok(sound, "station", "remove", "Lark")
    assert stations(sound) == []
    ok(sound, "undo")
    assert stations(sound) == titles(sound, "playlist", "show", "Favourites") == ["Lark"]


@on_one_server
def test_a_broadcast_keeps_its_own_name_and_stays_as_a_favourite(sound, web):
    ok(sound, "play", on_air(sound, web, ""))
    status_becomes(sound, title="Test")
    ok(sound, "favourite", "add")
    ok(sound, "quit")
    assert stations(sound) == titles(sound, "playlist", "show", "Favourites") == ["Test"]


@on_one_server
def test_the_name_in_a_playlist_comes_before_the_stations_own(sound, web):
    url = on_air(sound, web, "The News")
    ok(sound, "enqueue", url)
    (sound.path / "a.pls").write_text(f"[playlist]\nFile1={url}\nTitle1=Night Owl\n")
    ok(sound, "play", sound.path / "a.pls")
    status_becomes(sound, title="The News")
    assert sound.json("status")["song"]["album"] == "Night Owl"


@on_one_server
def test_stations_are_imported_and_one_that_is_a_playlist_plays_its_first_mirror_that_answers(sound, web):
    url = on_air(sound, web, "The News")
    web.files["/mirrors.pls"], web.headers["/mirrors.pls"] = b"[playlist]\nFile1=gone\nFile2=live", {}
    entries = f"#EXTINF:-1,Café FM\n{web.base}/mirrors.pls\n#EXTINF:-1,Lark\n{url}\nsong.mp3\n"
    (sound.path / "radio.m3u").write_bytes(entries.replace("\n", "\r\n").encode("utf-16"))
    result = sound.segue("station", "import", sound.path / "radio.m3u")
    assert (result.stdout, "song.mp3" in result.stderr) == ("Added 2 stations\n", True)
    assert (stations(sound), web.requests) == (["Café FM", "Lark"], [])
    ok(sound, "station", "play", "Café FM")
    status_becomes(sound, title="The News")


@on_one_server
def test_stations_on_the_screen(sound, web):
    url = on_air(sound, web, "Rook - Tide")
    ok(sound, "station", "add", "Lark", web.base + "/other")
    terminal = screen(sound)
    steps = [
        (":section stations\r", "1 station"),
        (f"N{url}\r", "What is its name?"),
        ("Night Owl\r", "2 stations"),
        ("/owl", "Stations / owl"),
        ("\r", "Tide · Rook"),
    ]
    for keys, shown in steps:
        terminal.type(keys)
        see(terminal, shown)
    assert "Lark" not in terminal.text


def test_of_two_stations_with_one_name_neither_is_removed_by_it(home, web):
    (home.path / "a.m3u").write_text("".join(f"#EXTINF:-1,Same\n{web.base}/{n}\n" for n in (1, 2)))
    ok(home, "station", "import", home.path / "a.m3u")
    assert "there already" in fails(home, "station", "import", home.path / "a.m3u")
    assert "2 stations are called" in fails(home, "station", "remove", "Same")
    ok(home, "station", "remove", web.base + "/1")
    assert [station["url"] for station in home.json("list", "stations")] == [web.base + "/2"]


@on_one_server
def test_a_station_whose_encoder_is_away_for_a_moment_plays_on(sound, web):
    web.titles = ["Before"]
    ok(sound, "play", web.serve(encode(sound.path / "live.mp3", noise(3))))
    web.refusals, web.titles = [(404, {})] * 2, ["After"]
    assert wait_for(lambda: not web.refusals, 20)
    web.titles = ["Back"]
    status_becomes(sound, title="Back")


@on_one_server
def test_a_vorbis_station_names_its_songs_in_the_stream(sound, web):
    links = [encode(sound.path / f"{n}.ogg", noise(4), title=f"Part {n}", artist="Rook") for n in (1, 2)]
    web.files["/live"], web.headers["/live"] = b"".join(link.read_bytes() for link in links), {"icy-name": "Ogg FM"}
    web.has_ranges = web.has_length = False
    ok(sound, "play", web.base + "/live")
    status_becomes(sound, title="Part 1")
    status_becomes(sound, title="Part 2")
    assert sound.json("status")["song"]["artist"] == "Rook"


# HLS


def segments(home, web, samples, *options, codec="aac"):
    """Serves a stream in segments of a second, and gives the address of its playlist."""
    folder = home.path / "hls"
    folder.mkdir()
    command = ["ffmpeg", "-v", "error", "-i", encode(home.path / "a.wav", samples), "-c:a", codec, "-strict", "-2"]
    subprocess.run(
        [*command, *(options or ["-hls_time", "1", "-hls_list_size", "0"]), folder / "list.m3u8"], check=True
    )
    web.files |= {f"/hls/{file.name}": file.read_bytes() for file in folder.iterdir()}
    return web.base + "/hls/list.m3u8"


FRAGMENTS = "-hls_time 1 -hls_list_size 0 -hls_segment_type fmp4"


@on_one_server
@pytest.mark.parametrize(
    ("options", "codec"),
    [
        ("", "aac"),
        ("", "libmp3lame"),
        (FRAGMENTS, "aac"),
        (FRAGMENTS + " -hls_flags single_file", "aac"),
    ],
)
def test_nothing_is_heard_of_the_joins_between_segments(sound, web, options, codec):
    samples = heard(sound, segments(sound, web, tone(441, 3), *options.split(), codec=codec))
    assert abs(phase_drift(samples)) < 0.1
    assert 3 <= len(samples) / RATE < 3.1


@on_one_server
def test_a_finished_stream_has_a_length_and_is_exact_after_a_seek(sound, web):
    samples = noise(20)
    ok(sound, "play", segments(sound, web, samples, *FRAGMENTS.split(), codec="flac"))
    ok(sound, "pause")
    assert sound.json("status")["song"]["duration"] == pytest.approx(20, abs=0.2)
    ok(sound, "seek", 18)
    assert wait_for(lambda: not sound.record()().any())
    stop = sound.record()
    ok(sound, "play", "--wait")
    rest = audible(stop())
    assert len(rest) / RATE == pytest.approx(2, abs=0.01)
    assert numpy.array_equal(rest[-RATE:], samples[-RATE:])
    assert "/hls/list12.m4s" not in [path for _, path, _ in web.requests]


@on_one_server
def test_a_variant_list_leads_to_the_best_sound_that_is_there(sound, web):
    segments(sound, web, tone(500, 2))
    variants = {"film.m3u8": "9,RESOLUTION=4x3", "poor.m3u8": "1", "../hls/list.m3u8": "2", "gone.m3u8": "3"}
    lines = [f"#EXT-X-STREAM-INF:BANDWIDTH={facts}\n{name}\n" for name, facts in variants.items()]
    web.files["/moved/radio"] = ("#EXTM3U\n" + "".join(lines)).encode()
    web.redirects["/radio"] = "/moved/radio"
    assert pitches(heard(sound, web.base + "/radio")) == [500]
    assert not {"/moved/film.m3u8", "/moved/poor.m3u8"} & {path for _, path, _ in web.requests}


@on_one_server
def test_a_live_stream_is_joined_near_its_end_and_followed_across_a_break(sound, web):
    def packed(number):
        path = sound.path / f"{number}.aac"
        rate = 44100 if number < 8 else 48000
        source = ["-f", "lavfi", "-i", f"sine={300 + 100 * number}:r={rate}:d=2"]
        subprocess.run(["ffmpeg", "-v", "error", *source, "-write_id3v2", "1", path], check=True)
        return path.read_bytes()

    def publish(numbers, ending=""):
        lines = [f"{'#EXT-X-DISCONTINUITY' * (n == 8)}\n#EXTINF:2,Rook - Part {n}\n{n}.aac\n" for n in numbers]
        head = f"#EXTM3U\n#EXT-X-TARGETDURATION:2\n#EXT-X-MEDIA-SEQUENCE:{numbers[0]}\n"
        web.files["/live.m3u8"] = (head + "".join(lines) + ending).encode()

    web.files |= {f"/{number}.aac": packed(number) for number in range(4, 9)}
    publish(range(1, 7))
    stop = sound.record()
    ok(sound, "play", web.base + "/live.m3u8")
    status = sound.json("status")
    assert (status["song"]["artist"], status["song"]["duration"]) == ("Rook", None)
    publish(range(3, 9), "#EXT-X-ENDLIST")
    assert wait_for(lambda: sound.json("status")["state"] == "stopped", 40)
    assert pitches(stop()) == [700, 800, 900, 1000, 1100]


@on_one_server
@pytest.mark.parametrize(
    "entry",
    [
        "#EXTINF:1,\n{song}",
        '#EXT-X-MAP:URI="{song}"\n#EXTINF:1,\na.wav',
        "#EXT-X-STREAM-INF:BANDWIDTH=1\n{song}",
        "#EXTINF:1,\nmoved",
    ],
)
def test_hls_reaches_only_the_web(sound, web, entry):
    song = encode(sound.path / "a.wav", noise(1))
    web.serve(song)
    web.redirects["/moved"] = song.as_uri()
    web.files["/a.m3u8"] = f"#EXTM3U\n#EXT-X-TARGETDURATION:1\n{entry}\n#EXT-X-ENDLIST".format(
        song=song.as_uri()
    ).encode()
    stop = sound.record()
    assert "http or https" in fails(sound, "play", "--wait", web.base + "/a.m3u8")
    assert not stop().any()


@on_one_server
def test_a_segment_beyond_its_limit_ends_the_stream(sound, web):
    web.files["/a.m3u8"] = b"#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\na.ts\n#EXT-X-ENDLIST"
    web.files["/a.ts"] = bytes(129 << 20)
    assert "larger than the limit of 128 MiB" in fails(sound, "play", "--wait", web.base + "/a.m3u8")
