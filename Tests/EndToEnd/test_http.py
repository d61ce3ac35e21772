"""HTTP as servers really speak it."""

import email.utils
import gzip
import time

import numpy
import pytest
from conftest import audible, encode, fails, heard, noise, ok, only_on, status_becomes, titles, write_config
from rig import wait_for

pytestmark = only_on("pulseaudio")


def queued(home):
    return [song["path"] for song in home.json("list", "queue")]


@pytest.mark.parametrize(("suffix", "options"), [("mp3", "-q:a -1 -b:a 320k"), ("flac", "")])
def test_a_server_that_is_slow_to_answer_plays_without_a_gap(sound, web, suffix, options):
    song = encode(sound.path / f"a.{suffix}", noise(8), options=options)
    clean = heard(sound, song)
    web.delay = 0.6
    assert numpy.array_equal(heard(sound, web.serve(song)), clean)
    assert len(web.requests) <= 4


def test_a_seek_does_not_wait_for_a_slow_servers_long_request(sound, web):
    song = encode(sound.path / "a.wav", noise(120))
    web.delay, web.bytes_per_second = 2, 200_000
    ok(sound, "play", web.serve(song))
    assert wait_for(lambda: len(web.requests) >= 3, 30)
    start, end = map(int, web.requests[2][2].removeprefix("bytes=").split("-"))
    ok(sound, "seek", 100)
    assert wait_for(lambda: sound.json("status")["position"] > 100.2, 40)
    assert not any(start < last == end + 1 for _, last in web.sent)


def test_a_part_cached_file_that_has_become_shorter_is_fetched_anew(sound, web):
    write_config(sound, "retries = 0")
    url = web.serve(encode(sound.path / "a.wav", noise(3)))
    web.cuts = [200_000]
    fails(sound, "play", "--wait", url)
    ok(sound, "quit")
    shorter = noise(0.5, seed=2)
    web.serve(encode(sound.path / "a.wav", shorter))
    web.requests.clear()
    assert numpy.array_equal(heard(sound, url), shorter)
    assert int(web.requests[0][2].removeprefix("bytes=").split("-")[0]) > len(web.files["/a.wav"])


def test_a_last_modified_of_now_is_no_change(sound, web):
    samples = noise(3)
    url = web.serve(encode(sound.path / "a.wav", samples))
    web.dates_files_now, web.bytes_per_second = True, 200_000
    ok(sound, "play", "--wait", url)
    assert web.requests[-1][0] - web.requests[0][0] > 1
    ok(sound, "quit")
    assert numpy.array_equal(heard(sound, url), samples)
    assert web.total == len(web.files["/a.wav"])


@pytest.mark.parametrize("name", ["a.wav", "a.m3u"])
@pytest.mark.parametrize("status", [429, 503])
def test_retry_after_is_obeyed(sound, web, name, status):
    web.serve(encode(sound.path / "a.wav", noise(0.2)))
    web.files["/a.m3u"] = b"a.wav"
    web.refusals = [(status, {"Retry-After": 2})]
    ok(sound, "play", "--wait", f"{web.base}/{name}")
    assert web.requests[1][0] - web.requests[0][0] >= 2


def test_a_server_that_wants_a_long_rest_gets_it(sound, web):
    web.refusals = [(503, {"Retry-After": email.utils.formatdate(time.time() + 7230, usegmt=True)})]
    assert "asks to be tried again in 2 h" in fails(sound, "play", "--wait", web.base + "/a.mp3")
    assert len(web.requests) == 1


def test_a_broadcast_that_grants_a_range_is_not_taken_for_a_file(sound, web):
    web.titles, web.grants_live_ranges = ["Rook - Tide"], True
    ok(sound, "play", web.serve(encode(sound.path / "live.mp3", noise(30))))
    status_becomes(sound, title="Tide")
    assert sound.json("status")["song"]["duration"] is None
    assert [asked is None for _, _, asked in web.requests] == [False, True]
    assert list((sound.path / ".cache/segue/streams").glob("*.data")) == []


def test_a_file_with_a_stations_headers_is_still_a_file(sound, web):
    samples = noise(1)
    web.headers["/a.wav"] = {"icy-name": "Archive"}
    assert numpy.array_equal(heard(sound, web.serve(encode(sound.path / "a.wav", samples))), samples)


def test_entries_are_relative_to_where_a_playlist_was_found(sound, web):
    host = web.base.removeprefix("http:")
    web.redirects["/short.m3u"] = "lists/moved"
    web.redirects["/lists/moved"] = "../deep/er/list.m3u"
    web.files["/deep/er/list.m3u"] = f"a.mp3\n../b.mp3\n/c.mp3\n{host}/d.mp3\n".encode()
    ok(sound, "enqueue", web.base + "/short.m3u")
    assert queued(sound) == [web.base + path for path in ["/deep/er/a.mp3", "/deep/b.mp3", "/c.mp3", "/d.mp3"]]


@pytest.mark.parametrize(
    ("headers", "body"),
    [
        ({"Content-Type": "audio/x-mpegurl; charset=utf-8"}, b"a.mp3\nb.mp3"),
        ({"Content-Type": "Audio/X-SCPLS"}, b"File1=a.mp3\nFile2=b.mp3"),
        ({"Content-Type": "text/plain"}, b"\xef\xbb\xbf#EXTM3U\r\na.mp3\r\nb.mp3"),
        ({"Content-Type": "audio/mpegurl"}, "a.mp3\nb.mp3\n".ljust(99).encode("utf-16")),
        ({"Content-Type": "audio/mpegurl", "Content-Encoding": "gzip"}, gzip.compress(b"a.mp3\nb.mp3")),
    ],
    # Workers must agree on a case's name, and gzip's bytes hold the time.
    ids=["m3u type", "pls type", "by content", "utf-16", "gzip"],
)
def test_a_playlist_needs_no_extension(sound, web, headers, body):
    web.files["/listen?id=1"], web.headers["/listen?id=1"] = body, headers
    ok(sound, "enqueue", web.base + "/listen?id=1")
    assert titles(sound, "list", "queue") == ["a", "b"]


def test_sound_under_a_playlists_name_is_played(sound, web):
    samples = noise(0.5)
    web.files["/listen.m3u"] = encode(sound.path / "a.flac", samples).read_bytes()
    stop = sound.record()
    ok(sound, "play", "--wait", web.base + "/listen.m3u")
    assert numpy.array_equal(audible(stop()), samples)


def test_playlists_inside_playlists_are_laid_out_to_a_bounded_depth(sound, web):
    web.files["/outer.m3u"] = b"a.mp3\nsub/inner.pls\nouter.m3u\n1.m3u\nd.mp3"
    web.files["/sub/inner.pls"] = b"[playlist]\nFile1=b.mp3\nFile2=more"
    web.files["/sub/more"] = b"#EXTM3U\nc.mp3"
    web.files |= {f"/{depth}.m3u": f"{depth + 1}.m3u".encode() for depth in range(1, 50)}
    warnings = sound.segue("enqueue", web.base + "/outer.m3u").stderr
    assert queued(sound) == [web.base + path for path in ["/a.mp3", "/sub/b.mp3", "/sub/c.mp3", "/d.mp3"]]
    assert "lies inside itself" in warnings
    assert "may lie only 5 deep" in warnings
    assert len(web.requests) < 10


def test_a_playlist_that_unpacks_without_end_is_refused(sound, web):
    web.files["/a.m3u"], web.headers["/a.m3u"] = gzip.compress(b"\n" * (257 << 20), 1), {"Content-Encoding": "gzip"}
    assert "larger than the limit of 256 MiB" in fails(sound, "enqueue", web.base + "/a.m3u")
