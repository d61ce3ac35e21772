"""URLs, against a server of the tests' own."""

import fcntl
import ssl

import numpy
import pytest
from conftest import album, audible, encode, fails, noise, ok, status_becomes, titles, write_config
from rig import SEGUE, wait_for
from web import Server


def plays_exactly(home, samples, *arguments):
    stop = home.record()
    ok(home, "play", "--wait", *arguments)
    assert numpy.array_equal(audible(stop()), samples)


def cached(home):
    return sorted((home.path / ".cache/segue/streams").glob("*.data"))


def is_let_go(stream):
    """A download keeps its stream locked until its last request has ended and been recorded."""
    with stream.open() as file:
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            return False
    return True


@pytest.mark.parametrize("suffix", ["mp3", "flac", "ogg", "opus", "m4a"])
def test_sound_starts_long_before_a_slow_download_ends(sound, web, suffix):
    song = encode(sound.path / f"a.{suffix}", noise(30))
    web.bytes_per_second = song.stat().st_size / 15
    ok(sound, "play", web.serve(song))
    assert wait_for(lambda: sound.json("status")["position"] > 0)
    # At this rate, a fifth of the file is three seconds of download.
    assert web.total < song.stat().st_size / 5


@pytest.mark.parametrize("suffix", ["mp3", "flac"])
def test_no_byte_is_fetched_twice_across_seeks_runs_and_a_replay(sound, web, suffix):
    song = encode(sound.path / f"a.{suffix}", noise(120))
    url, web.bytes_per_second = web.serve(song), song.stat().st_size / 20
    ok(sound, "play", url)
    for second in [100, 40]:
        ok(sound, "seek", second)
        assert wait_for(lambda: sound.json("status")["position"] > second + 0.2, 20)
    ok(sound, "stop")
    assert web.total < song.stat().st_size * 0.8
    assert wait_for(lambda: is_let_go(*cached(sound)), 20)
    ok(sound, "quit")
    web.bytes_per_second = None
    ok(sound, "play", url, "--cache", "download")
    assert wait_for(lambda: sound.json("status")["position"] > 0)
    assert web.total == song.stat().st_size


@pytest.mark.parametrize("ranges, stalls", [(True, False), (False, False), (True, True)])
def test_a_cut_or_stalled_connection_loses_and_repeats_no_sample(sound, web, ranges, stalls):
    write_config(sound, "timeout = 1")
    web.has_ranges, web.stalls, web.cuts = ranges, stalls, [90_000] if stalls else [90_000, 200_000]
    samples = noise(2)
    stop = sound.record()
    ok(sound, "play", "--wait", web.serve(encode(sound.path / "a.flac", samples)))
    recording = stop()
    assert not web.cuts and numpy.array_equal(recording[recording[:, 0] != 0], samples)


@pytest.mark.parametrize("suffix", ["alac.m4a", "flac"])
@pytest.mark.parametrize("ranges, length", [(True, True), (False, True), (False, False)])
def test_redirects_and_plain_servers_work(sound, web, suffix, ranges, length):
    web.has_ranges, web.has_length = ranges, length
    web.redirects["/go"] = web.serve(encode(sound.path / f"a.{suffix}", noise(1)))
    plays_exactly(sound, noise(1), web.base + "/go")


def test_a_cached_song_plays_with_the_server_down_and_a_changed_one_is_fetched_anew(sound, web):
    url = web.serve(encode(sound.path / "a.flac", noise(0.5)))
    plays_exactly(sound, noise(0.5), url)
    web.serve(encode(sound.path / "a.flac", noise(0.6, seed=2)))
    ok(sound, "quit")
    plays_exactly(sound, noise(0.6, seed=2), url)
    web.stop()
    ok(sound, "quit")
    plays_exactly(sound, noise(0.6, seed=2), url)


def test_the_cache_is_capped_cleared_or_off(sound, web):
    write_config(sound, "cache_size = 150 kB")
    urls = [web.serve(encode(sound.path / f"{n}.wav", noise(0.35, n))) for n in range(3)]
    plays_exactly(sound, noise(0.35, 0), urls[0], "--cache", "off")
    assert not cached(sound)
    for url in urls:
        ok(sound, "play", "--wait", url)
        ok(sound, "quit")
    assert sound.json("cache")["streams"] == 2
    before = web.total
    ok(sound, "play", "--wait", *urls[1:])
    assert web.total == before
    ok(sound, "quit")
    assert sound.json("cache", "clear")["bytes"] == 0


def test_radio_shows_its_titles_and_is_never_cached(sound, web):
    web.titles = ["First Tune", "Second Tune"]
    ok(sound, "play", web.serve(encode(sound.path / "radio.mp3", noise(30))))
    status_becomes(sound, title="First Tune")
    status_becomes(sound, title="Second Tune")
    assert not cached(sound)


def test_faults_are_named_and_the_queue_moves_on(sound, web):
    write_config(sound, "retries = 1")
    web.files["/page.mp3"] = b"<!DOCTYPE html><html>Sign in</html>"
    local = album(sound.path / "m", ["Local"], seconds=0.2)[0]
    web.redirects["/trap"] = f"file://{local}"
    down = Server()
    down.stop()
    secret = web.base.replace("//", "//me:secret@")
    errors = fails(
        sound,
        "play",
        "--wait",
        secret + "/gone.mp3",
        web.base + "/page.mp3",
        web.base + "/trap",
        down.base + "/a",
        local,
    )
    for cause in ["404", "web page", "other than http", "after 1 retry"]:
        assert cause in errors
    shown = errors + ok(sound, "list", "queue", "--json") + (sound.path / ".local/state/segue/log").read_text()
    assert "secret" not in shown
    assert sound.json("list", "queue")[-1]["plays"] == 1


def test_it_says_why_it_waits_and_keeps_commands(sound, web):
    web.cuts = [0] * 3
    starter = sound.start(SEGUE, "play", web.serve(encode(sound.path / "a.flac", noise(20))))
    assert wait_for(lambda: "retrying" in (sound.json("status")["waiting_reason"] or ""))
    ok(sound, "seek", "10")
    starter.wait()
    status_becomes(sound, state="playing")
    assert sound.json("status")["position"] >= 10


def test_a_remote_playlist_cannot_lead_to_local_files(sound, web):
    local = album(sound.path / "m", ["Local"])[0]
    web.serve(encode(sound.path / "remote.flac", noise(0.2)))
    web.files["/list.m3u"] = f"file://{local}\nremote.flac\n{local}\n".encode()
    ok(sound, "enqueue", web.base + "/list.m3u")
    assert [song["path"] for song in sound.json("list", "queue")] == [web.base + "/remote.flac", f"{web.base}{local}"]
    assert titles(sound, "list", "queue")[0] == "remote"


def test_certificates_are_checked(sound):
    key, certificate = sound.path / "key.pem", sound.path / "certificate.pem"
    options = "req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    sound.run("openssl", *options.split(), "-keyout", key, "-out", certificate).check_returncode()
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, key)
    server = Server(context)
    url = server.serve(encode(sound.path / "a.flac", noise(0.3)))
    assert "certificate" in fails(sound, "play", "--wait", url)
    ok(sound, "quit")
    sound.env["SSL_CERT_FILE"] = str(certificate)
    plays_exactly(sound, noise(0.3), url)
    server.stop()
