"""A video's moving picture on the screen."""

import pytest
from conftest import ok, only_on, processes, screen, see, status_becomes
from films import CODECS, GAIN_PER_SECOND, film, time_in
from rig import per_thread, wait_for

# Coding a colour shifts it by a few steps.
SECONDS_OFF = 1


def shown_time(terminal, row=6):
    """None unless the cell shows a frame."""
    terminal.drain(0.005, longest=0.1)
    cell = terminal.screen.buffer[row][20]
    for colour in (cell.bg, cell.fg):
        if colour != "default" and colour[4] in "bc" and abs(int(colour[:2], 16) - int(colour[2:4], 16)) < 8:
            return int(colour[2:4], 16) / GAIN_PER_SECOND
    return None


def keeps_step(home, terminal):
    def is_near():
        shown = shown_time(terminal)
        return shown is not None and abs(shown - home.json("status")["position"]) < SECONDS_OFF

    assert wait_for(is_near), (shown_time(terminal), home.json("status")["position"])


def watch(home, suffix="mp4"):
    home.env["COLORTERM"] = "truecolor"
    return screen(home, film(home.path / f"film.{suffix}"), showing="fill screen")


def is_decoding(home):
    return "video\n" in per_thread(processes(home, "--player"), "comm")


@only_on("pulseaudio")
@pytest.mark.parametrize("suffix", CODECS)
def test_a_paused_video_shows_the_frame_that_each_seek_lands_on(sound, suffix):
    terminal = watch(sound, suffix)
    ok(sound, "pause")
    for seconds in [40, 13, 16, 58, 3]:
        ok(sound, "seek", seconds)
        keeps_step(sound, terminal)


def test_the_picture_runs_with_the_sound_at_any_speed(sound):
    terminal = watch(sound)
    for speed, start in [(3, 30), (0.5, 10)]:
        ok(sound, "speed", speed)
        ok(sound, "seek", start)
        keeps_step(sound, terminal)
        later = start + 3 * speed
        assert wait_for(lambda later=later: (shown_time(terminal) or 0) > later)
        ok(sound, "pause")
        assert shown_time(terminal) == pytest.approx(sound.json("status")["position"], abs=SECONDS_OFF)
        ok(sound, "play")


@only_on("pulseaudio")
def test_it_fills_the_screen_and_nothing_is_decoded_while_it_is_hidden(sound):
    terminal = watch(sound)
    keeps_step(sound, terminal)
    assert shown_time(terminal, row=30) is None
    terminal.type("W")
    assert wait_for(lambda: shown_time(terminal, row=30) is not None)

    for keys in ["2", "?", "Q"]:
        terminal.type("3")
        assert wait_for(lambda: shown_time(terminal) is not None and is_decoding(sound))
        terminal.type(keys)
        assert wait_for(lambda: shown_time(terminal) is None or keys == "Q")
        assert wait_for(lambda: not is_decoding(sound))
        terminal.type("?" if keys == "?" else "")
    status_becomes(sound, state="playing")


@only_on("pulseaudio")
def test_a_terminal_that_takes_no_frames_holds_up_neither_sound_nor_keys(sound):
    terminal = watch(sound)
    terminal.type("W")
    assert wait_for(lambda: sound.json("status")["position"] > 4)
    terminal.type(" \x1b")
    see(terminal, "Queue")
    status_becomes(sound, state="paused")
    keeps_step(sound, terminal)


@only_on("pulseaudio")
def test_a_snapshot_is_of_the_present_frame(sound):
    video, picture = film(sound.path / "film.mkv"), sound.path / "out.png"
    ok(sound, "play", video)
    ok(sound, "pause")
    ok(sound, "seek", 42)
    for naming, seconds in [([], 42), ([video], 42), (["--at", 20], 20)]:
        ok(sound, "snapshot", *naming, picture)
        assert time_in(picture) == pytest.approx(seconds, abs=SECONDS_OFF)
