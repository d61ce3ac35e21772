"""What comes out of a real sound server."""

import os
import signal
import time

import mutagen
import numpy
import pytest
from conftest import (
    RATE,
    album,
    audible,
    encode,
    fails,
    noise,
    ok,
    pitch,
    pitches,
    processes,
    status_becomes,
    titles,
    tone,
)
from rig import wait_for


def heard(home, *files):
    stop = home.record()
    ok(home, "play", "--wait", *files)
    return audible(stop())


def largest_step(samples):
    return numpy.abs(numpy.diff(samples[:, 0].astype(int))).max()


def rms(samples):
    return numpy.sqrt(numpy.mean(samples.astype(float) ** 2))


@pytest.mark.parametrize("suffix", ["flac", "alac.m4a", "wav", "aiff", "wv"])
def test_a_lossless_signal_cut_in_three_comes_out_bit_for_bit(sound, suffix):
    whole = noise(1.5)
    parts = numpy.split(whole, [20_011, 41_333])
    files = [encode(sound.path / f"{n}.{suffix}", part) for n, part in enumerate(parts)]
    assert numpy.array_equal(heard(sound, *files), whole)


@pytest.mark.parametrize("suffix", ["mp3", "ogg", "m4a", "opus"])
def test_lossy_songs_join_without_a_gap(sound, suffix):
    rate = 48000 if suffix == "opus" else RATE
    parts = numpy.split(tone(441, 2, rate), [30_011, 61_333])
    samples = heard(sound, *[encode(sound.path / f"{n}.{suffix}", part, rate) for n, part in enumerate(parts)])
    # One sample too many or too few at a join would shift the tone's phase from there on.
    wave = numpy.exp(2j * numpy.pi * 441 * numpy.arange(len(samples)) / RATE) * samples[:, 0]
    drift = numpy.angle(wave[70_000:80_000].sum() / wave[5_000:15_000].sum()) / (2 * numpy.pi) * 100
    assert abs(drift) < 0.4
    assert abs(len(samples) - 2 * RATE) < 90


@pytest.mark.parametrize("suffix", ["mp3", "flac", "alac.m4a", "m4a", "ogg", "opus", "wav"])
def test_a_seek_is_exact_and_the_next_song_still_follows_without_a_gap(sound, suffix):
    rate = 48000 if suffix == "opus" else RATE
    signal_ = numpy.concatenate([tone(300, 6, rate), tone(441, 1.3, rate)])
    files = [
        encode(sound.path / f"{n}.{suffix}", part, rate) for n, part in enumerate(numpy.split(signal_, [7 * rate]))
    ]
    ok(sound, "play", *files)
    ok(sound, "pause")
    ok(sound, "seek", "6.5")
    time.sleep(0.3)
    samples = heard(sound)
    assert abs(len(samples) - 0.8 * RATE) < (90 if suffix == "opus" else 12)


def test_rates_and_channel_counts_change_between_songs_at_the_right_pitch(sound):
    kinds = [(8000, 1, 500), (96000, 2, 900), (48000, 6, 700), (22050, 2, 1100)]
    files = [
        encode(sound.path / f"{rate}.flac", tone(hertz, 0.6, rate, channels), rate) for rate, channels, hertz in kinds
    ]
    assert pitches(heard(sound, *files)) == [500, 900, 700, 1100]


@pytest.mark.parametrize("speed", [0.5, 3])
def test_speed_keeps_the_pitch(sound, speed):
    ok(sound, "speed", speed)
    samples = heard(sound, encode(sound.path / "a.flac", tone(600, speed * 1.2)))
    assert len(samples) / RATE == pytest.approx(1.2, abs=0.15)
    assert pitch(samples) == pytest.approx(600, abs=6)


def test_replaygain_follows_its_mode_and_never_clips(sound):
    def tagged(name, **gains):
        file = mutagen.File(encode(sound.path / name, tone(500, 0.4)))
        file.update({key.upper(): value for key, value in gains.items()})
        file.save()
        return sound.path / name

    song = tagged("a.flac", replaygain_track_gain="-6.02 dB", replaygain_album_gain="-12.04 dB")
    loud = tagged("b.flac", replaygain_track_gain="+20 dB", replaygain_track_peak="0.25")
    opus = tagged("c.opus", r128_track_gain=str(-11 * 256))
    for mode, file, peak in [
        ("off", song, 8000),
        ("track", song, 4000),
        ("album", song, 2000),
        ("track", loud, 32000),
        ("track", opus, 4000),
    ]:
        ok(sound, "replaygain", mode)
        assert rms(heard(sound, file)) * 2**0.5 == pytest.approx(peak, rel=0.04), (mode, file)


def test_the_equalizer_cuts_only_its_band(sound):
    ok(sound, "equalizer", *"0 0 0 0 0 -12 0 0 0 0".split())
    levels = [rms(heard(sound, encode(sound.path / f"{hertz}.wav", tone(hertz, 0.4)))) for hertz in (1000, 125)]
    assert levels == pytest.approx([8000 / 2**0.5 / 4, 8000 / 2**0.5], rel=0.05)


def test_crossfade_overlaps_strangers_but_not_album_neighbours(sound):
    first, second = album(sound.path / "a", ["One", "Two"], seconds=1.2)
    stranger = encode(sound.path / "b.flac", tone(900, 1.2, 48000), 48000)
    ok(sound, "crossfade", "0.5")
    assert len(heard(sound, first, second)) / RATE == pytest.approx(2.4, abs=0.01)
    assert len(heard(sound, first, stranger)) / RATE == pytest.approx(1.9, abs=0.12)


def test_pause_seek_and_skip_make_no_click(sound):
    files = [encode(sound.path / f"{n}.flac", tone(100, 20, level=20000)) for n in range(2)]
    stop = sound.record()
    ok(sound, "play", *files)
    for command in ["pause", "play", "seek 7.123", "toggle", "toggle", "next", "seek +1.3", "stop"]:
        time.sleep(0.25)
        ok(sound, *command.split())
    # The tone's own steepest step is 285.
    assert largest_step(stop()) < 600


def test_the_clock_stops_where_the_sound_did(sound):
    stop = sound.record()
    ok(sound, "play", encode(sound.path / "a.flac", noise(10)))
    assert wait_for(lambda: sound.json("status")["position"] > 1)
    ok(sound, "pause")
    position = sound.json("status")["position"]
    assert len(audible(stop())) / RATE == pytest.approx(position, abs=0.03)


def test_an_edit_in_the_last_second_decides_what_plays_next(sound):
    one, two, three = album(sound.path / "m", ["One", "Two", "Three"], seconds=2)
    stop = sound.record()
    ok(sound, "play", one, two)
    assert wait_for(lambda: sound.json("status")["position"] > 1.3, step=0.005)
    ok(sound, "enqueue", "--next", three)
    status_becomes(sound, title="Two")
    assert pitches(stop())[:2] == [500, 900]


def test_the_stream_is_named_and_its_volume_is_the_mixers(sound):
    ok(sound, "play", album(sound.path / "m", ["One"], seconds=20)[0])
    ok(sound, "volume", "40")
    listing = sound.run("pactl", "list", "sink-inputs").stdout
    assert 'media.role = "music"' in listing and 'media.name = "One' in listing and " 40%" in listing
    sound.run("pactl", "set-sink-input-volume", listing.split("#")[1].split()[0], "65%")
    status_becomes(sound, volume=65)


def test_it_pauses_for_a_call_and_resumes_only_if_it_was_playing(sound):
    def call():
        return sound.start("pacat", "--property=media.role=phone", "/dev/zero", service=True)

    sound.run("pactl", "load-module", "module-role-cork").check_returncode()
    ok(sound, "play", album(sound.path / "m", ["One"], seconds=30)[0])
    phone = call()
    status_becomes(sound, state="paused")
    phone.terminate()
    status_becomes(sound, state="playing", muted=False)
    phone = call()
    status_becomes(sound, state="paused")
    ok(sound, "pause")
    phone.terminate()
    status_becomes(sound, muted=False)
    assert sound.json("status")["state"] == "paused"


def test_it_pauses_when_its_device_goes_away(sound):
    module = sound.run("pactl", "load-module", "module-null-sink", "sink_name=phones").stdout.strip()
    assert "phones" in fails(sound, "device", "phone")
    ok(sound, "device", "phones")
    ok(sound, "play", album(sound.path / "m", ["One"], seconds=30)[0])
    sound.run("pactl", "unload-module", module)
    status_becomes(sound, state="paused")


@pytest.mark.parametrize("ending", [signal.SIGTERM, signal.SIGKILL])
def test_after_a_server_restart_it_goes_on_from_the_same_place(sound, ending):
    ok(sound, "play", album(sound.path / "m", ["One"], seconds=30)[0])
    assert wait_for(lambda: sound.json("status")["position"] > 1)
    sound.server.send_signal(ending)
    sound.server.wait()
    status_becomes(sound, state="waiting")
    position = sound.json("status")["position"]
    time.sleep(0.5)
    assert sound.json("status")["position"] == position > 0.9
    (sound.path / "pulse").unlink(missing_ok=True)
    sound.start_sound_server()
    status_becomes(sound, state="playing")
    assert sound.json("status")["position"] >= position


def test_a_suspended_device_shows_as_waiting(sound):
    ok(sound, "play", album(sound.path / "m", ["One"], seconds=30)[0])
    sound.run("pactl", "suspend-sink", "out", "1")
    status_becomes(sound, state="waiting")
    sound.run("pactl", "suspend-sink", "out", "0")
    status_becomes(sound, state="playing")


@pytest.mark.parametrize("repeat", ["off", "all", "one"])
def test_a_queue_of_only_bad_files_stops(sound, repeat):
    for name in ["a.mp3", "b.flac"]:
        (sound.path / name).write_bytes(b"this is not audio" * 100)
    ok(sound, "repeat", repeat)
    assert "not audio" in fails(sound, "play", "--wait", sound.path / "a.mp3", sound.path / "b.flac")
    assert sound.json("status")["state"] == "stopped"


def test_a_bad_file_is_skipped_and_the_wait_fails(sound):
    one, two = album(sound.path / "m", ["One", "Two"], seconds=0.5)
    (sound.path / "bad.mp3").write_bytes(b"")
    stop = sound.record()
    assert "bad.mp3" in fails(sound, "play", "--wait", one, sound.path / "bad.mp3", two)
    assert pitches(stop()) == [500, 700]


def test_a_file_cut_short_while_it_plays_is_skipped(sound):
    long = encode(sound.path / "long.wav", noise(60))
    ok(sound, "speed", "3")
    ok(sound, "play", long, album(sound.path / "m", ["Two"], seconds=30)[0])
    os.truncate(long, 1000)
    status_becomes(sound, title="Two", state="playing")


def test_where_i_was_survives_a_quit_and_a_kill(sound):
    files = album(sound.path / "m", ["One", "Two", "Three"], seconds=40)
    ok(sound, "play", *files)
    for command in ["next", "seek 20", "volume 35", "repeat all", "queue move 3 1", "quit", "enqueue " + str(files[0])]:
        ok(sound, *command.split())
    status_becomes(sound, state="paused", title="Two", volume=35, repeat="all")
    assert 20 <= sound.json("status")["position"] < 25
    ok(sound, "play")
    assert wait_for(lambda: sound.json("status")["position"] > 27)
    os.kill(processes(sound, "--player")[0], signal.SIGKILL)
    assert wait_for(lambda: not processes(sound, "--player"))
    assert titles(sound, "list", "queue") == ["Three", "One", "Two", "One"]
    assert sound.json("status")["position"] > 22


def test_long_files_remember_their_place_and_plays_are_counted(sound):
    book = encode(sound.path / "m/book.flac", numpy.zeros((21 * 60 * 8000, 1), "<i2"), 8000)
    short = album(sound.path / "m", ["Short"], seconds=0.3)[0]
    ok(sound, "import", book.parent)
    ok(sound, "play", book)
    ok(sound, "seek", "5:00")
    ok(sound, "play", "--wait", short)
    ok(sound, "play", book)
    assert 300 <= sound.json("status")["position"] < 310
    assert "Short" in titles(sound, "playlist", "show", "Most Played")


def test_previous_restarts_a_song_after_three_seconds(sound):
    ok(sound, "play", *album(sound.path / "m", ["One", "Two"], seconds=20))
    for command in ["pause", "next", "seek 4", "previous"]:
        ok(sound, *command.split())
    status_becomes(sound, title="Two", position=0)
    ok(sound, "previous")
    status_becomes(sound, title="One")


def test_queue_edits_are_undone_and_redone(sound):
    files = album(sound.path / "m", ["One", "Two", "Three"], seconds=20)
    states = [[]]
    for command in [
        ["play", *files],
        ["queue", "remove", 1],
        ["enqueue", files[0], files[0]],
        ["play", files[2]],
        ["queue", "clear"],
    ]:
        ok(sound, *command)
        states.append(titles(sound, "list", "queue"))
    for command, expected in [("undo", states[-2::-1]), ("redo", states[1:])]:
        for state in expected:
            ok(sound, command)
            assert titles(sound, "list", "queue") == state


def test_the_sleep_timer_pauses(sound):
    ok(sound, "play", *album(sound.path / "m", ["One", "Two"], seconds=3))
    ok(sound, "sleep", "song")
    status_becomes(sound, state="paused", title="Two", position=0)
    ok(sound, "play")
    ok(sound, "sleep", "0.01")
    status_becomes(sound, state="paused", title="Two")
