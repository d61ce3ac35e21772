"""SegueKit, through the example that is built as an outside package."""

from pathlib import Path

import numpy
import pytest
from awkward_builder import noise_png
from conftest import RATE, audible, encode, noise, tone
from films import GAIN_PER_SECOND, film
from rig import wait_for

JUKEBOX = Path(__file__).parents[2] / ".build/example/debug/jukebox"


def test_it_plays_exactly_and_tells_what_happens(sound):
    stop = sound.record()
    events = sound.run(JUKEBOX, encode(sound.path / "a.flac", noise(1))).stdout.splitlines()
    assert numpy.array_equal(audible(stop()), noise(1))
    assert {"duration(1.0)", "playing"} < set(events) and events[-1] == "finished"
    assert events[-2].startswith("progress(")


def test_it_seeks_changes_rate_and_takes_a_snapshot(sound):
    (sound.path / "cover.png").write_bytes(noise_png(8))
    stop = sound.record()
    output = sound.run(JUKEBOX, encode(sound.path / "a.flac", tone(500, 10)), 8, 2, sound.path / "out.png").stdout
    assert output.startswith("at 8.0") and (sound.path / "out.png").read_bytes().startswith(b"\x89PNG")
    assert len(audible(stop())) / RATE == pytest.approx(1, abs=0.4)


def test_errors_are_typed(sound):
    (sound.path / "page.mp3").write_text("<html>")
    assert "notFound" in sound.run(JUKEBOX, sound.path / "nothing.mp3").stdout
    assert "unsupported" in sound.run(JUKEBOX, sound.path / "page.mp3").stdout


def test_frames_come_with_their_sound(sound):
    output = sound.run(JUKEBOX, film(sound.path / "a.mp4", seconds=24), 20, 2).stdout
    frames = numpy.array([line.split()[1:] for line in output.splitlines() if line.startswith("frame")], float)
    times, positions, widths, heights, reds = frames.T
    assert times[0] >= 19.9 and times[-1] > 23 and (numpy.diff(times) > 0).all()
    assert numpy.median(numpy.abs(times - positions)) < 0.2
    assert numpy.abs(reds / GAIN_PER_SECOND - times).max() < 1
    assert set(widths) == {64} and set(heights) == {36}


def test_the_desktop_sees_the_hosts_own_words_and_works_the_player(sound):
    def ask(*words):
        return sound.run("playerctl", "-p", "jukebox", *words).stdout.strip()

    sound.start_bus()
    jukebox = sound.start(JUKEBOX, encode(sound.path / "a.flac", tone(500, 60), title="In the file"))
    shown = "Record one|The house band|file:///usr/share/pixmaps/jukebox.png|1:00"
    template = "{{title}}|{{artist}}|{{mpris:artUrl}}|{{duration(mpris:length)}}"
    assert wait_for(lambda: ask("metadata", "--format", template) == shown)
    assert sound.run("playerctl", "-l").stdout.split() == ["jukebox"]
    ask("play-pause")
    assert wait_for(lambda: ask("status") == "Paused")
    ask("position", "59")
    assert wait_for(lambda: float(ask("position")) == 59)
    ask("play")
    assert jukebox.wait(10) == 0
