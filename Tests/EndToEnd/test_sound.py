"""What comes out of a real sound server."""

import os
import time

import mutagen
import numpy
import pytest
from conftest import (
    RATE,
    album,
    audible,
    bytes_read_by_player,
    encode,
    fails,
    heard,
    kill_player,
    noise,
    ok,
    only_on,
    phase_drift,
    pitch,
    pitches,
    rms,
    status_becomes,
    titles,
    tone,
)
from long_mp3 import write_long_mp3
from rig import wait_for


def largest_step(samples):
    return numpy.abs(numpy.diff(samples[:, 0].astype(int))).max()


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
    assert abs(phase_drift(samples)) < 0.4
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


@only_on("pulseaudio")
@pytest.mark.parametrize(
    "bit_rates, has_header",
    [([64], False), ([32, 64, 96], False), ([32, 64, 96], True)],
    ids=["constant", "variable", "variable-xing"],
)
def test_a_second_seek_deep_in_a_long_mp3_does_not_read_it_again(sound, bit_rates, has_header):
    book = write_long_mp3(sound.path / "book.mp3", 2, bit_rates, has_header)

    def bytes_read_to_reach(position):
        before = bytes_read_by_player(sound)
        ok(sound, "seek", position)
        assert wait_for(lambda: position + 0.1 < sound.json("status")["position"] < position + 20, 15)
        return bytes_read_by_player(sound) - before

    ok(sound, "play", book)
    bytes_read_to_reach(6000)
    forward = bytes_read_to_reach(6030)
    back = bytes_read_to_reach(5970)
    assert max(forward, back) < book.stat().st_size / 10


def test_rates_and_channel_counts_change_between_songs_at_the_right_pitch(sound):
    kinds = [(8000, 1, 500), (96000, 2, 900), (48000, 6, 700), (22050, 2, 1100)]
    files = [
        encode(sound.path / f"{rate}.flac", tone(hertz, 0.6, rate, channels), rate) for rate, channels, hertz in kinds
    ]
    assert pitches(heard(sound, *files)) == [500, 900, 700, 1100]


def test_next_leads_into_another_rate(sound):
    first = encode(sound.path / "a.flac", tone(500, 30))
    second = encode(sound.path / "b.flac", tone(900, 0.6, 48000, 1), 48000)
    stop = sound.record()
    ok(sound, "play", first, second)
    assert wait_for(lambda: sound.json("status")["position"] > 0.5)
    ok(sound, "next")
    status_becomes(sound, state="stopped")
    assert pitches(stop()) == [500, 900]


def test_every_frame_of_a_folder_of_mixed_rates_is_heard(sound):
    kinds = [("mp3", 44100, 2), ("opus", 48000, 2), ("ogg", 22050, 1), ("mp3", 32000, 2), ("flac", 96000, 2)]
    # No song is a whole number of any server's periods long.
    lengths = [0.5 + 0.037 * number for number in range(len(kinds))]
    for number, (suffix, rate, channels) in enumerate(kinds):
        encode(sound.path / f"m/{number}.{suffix}", tone(1000, lengths[number], rate, channels), rate)
    loud = numpy.flatnonzero(numpy.abs(heard(sound, sound.path / "m")[:, 0]) > 2000)
    songs = numpy.split(loud, numpy.flatnonzero(numpy.diff(loud) > 50) + 1)
    assert [(song[-1] - song[0]) / RATE for song in songs] == pytest.approx(lengths, abs=0.0005)


def test_a_song_shorter_than_the_servers_period_is_heard(sound):
    blip = noise(0.004)
    assert numpy.array_equal(heard(sound, encode(sound.path / "a.wav", blip)), blip)


@pytest.mark.parametrize("speed", [0.5, 3])
def test_speed_keeps_the_pitch(sound, speed):
    ok(sound, "speed", speed)
    samples = heard(sound, encode(sound.path / "a.flac", tone(600, speed * 1.2)))
    assert len(samples) / RATE == pytest.approx(1.2, abs=0.15)
    assert pitch(samples) == pytest.approx(600, abs=6)


def as_samples(data):
    return numpy.frombuffer(data[: len(data) // 4 * 4], "<i2").reshape(-1, 2)


def in_14_bit_words(data):
    """As DTS is stored on CDs."""
    bits = numpy.unpackbits(numpy.frombuffer(data, "u1"))
    words = bits[: len(bits) // 14 * 14].reshape(-1, 14) @ (1 << numpy.arange(13, -1, -1))
    return numpy.where(words >> 13, words - (1 << 14), words).astype("<i2").tobytes()


# ffmpeg's options for each way of hiding surround sound in samples, and how its output is then stored.
BITSTREAMS = {
    "dts": ("-c:a dca -strict -2 -b:a 1411200 -f dts", lambda data: as_samples(data).byteswap()),
    "dts-cd": ("-c:a dca -strict -2 -b:a 1234800 -f dts", lambda data: as_samples(in_14_bit_words(data))),
    "ac3": ("-c:a ac3 -f spdif", as_samples),
}


def surround_rip(home, name, kind, lead_in=0):
    options, store = BITSTREAMS[kind]
    plain = encode(home.path / "plain.wav", numpy.concatenate([tone(500, 1), tone(900, 1)]))
    home.run("ffmpeg", "-y", "-i", plain, *options.split(), home.path / "stream").check_returncode()
    # A track on a CD starts anywhere in a packet.
    data = store((home.path / "stream").read_bytes())[100:]
    return encode(home.path / name, numpy.concatenate([tone(300, lead_in), data]))


@pytest.mark.parametrize(
    "name, kind, lead_in",
    [("a.wav", "dts", 0), ("a.wav", "dts-cd", 0), ("a.wav", "dts-cd", 1), ("a.flac", "dts-cd", 0), ("a.wav", "ac3", 0)],
)
def test_surround_data_stored_as_samples_is_decoded(sound, name, kind, lead_in):
    samples = heard(sound, surround_rip(sound, name, kind, lead_in))
    assert pitches(samples) == [300] * lead_in + [500, 900] and numpy.abs(samples).max() < 10000
    assert len(samples) / RATE == pytest.approx(lead_in + 2, abs=0.2)


def test_a_seek_to_the_last_moment_of_surround_data_is_no_noise(sound):
    ok(sound, "play", surround_rip(sound, "a.wav", "dts-cd"))
    ok(sound, "pause")
    ok(sound, "seek", "1.9")
    time.sleep(0.3)
    samples = heard(sound)
    assert pitch(samples) == pytest.approx(900, abs=15) and len(samples) / RATE == pytest.approx(0.1, abs=0.04)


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


def test_pause_seek_skip_and_a_change_of_device_make_no_click(sound):
    files = [encode(sound.path / f"{n}.flac", tone(100, 20, level=20000)) for n in range(2)]
    sound.server.add_device("phones")
    stop = sound.record()
    ok(sound, "play", *files)
    commands = ["pause", "play", "seek 7.123", "toggle", "toggle", "next", "device phones", "device out", "seek +1.3"]
    for command in [*commands, "stop"]:
        time.sleep(0.25)
        ok(sound, *command.split())
    # The tone's own steepest step is 285.
    assert largest_step(stop()) < 600


def test_the_fade_is_heard_at_the_pause_and_not_after_it(sound):
    level = numpy.full((30 * RATE, 2), 20000, "<i2")
    stop = sound.record()
    ok(sound, "play", encode(sound.path / "a.flac", level))
    for command in ["pause", "play", "pause"]:
        time.sleep(0.5)
        ok(sound, command)
    samples = audible(stop())
    assert largest_step(samples) < 100 and samples[-1, 0] < 100
    stretches = numpy.count_nonzero(numpy.diff((samples[:, 0] > 10000).astype(int)) == -1)
    assert stretches == 2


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
    kill_player(sound)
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
