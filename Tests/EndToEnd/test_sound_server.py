"""The mixer, calls, and devices and servers that come and go."""

import signal
import time

import pytest
from conftest import (
    album,
    encode,
    fails,
    heard,
    ok,
    only_on,
    pitches,
    play_a_long_song,
    rms,
    screen,
    see,
    status_becomes,
    tone,
)
from rig import wait_for, wakeups


def position(home):
    return home.json("status")["position"]


def plays_on(home):
    start = position(home)
    return wait_for(lambda: position(home) > start + 1) and home.json("status")["state"] == "playing"


def call(home):
    return home.start("pacat", "--property=media.role=phone", "/dev/zero", service=True)


def stream_number(home):
    return home.server.pactl("list", "short", "sink-inputs").split()[0]


def test_the_stream_is_named_and_its_volume_is_the_mixers(sound):
    play_a_long_song(sound)
    ok(sound, "volume", "40")
    assert wait_for(lambda: " 40%" in sound.server.pactl("list", "sink-inputs"))
    listing = sound.server.pactl("list", "sink-inputs")
    assert 'media.role = "music"' in listing and 'media.name = "One' in listing
    sound.server.pactl("set-sink-input-volume", stream_number(sound), "65%")
    status_becomes(sound, volume=65)


def test_the_volume_is_segues_own_whatever_another_music_player_left(sound):
    other = sound.start("pacat", "--property=media.role=music", "/dev/zero", service=True)
    assert wait_for(lambda: sound.server.pactl("list", "short", "sink-inputs"))
    sound.server.pactl("set-sink-input-volume", stream_number(sound), "90%")
    sound.server.pactl("set-sink-input-mute", stream_number(sound), "1")
    other.terminate()
    song = encode(sound.path / "a.flac", tone(500, 0.5))
    for percent in [50, 100, 30]:
        ok(sound, "volume", percent)
        samples = heard(sound, song)
        # Both servers take the cube of the percentage.
        wanted = 8000 * (percent / 100) ** 3
        assert (samples.max(), rms(samples) * 2**0.5) == pytest.approx((wanted, wanted), rel=0.03)
        status_becomes(sound, volume=percent, muted=False)


@only_on("pulseaudio")
def test_it_pauses_for_a_call_and_resumes_only_if_it_was_playing(sound):
    sound.run("pactl", "load-module", "module-role-cork").check_returncode()
    play_a_long_song(sound)
    phone = call(sound)
    status_becomes(sound, state="paused")
    phone.terminate()
    status_becomes(sound, state="playing", muted=False)
    phone = call(sound)
    status_becomes(sound, state="paused")
    ok(sound, "pause")
    phone.terminate()
    status_becomes(sound, muted=False)
    assert sound.json("status")["state"] == "paused"


@only_on("pulseaudio")
def test_a_suspended_device_shows_as_waiting(sound):
    play_a_long_song(sound)
    sound.server.pactl("suspend-sink", "out", "1")
    status_becomes(sound, state="waiting")
    sound.server.pactl("suspend-sink", "out", "0")
    status_becomes(sound, state="playing")


@only_on("pipewire")
def test_on_pipewire_it_plays_on_through_a_call_and_a_suspend(sound):
    play_a_long_song(sound)
    call(sound)
    assert wait_for(lambda: 'media.role = "phone"' in sound.server.pactl("list", "sink-inputs"))
    assert plays_on(sound)
    sound.run("pactl", "suspend-sink", "out", "1").check_returncode()
    assert plays_on(sound)


def test_it_pauses_when_the_default_device_goes_away(sound):
    phones = sound.server.add_device("phones")
    sound.server.pactl("set-default-sink", "phones")
    assert wait_for(lambda: sound.server.pactl("get-default-sink") == "phones")
    play_a_long_song(sound)
    sound.server.remove_device(phones)
    status_becomes(sound, state="paused")
    stop = sound.record()
    ok(sound, "play")
    assert plays_on(sound) and pitches(stop()) == [500]


@pytest.mark.parametrize("state", ["play", "pause"])
def test_nothing_reaches_the_speakers_when_the_chosen_device_goes_away(sound, state):
    phones = sound.server.add_device("phones")
    assert "phones" in fails(sound, "device", "phone")
    ok(sound, "device", "phones")
    stop = sound.record()
    play_a_long_song(sound)
    ok(sound, state)
    sound.server.remove_device(phones)
    status_becomes(sound, state="paused")
    assert '"phones" is not there' in fails(sound, "play")
    assert not stop().any()
    ok(sound, "device", "default")
    assert plays_on(sound)


def test_a_remembered_device_that_is_absent_is_named_and_waited_for(sound):
    phones = sound.server.add_device("phones")
    ok(sound, "device", "phones")
    sound.server.remove_device(phones)
    stop = sound.record()
    assert '"phones" is not there' in fails(sound, "play", *album(sound.path / "m", ["One"], seconds=60))
    see(screen(sound, columns=80), '"phones" is not there')
    sound.server.add_device("phones")
    assert plays_on(sound)
    assert not stop().any()


@pytest.mark.parametrize("ending", [signal.SIGTERM, signal.SIGKILL])
def test_after_a_server_restart_it_goes_on_from_the_same_place(sound, ending):
    play_a_long_song(sound)
    assert wait_for(lambda: position(sound) > 1)
    sound.server.stop(ending)
    status_becomes(sound, state="waiting")
    held = position(sound)
    time.sleep(0.5)
    assert position(sound) == held > 0.9
    sound.server.start()
    stop = sound.record()
    assert plays_on(sound) and pitches(stop()) == [500]
    assert held < position(sound) < held + 10


def test_a_server_that_stays_away_finds_the_music_paused_when_it_returns(sound):
    play_a_long_song(sound)
    sound.server.stop()
    status_becomes(sound, state="waiting")
    assert wait_for(lambda: sound.json("status")["state"] == "paused", 60, step=1)
    sound.server.start()
    ok(sound, "play")
    assert plays_on(sound)


@pytest.mark.parametrize("command", ["pause", "stop"])
def test_at_rest_the_player_never_wakes(sound, command):
    terminal = screen(sound)
    play_a_long_song(sound)
    ok(sound, command)

    def sleeps_for(seconds):
        before = wakeups(sound.players())
        terminal.drain(seconds)
        return wakeups(sound.players()) == before

    assert wait_for(lambda: sleeps_for(0.5))
    # What becomes of devices meanwhile is no concern of the player's.
    before = wakeups(sound.players(), thread="output")
    sound.server.add_device("phones")
    assert wait_for(lambda: sleeps_for(2), 20)
    assert wakeups(sound.players(), thread="output") == before > 0
